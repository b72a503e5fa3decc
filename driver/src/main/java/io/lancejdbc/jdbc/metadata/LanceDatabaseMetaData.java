package io.lancejdbc.jdbc.metadata;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.jdbc.result.ResultSets;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.LazyRows;
import io.lancejdbc.session.metadata.CatalogMetadata;
import io.lancejdbc.session.metadata.Reference;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The metadata of one connection. Every call asks the catalog afresh. */
public final class LanceDatabaseMetaData extends AbsentObjects {
  private final Connection connection;
  private final Session session;
  private final CatalogMetadata metadata;

  public LanceDatabaseMetaData(Connection connection, Session session) {
    this.connection = connection;
    this.session = session;
    this.metadata = session.metadata();
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() {
    return session.config().redactedUrl();
  }

  @Override
  public String getUserName() {
    return session.config().user();
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return connection.isReadOnly();
  }

  @Override
  public boolean usesLocalFiles() {
    return !session.config().catalogOptions().location().matches("(?is)(?!file:).*://.*");
  }

  /** Through a server, a transaction can only read. */
  @Override
  public boolean supportsDataManipulationTransactionsOnly() {
    return !session.config().catalogOptions().dataAccess().equals("server");
  }

  @Override
  public boolean dataDefinitionCausesTransactionCommit() {
    return session.config().commitsBeforeDefinition();
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern)
      throws SQLException {
    return result(
        Layout.SCHEMAS,
        () ->
            TableSearch.selectsAnything(catalog)
                ? metadata.schemas().stream()
                    .filter(NamePattern.of(schemaPattern)::matches)
                    .map(schema -> Layout.SCHEMAS.row().set("TABLE_SCHEM", schema))
                    .toList()
                : List.of());
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return result(
        Layout.TABLE_TYPES,
        () ->
            CatalogMetadata.TABLE_TYPES.stream()
                .map(type -> Layout.TABLE_TYPES.row().set("TABLE_TYPE", type))
                .toList());
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      String @Nullable [] types)
      throws SQLException {
    Predicate<String> wanted =
        type ->
            types == null
                || types.length == 0
                || Arrays.stream(types).anyMatch(type::equalsIgnoreCase);
    TableSearch search = matching(catalog, schemaPattern, tablePattern);
    return open(
        () -> {
          List<CatalogMetadata.TableName> tables =
              CatalogMetadata.TABLE_TYPES.stream().noneMatch(wanted)
                  ? List.of()
                  : search.tables().stream()
                      .filter(table -> wanted.test(metadata.type(table)))
                      .sorted(Comparator.comparing(metadata::type))
                      .toList();
          return LazyRows.cursor(
              Layout.TABLES.columns(),
              tables.stream().map(table -> TableRows.table(table, metadata).values()).toList(),
              ZoneOffset.UTC);
        });
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      @Nullable String columnPattern)
      throws SQLException {
    NamePattern columns = NamePattern.of(columnPattern);
    TableSearch search = matching(catalog, schemaPattern, tablePattern);
    return result(
        Layout.COLUMNS,
        () -> search.read((table, snapshot) -> TableRows.columns(table, snapshot, columns)));
  }

  @Override
  public ResultSet getPseudoColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      @Nullable String columnPattern)
      throws SQLException {
    NamePattern columns = NamePattern.of(columnPattern);
    TableSearch search = matching(catalog, schemaPattern, tablePattern);
    return result(
        Layout.PSEUDO_COLUMNS,
        () ->
            search.tables().stream()
                .flatMap(table -> TableRows.pseudoColumns(table, columns).stream())
                .toList());
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return result(
        Layout.PRIMARY_KEYS, () -> named(catalog, schema, table).read(KeyRows::primaryKey));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    TableSearch children = named(catalog, schema, table);
    return result(
        Layout.FOREIGN_KEYS,
        () ->
            KeyRows.foreignKeys(
                children.read((name, child) -> metadata.referencesFrom(child)), Reference::parent));
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return getCrossReference(catalog, schema, table, null, null, null);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String foreignCatalog,
      @Nullable String foreignSchema,
      @Nullable String foreignTable)
      throws SQLException {
    TableSearch parents = named(parentCatalog, parentSchema, parentTable);
    TableSearch children = named(foreignCatalog, foreignSchema, foreignTable);
    return result(
        Layout.FOREIGN_KEYS,
        () ->
            KeyRows.foreignKeys(
                parents.read((name, parent) -> metadata.referencesTo(parent)).stream()
                    .filter(reference -> children.selects(reference.child()))
                    .toList(),
                Reference::child));
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return result(
        Layout.INDEXES,
        () ->
            named(catalog, schema, table)
                .read((name, relation) -> KeyRows.indexes(name, relation, unique)));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    TableSearch search = named(catalog, schema, table);
    return result(
        Layout.ROW_IDENTIFIER,
        () -> search.read((name, snapshot) -> TableRows.rowIdentifier(snapshot, scope)));
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return result(Layout.TYPES, TypeRows::all);
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String functionPattern)
      throws SQLException {
    boolean wanted =
        TableSearch.selectsAnything(catalog) && NamePattern.of(schemaPattern).matches("");
    return result(
        Layout.FUNCTIONS,
        () -> wanted ? FunctionRows.matching(NamePattern.of(functionPattern)) : List.of());
  }

  @Override
  ResultSet result(Layout layout, Supplier<List<Row>> rows) throws SQLException {
    return open(
        () ->
            Cursor.of(
                layout.columns(), rows.get().stream().map(Row::values).toList(), ZoneOffset.UTC));
  }

  private ResultSet open(Supplier<Cursor> cursor) throws SQLException {
    if (connection.isClosed()) {
      throw SqlExceptions.of(SqlState.CONNECTION_CLOSED, "The connection is closed");
    }
    return SqlExceptions.call(() -> ResultSets.of(cursor.get()));
  }

  private TableSearch matching(
      @Nullable String catalog, @Nullable String schema, @Nullable String table) {
    return new TableSearch(metadata, catalog, NamePattern.of(schema), NamePattern.of(table));
  }

  private TableSearch named(
      @Nullable String catalog, @Nullable String schema, @Nullable String table) {
    return new TableSearch(
        metadata, catalog, NamePattern.exactly(schema), NamePattern.exactly(table));
  }
}

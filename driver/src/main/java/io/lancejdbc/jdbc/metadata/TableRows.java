package io.lancejdbc.jdbc.metadata;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.jdbc.common.JdbcTypes;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.metadata.CatalogMetadata;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import java.sql.DatabaseMetaData;
import java.sql.PseudoColumnUsage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The metadata rows that describe one table, in the order that JDBC prescribes. */
final class TableRows {

  private static final int MAX_BYTES_PER_CHARACTER = 4;

  private TableRows() {}

  /** Returns a row that opens the table only if its REMARKS are read. */
  static Row table(TableName table, CatalogMetadata metadata) {
    Supplier<@Nullable String> comment = () -> metadata.comment(table);
    return Layout.TABLES
        .row()
        .table(table)
        .set("TABLE_TYPE", metadata.type(table))
        .set("REMARKS", comment);
  }

  static List<Row> columns(TableName table, Relation relation, NamePattern names) {
    List<Row> rows = new ArrayList<>();
    List<TableColumn> columns = relation.columns();
    for (int i = 0; i < columns.size(); i++) {
      TableColumn column = columns.get(i);
      if (names.matches(column.name())) {
        int nullable =
            column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls;
        rows.add(
            column(Layout.COLUMNS, table, column)
                .set("TYPE_NAME", JdbcTypes.name(column.type()))
                .set("NULLABLE", nullable)
                .set("COLUMN_DEF", column.defaultValue())
                .set("ORDINAL_POSITION", i + 1)
                .set(
                    "IS_AUTOINCREMENT",
                    ResultColumn.Origin.of(table.schema(), table.name(), column).autoIncrement()
                        ? "YES"
                        : "NO")
                .set("IS_GENERATEDCOLUMN", "NO"));
      }
    }
    return rows;
  }

  static List<Row> pseudoColumns(TableName table, NamePattern names) {
    return TableSnapshot.HIDDEN_COLUMNS.stream()
        .filter(column -> names.matches(column.name()))
        .sorted(Comparator.comparing(TableColumn::name))
        .map(
            column ->
                column(Layout.PSEUDO_COLUMNS, table, column)
                    .set("COLUMN_USAGE", PseudoColumnUsage.NO_USAGE_RESTRICTIONS.name()))
        .toList();
  }

  /**
   * Returns the primary key, another key without NULLs, or else the row id, which compaction may
   * change at any time.
   */
  static List<Row> rowIdentifier(Relation relation, int scope) {
    for (Constraint key : Constraints.listOf(relation)) {
      List<TableColumn> columns =
          relation.columns().stream()
              .filter(column -> key.columns().contains(column.name()))
              .filter(column -> !column.nullable() || key instanceof Constraint.PrimaryKey)
              .toList();
      if (key.isPlainKey() && columns.size() == key.columns().size()) {
        return columns.stream()
            .map(
                c ->
                    identifier(
                        c, DatabaseMetaData.bestRowSession, DatabaseMetaData.bestRowNotPseudo))
            .toList();
      }
    }
    TableColumn rowId = TableSnapshot.HIDDEN_COLUMNS.get(0);
    return scope == DatabaseMetaData.bestRowTemporary
        ? List.of(identifier(rowId, scope, DatabaseMetaData.bestRowPseudo))
        : List.of();
  }

  private static Row identifier(TableColumn column, int scope, int pseudo) {
    return Layout.ROW_IDENTIFIER
        .row()
        .set("SCOPE", scope)
        .set("COLUMN_NAME", column.name())
        .sized(column.type())
        .set("TYPE_NAME", JdbcTypes.name(column.type()))
        .set("PSEUDO_COLUMN", pseudo);
  }

  private static Row column(Layout layout, TableName table, TableColumn column) {
    DataType type = column.type();
    boolean text = type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.JSON;
    long bytes = (long) JdbcTypes.precision(type) * MAX_BYTES_PER_CHARACTER;
    return layout
        .row()
        .table(table)
        .set("COLUMN_NAME", column.name())
        .sized(type)
        .radix(type)
        .set("REMARKS", column.comment())
        .set("CHAR_OCTET_LENGTH", text ? Math.min(bytes, Integer.MAX_VALUE) : null)
        .set("IS_NULLABLE", column.nullable() ? "YES" : "NO");
  }
}

package io.lancejdbc.storage.server;

import com.google.common.base.Strings;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.ConstraintStore;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.NewFields;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.Staging;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableLocks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.AddColumnsEntry;
import org.lance.namespace.model.AlterColumnsEntry;
import org.lance.namespace.model.AlterTableAddColumnsRequest;
import org.lance.namespace.model.AlterTableAlterColumnsRequest;
import org.lance.namespace.model.AlterTableDropColumnsRequest;
import org.lance.namespace.model.CreateTableRequest;
import org.lance.namespace.model.UpdateTableSchemaMetadataRequest;

/** Creates and changes the definitions of tables through a server's own operations. */
final class ServerDefinitions implements Definitions, ColumnChanges {
  private static final Map<TypeKind, String> TYPE_NAMES =
      Map.of(
          TypeKind.BOOLEAN,
          "Boolean",
          TypeKind.TINYINT,
          "Int8",
          TypeKind.SMALLINT,
          "Int16",
          TypeKind.INTEGER,
          "Int32",
          TypeKind.BIGINT,
          "Int64",
          TypeKind.REAL,
          "Float32",
          TypeKind.DOUBLE,
          "Float64",
          TypeKind.DATE,
          "Date32");

  private final ServerTable table;
  private final TableService service;
  private final ExecutionContext context;

  ServerDefinitions(ServerTable table, ExecutionContext context) {
    this.context = context;
    this.table = table;
    this.service = table.service();
  }

  /**
   * Creates a table with one request, and returns its number of rows.
   *
   * @param lastCheck runs just before the request is sent
   */
  static long create(
      TableService service,
      TableDefinition table,
      Operator rows,
      boolean replaces,
      Runnable lastCheck,
      ExecutionContext context) {
    TableLocation location = service.location();
    List<Batch> batches = RequestRows.collect(service, table.checking(location, rows, context));
    if (table.constraints().hasReferences()) {
      throw ServerWriter.noForeignKeys(location);
    }
    if (!table.fileVersion().equals(NewFields.STABLE_VERSION)
        || table.options().rowsPerFile() != null
        || table.options().retain() != null
        || Boolean.TRUE.equals(table.options().stableRowIds())) {
      throw TableService.refusal(
          "create table " + location,
          "the server chooses how it is stored, so it can have no options and no MAP");
    }
    byte[] body = RequestRows.encode(service, table.schema(), batches);

    CreateTableRequest request =
        new CreateTableRequest().id(service.id()).mode(replaces ? "Overwrite" : "Create");
    TableLocks.alone(
        location,
        context.cancellation(),
        () -> {
          lastCheck.run();
          return service.change("create", client -> client.createTable(request, body));
        });
    return batches.stream().mapToLong(Batch::size).sum();
  }

  @Override
  public Staging stage() {
    throw SqlState.NOT_SUPPORTED
        .error("A server makes one change to a table at a time")
        .withRemedy("write a statement for each");
  }

  @Override
  public long replace(TableDefinition definition, Operator rows, boolean readsItself) {
    Runnable check = readsItself ? this::checkUnchanged : () -> {};
    return create(
        service.cancelledBy(context.cancellation()), definition, rows, true, check, context);
  }

  private void checkUnchanged() {
    if (!table.at(null).isSameVersion(table)) {
      throw Conflicts.changed(table.location());
    }
  }

  @Override
  public PreparedChange truncation() {
    return this::truncate;
  }

  private void truncate() {
    table.writer().delete(Constant.TRUE);
  }

  @Override
  public void setProperties(Map<String, @Nullable String> properties) {
    throw TableService.refusal(
        "change the settings of table " + table.location(),
        "the namespace API has no such operation");
  }

  @Override
  public ConstraintStore constraints() {
    throw TableService.refusal(
        "change the constraints of table " + table.location(),
        "a server would let another writer's rows pass unchecked; declare them in CREATE TABLE");
  }

  /** A server would leave the column's old name in the constraints. */
  private void checkUnconstrained(String verb, String column) {
    if (!table.constraints().on(columns -> columns.contains(column)).isEmpty()) {
      throw refusal(verb, column, "it is in a constraint, which a server cannot change with it");
    }
  }

  @Override
  public ColumnChanges columns() {
    return this;
  }

  /** Servers merge metadata or replace it, so all of it is sent, with an empty comment for none. */
  @Override
  public void setComment(@Nullable String comment) {
    Map<String, String> metadata = new HashMap<>(table.metadata());
    metadata.put(ColumnMetadata.COMMENT, Strings.nullToEmpty(comment));
    send(
        "comment on",
        client ->
            client.updateTableSchemaMetadata(
                new UpdateTableSchemaMetadataRequest().id(service.id()).metadata(metadata)));
  }

  @Override
  public void add(TableColumn column, Expression value) {
    Field field = NewFields.of(column, NewFields.STABLE_VERSION);
    String type =
        column.type().equals(DataType.VARCHAR) ? "Utf8" : TYPE_NAMES.get(column.type().kind());
    if (type == null || !column.nullable() || !field.getMetadata().isEmpty()) {
      throw refusal(
          "add",
          column.name(),
          "a server adds only a BOOLEAN, an integer, a float, a DATE or a VARCHAR, without a"
              + " length, NOT NULL, a default or a comment");
    }
    AddColumnsEntry entry =
        new AddColumnsEntry().name(column.name()).expression("arrow_cast(NULL, '" + type + "')");
    send(
        "add a column to",
        client ->
            client.alterTableAddColumns(
                new AlterTableAddColumnsRequest().id(service.id()).newColumns(List.of(entry))));
  }

  @Override
  public List<TableIndex> drop(String column) {
    ColumnChanges.checkDroppable(table, column);
    checkUnconstrained("drop", column);
    List<TableIndex> indexes = ColumnChanges.indexesOn(table, column);
    send(
        "drop a column of",
        client ->
            client.alterTableDropColumns(
                new AlterTableDropColumnsRequest().id(service.id()).columns(List.of(column))));
    return indexes;
  }

  @Override
  public void rename(String column, String newName) {
    NewFields.checkName(newName);
    checkUnconstrained("rename", column);
    alter(new AlterColumnsEntry().path(column).rename(newName));
  }

  @Override
  public void dropNotNull(String column) {
    ColumnChanges.refuseKey(table, column, "admit NULL");
    alter(new AlterColumnsEntry().path(column).nullable(true));
  }

  @Override
  public List<TableIndex> setType(
      String column, DataType type, Expression value, boolean sameValues) {
    throw refusal(
        "change the type of",
        column,
        "Lance's own casts differ from SQL's; copy the table with CREATE TABLE AS");
  }

  @Override
  public void setNotNull(String column) {
    throw refusal(
        "set NOT NULL on",
        column,
        "a server would let another writer's NULL pass, after which the table is unreadable");
  }

  @Override
  public void setMetadata(String column, String key, @Nullable String value) {
    throw refusal(
        "change the comment or default of", column, "the namespace API has no such operation");
  }

  private void alter(AlterColumnsEntry entry) {
    send(
        "alter a column of",
        client ->
            client.alterTableAlterColumns(
                new AlterTableAlterColumnsRequest().id(service.id()).alterations(List.of(entry))));
  }

  private void send(String verb, Function<LanceNamespace, Object> request) {
    TableLocks.alone(
        table.location(),
        context.cancellation(),
        () -> {
          checkUnchanged();
          return service.change(verb, request);
        });
  }

  private QueryException refusal(String verb, String column, String reason) {
    return TableService.refusal(
        verb + " column " + SqlText.name(column) + " of table " + table.location(), reason);
  }
}

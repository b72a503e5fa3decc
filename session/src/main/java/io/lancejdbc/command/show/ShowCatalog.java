package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command.Rows;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.objects.StoredView;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code SHOW} and {@code DESCRIBE} tell about schemas, tables, columns and indexes. */
final class ShowCatalog {
  private ShowCatalog() {}

  /** {@code SHOW SCHEMAS}: the JDBC names of all schemas, or of a parent's children. */
  static Rows schemas(List<String> parent, CommandContext context) {
    Catalog catalog = context.catalog();
    List<SchemaPath> schemas =
        parent.isEmpty()
            ? catalog.allSchemas()
            : catalog.childSchemas(context.names().schema(parent));
    return Columns.lines(
        schemas.stream().map(SchemaPath::jdbcName).sorted(BoxedValues::compare).toList());
  }

  /** {@code SHOW TABLES}: the tables and views of one schema, none of which is opened. */
  static Rows tables(List<String> schema, CommandContext context) {
    List<LocalObject> temporary = context.localObjects().in(null);
    Set<String> tables = new HashSet<>();
    if (schema.isEmpty() || LocalObject.isTemp(schema)) {
      temporary.forEach(object -> tables.add(object.name()));
    }
    if (schema.isEmpty() || tables.isEmpty()) {
      SchemaPath stored = context.names().schema(schema);
      tables.addAll(context.catalog().tables(stored));
      context
          .names()
          .objectsIn(stored)
          .read()
          .all(StoredView.class)
          .forEach(view -> tables.add(view.name()));
      context.localObjects().in(stored).forEach(external -> tables.add(external.name()));
    }
    return Columns.lines(tables.stream().sorted(BoxedValues::compare).toList());
  }

  /** {@code DESCRIBE table}: a row for each column. */
  static Rows describeTable(TableReference table, CommandContext context) {
    Relation relation = context.tables().relation(table.asSource());

    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (TableColumn column : relation.columns()) {
      rows.add(
          BoxedValues.listOf(
              column.name(),
              column.type().toString(),
              Columns.yesOrNo(column.nullable()),
              key(relation, column.name()),
              column.comment(),
              defaultOf(column)));
    }
    return new Rows(rows);
  }

  private static @Nullable String key(Relation table, String column) {
    if (table.primaryKey().contains(column)) {
      return "PRI";
    }
    return ForeignKeys.keyOn(Constraints.listOf(table), List.of(column)) == null ? null : "UNI";
  }

  private static @Nullable String defaultOf(TableColumn column) {
    Identity identity = column.identity();
    return identity == null ? column.defaultValue() : identity.toSql();
  }

  /** {@code DESCRIBE query}: a row for each column of a query, which is planned and not run. */
  static Rows describeQuery(SqlStatement.Query query, CommandContext context) {
    return new Rows(
        context.plan(query).columns().stream()
            .map(
                column ->
                    BoxedValues.listOf(
                        column.label(),
                        column.type().toString(),
                        Columns.yesOrNo(column.nullable())))
            .toList());
  }

  /** {@code SHOW INDEXES}. A view has none. */
  static Rows indexes(TableReference table, CommandContext context) {
    if (!(context.tables().relation(table) instanceof Table snapshot)) {
      return new Rows(List.of());
    }
    Indexes indexes = new Indexes(snapshot, context.newExecution());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (IndexState index : indexes.list()) {
      Metric metric = indexes.metric(index);
      long unindexed = indexes.unindexedRows(index);
      rows.add(
          BoxedValues.listOf(
              index.name(),
              index.method(),
              String.join(".", index.path()),
              metric == null ? null : metric.name().toLowerCase(Locale.ROOT),
              snapshot.rowCount() - unindexed,
              unindexed));
    }
    for (Constraint.Index index : Indexes.declaredIn(snapshot)) {
      String parts =
          index.parts().stream().map(Constraint.Part::text).collect(Collectors.joining(", "));
      rows.add(
          BoxedValues.listOf(
              index.name(), index.isUnique() ? "UNIQUE" : "DECLARED", parts, null, null, null));
    }
    rows.sort(Comparator.comparing(row -> String.valueOf(row.get(0))));
    return new Rows(rows);
  }

  static Rows properties(TableReference table, CommandContext context) {
    if (!(context.tables().relation(table) instanceof Table stored)) {
      return new Rows(List.of());
    }
    return new Rows(
        stored.base().properties().entrySet().stream()
            .map(each -> BoxedValues.listOf(each.getKey(), each.getValue()))
            .toList());
  }
}

package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.plan.validate.ViewText;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.config.Secrets;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code SHOW CREATE TABLE}: a statement that defines the table again. */
record ShowCreateTable(TableReference table) {
  Command.Rows run(CommandContext context) {
    return Columns.lines(List.of(statement(context.tables().relation(table), context)));
  }

  private String statement(Relation relation, CommandContext context) {
    TableLocation location = relation.location();
    if (relation instanceof View view && view.text() != null) {
      List<String> names = view.columns().stream().map(TableColumn::name).toList();
      String labels = names.equals(view.labels()) ? "" : " " + names(names);
      String head =
          view.kind() == View.Kind.STORED
              ? "CREATE VIEW " + name(location)
              : "CREATE TEMP VIEW " + name(location.name());
      String current =
          view.kind() == View.Kind.STORED
              ? new ViewText(view, ShowCreateTable::name, ShowCreateTable::name)
                  .over(context.tables()::relation, context.tables().cancellation())
              : null;
      return head + labels + " AS " + (current == null ? view.text() : current);
    }
    LocalObjects locals = context.localObjects();
    if (locals.all().stream()
        .anyMatch(local -> !local.isTemporary() && local.location().equals(location))) {
      return "CREATE EXTERNAL TABLE "
          + name(location)
          + elements(
              relation,
              relation.primaryKey().isEmpty()
                  ? List.of()
                  : List.of("PRIMARY KEY " + names(relation.primaryKey())))
          + " STORED AS LANCE LOCATION "
          + SqlText.string(Secrets.redactUri(location.uri()));
    }
    Table stored = context.tables().resolve(table);
    List<String> options =
        stored.options(context.tables().cancellation()).unusual(relation.columns());
    Function<TableLocation, String> names =
        other -> locals.isTemporary(other) ? name(other.name()) : name(other);
    List<String> constraints = new ArrayList<>(ConstraintSql.ownOf(stored));
    for (ForeignKeys.Link link : new ConstraintChanges(context).foreignKeys().of(stored)) {
      constraints.add(ConstraintSql.foreignKey(link, names.apply(link.parent().location())));
    }
    return (locals.isTemporary(location) ? "CREATE TEMP TABLE " : "CREATE TABLE ")
        + names.apply(location)
        + elements(relation, constraints)
        + comment(relation.comment())
        + (options.isEmpty() ? "" : " WITH (" + String.join(", ", options) + ")")
        + new Indexes(stored, context.newExecution())
            .declarations().stream()
                .map(index -> ";\n" + IndexSql.of(index, names.apply(location)))
                .collect(Collectors.joining())
        + Indexes.declaredIn(stored).stream()
            .map(index -> ";\n" + ConstraintSql.index(index, names.apply(location)))
            .collect(Collectors.joining());
  }

  private static String elements(Relation relation, List<String> constraints) {
    List<String> elements = new ArrayList<>();
    for (TableColumn column : relation.columns()) {
      Identity identity = column.identity();
      elements.add(
          name(column.name())
              + " "
              + type(column.type())
              + (column.nullable() ? "" : " NOT NULL")
              + (column.defaultValue() == null ? "" : " DEFAULT " + column.defaultValue())
              + (identity == null ? "" : " " + identity.toSql())
              + comment(column.comment()));
    }
    elements.addAll(constraints);
    return " (\n  " + String.join(",\n  ", elements) + "\n)";
  }

  /** Spells a type so that it parses. A type that SQL cannot declare is shown as VARCHAR. */
  private static String type(DataType type) {
    List<StructField> fields = type.fields();
    return switch (type.kind()) {
      case NULL, OTHER -> DataType.VARCHAR.toString();
      case INTERVAL ->
          type.equals(DataType.INTERVAL) ? "INTERVAL" : "INTERVAL(" + type.precision() + ")";
      case ARRAY -> type(type.element()) + "[]";
      case MAP -> "MAP(" + type(fields.get(0).type()) + ", " + type(fields.get(1).type()) + ")";
      case STRUCT ->
          fields.stream()
              .map(field -> name(field.name()) + " " + type(field.type()))
              .collect(Collectors.joining(", ", "STRUCT(", ")"));
      default -> type.toString();
    };
  }

  private static String name(TableLocation location) {
    SchemaPath schema = SchemaPath.parse(location.schema());
    List<String> parts = new ArrayList<>(schema == null ? List.of() : schema.levels());
    // Only a plain first level cannot be taken for a JDBC name, or for the temporary objects.
    if (schema != null
        && (parts.isEmpty() || !parts.get(0).matches("(?i)(?!(main|temp)$)[^.\"]*"))) {
      parts.add(0, SchemaPath.ROOT_NAME);
    }
    parts.add(location.name());
    return parts.stream().map(ShowCreateTable::name).collect(Collectors.joining("."));
  }

  static String names(List<String> names) {
    return names.stream().map(ShowCreateTable::name).collect(Collectors.joining(", ", "(", ")"));
  }

  static String name(String name) {
    return StatementParser.reservedWords().contains(name.toUpperCase(Locale.ROOT))
        ? SqlText.quotedName(name)
        : SqlText.name(name);
  }

  private static String comment(@Nullable String comment) {
    return comment == null ? "" : " COMMENT " + SqlText.string(comment);
  }
}

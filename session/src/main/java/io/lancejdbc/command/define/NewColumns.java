package io.lancejdbc.command.define;

import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.sequence.SequenceFunctions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a new table, from their declarations or from a query. */
final class NewColumns {
  private NewColumns() {}

  private static TableColumn declared(Definition.Column column, @Nullable String defaultValue) {
    Definition.Identity identity = column.identity();
    if (identity != null && defaultValue != null) {
      throw SqlState.SYNTAX_ERROR.error(
          "Column " + SqlText.name(column.name()) + " cannot have both a default and an identity");
    }
    return new TableColumn(
        column.name(),
        column.type(),
        !column.notNull() && identity == null,
        column.comment(),
        defaultValue,
        identity == null ? null : IdentityColumns.declared(identity, column.type()));
  }

  /** Takes the schema of the columns' table, which is null for a temporary one. */
  static List<TableColumn> declared(
      List<Definition.Column> columns, @Nullable SchemaPath home, CommandContext context) {
    List<TableColumn> declared = new ArrayList<>();
    try (ExecutionContext execution = context.newExecution()) {
      for (Definition.Column column : columns) {
        String text = new SequenceDefaults(context).bind(column.defaultValue(), home);
        checkDefault(text, column.type(), execution);
        declared.add(declared(column, text));
      }
    }
    return declared;
  }

  /** Refuses a default that no INSERT could use. */
  static void checkDefault(@Nullable String text, DataType type, ExecutionContext execution) {
    Expression value = text == null ? null : StandaloneExpressions.defaultValue(text, type);
    if (value != null && !SequenceFunctions.occursIn(value)) {
      Evaluators.value(value, execution);
    }
  }

  /** Returns the names of a query's columns, of which a list may replace the first. */
  static List<String> names(List<ResultColumn> columns, List<String> labels) {
    if (labels.size() > columns.size()) {
      throw SqlState.SYNTAX_ERROR.error(
          "There are " + labels.size() + " names for the query's " + columns.size() + " columns");
    }
    List<String> names = new ArrayList<>(labels);
    columns.stream().skip(labels.size()).forEach(column -> names.add(column.label()));
    return names;
  }

  static List<TableColumn> ofQuery(List<ResultColumn> columns, List<String> labels, String sql) {
    List<String> names = names(columns, labels).stream().map(name -> storable(name, sql)).toList();
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new TableColumn(names.get(i), unbounded(columns.get(i).type()), true, null))
        .toList();
  }

  /**
   * Replaces the dots in the label of an expression, as in {@code sum(o.price)}, since Lance stores
   * none. A user's own name is kept: if it has a dot, it is either quoted or absent from the SQL.
   */
  private static String storable(String label, String sql) {
    boolean expression =
        label.contains(".")
            && sql.contains(label)
            && !Pattern.compile("([\"`'])" + Pattern.quote(label) + "\\1").matcher(sql).find()
            && !label.matches("[\\p{L}_][\\p{L}\\d_.]*");
    return expression ? label.replace('.', '_') : label;
  }

  /** Returns a type whose strings have no length, and with a string for a NULL of no type. */
  static DataType unbounded(DataType type) {
    if (type.kind() == TypeKind.NULL) {
      return DataType.VARCHAR;
    }
    return type.hasLength()
        ? type.withoutLengths()
        : type.withPartTypes(i -> unbounded(type.fields().get(i).type()));
  }
}

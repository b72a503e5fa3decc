package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Finds what a name in an expression means. */
final class ColumnNames {
  private static final int MAX_LISTED_COLUMNS = 12;
  private static final Map<String, String> FUNCTIONS_WITHOUT_PARENTHESES =
      Map.of(
          "current_date", "current_date",
          "current_time", "current_time",
          "current_timestamp", "current_timestamp",
          "localtime", "localtime",
          "localtimestamp", "localtimestamp",
          "current_schema", "current_schema",
          "current_user", "current_user",
          "session_user", "current_user",
          "system_user", "current_user",
          "user", "current_user");

  private ColumnNames() {}

  /** Tries this query's columns, outer ones, aliases, a whole row, and last a function. */
  static Field resolve(ExpressionValidator validator, SqlIdentifier name) {
    Field field = find(validator, name.names);
    if (field == null) {
      field = alias(validator, name.names);
    }
    if (field != null) {
      return field;
    }
    if (name.isSimple()) {
      String word = name.getSimple();
      List<Scope.Source> sources = validator.scope().sources(name.names);
      if (sources.size() == 1) {
        return new Field(sources.get(0).name(), wholeRow(sources.get(0).fields()));
      }
      String function = FUNCTIONS_WITHOUT_PARENTHESES.get(word.toLowerCase(Locale.ROOT));
      if (function != null) {
        return new Field(word, Functions.call(function, List.of()));
      }
    }
    throw unknown(validator.scope(), name.names);
  }

  /** Finds a column of this query or of an enclosing one. */
  static @Nullable Field find(ExpressionValidator validator, List<String> parts) {
    Field field = validator.scope().find(parts);
    OuterRow outer = validator.environment().outer();
    // A table of this query hides an outer one of the same name, whatever columns it has.
    if (field != null
        || (parts.size() > 1 && !validator.scope().sources(parts.subList(0, 1)).isEmpty())) {
      return field;
    }
    field = outer == null ? null : find(outer.owner(), parts);
    return outer == null || field == null
        ? null
        : new Field(field.name(), outer.capture(field.value()));
  }

  private static @Nullable Field alias(ExpressionValidator validator, List<String> parts) {
    Field alias = new Scope(validator.aliases(), List.of()).find(parts);
    if (alias == null) {
      return null;
    }
    if (Expressions.isVolatile(alias.value())) {
      throw SqlState.INVALID_COLUMN_REFERENCE.error(
          "Alias " + SqlText.name(alias.name()) + " is random; compute it in a subquery to use it");
    }
    validator.admit(alias.value());
    return alias;
  }

  private static Expression wholeRow(List<Field> fields) {
    List<Expression> arguments = new ArrayList<>();
    for (Field field : fields) {
      if (!field.hidden()) {
        arguments.add(Constant.of(field.name()));
        arguments.add(field.value());
      }
    }
    return Functions.call("named_struct", arguments);
  }

  static QueryException unknown(Scope scope, List<String> parts) {
    List<Field> candidates = scope.fields();
    if (parts.size() > 1) {
      List<String> qualifier = parts.subList(0, parts.size() - 1);
      List<Scope.Source> sources = scope.sources(qualifier);
      if (sources.isEmpty()) {
        return notInFrom(qualifier);
      }
      candidates = sources.get(0).fields();
    }
    List<String> names =
        candidates.stream().filter(field -> !field.hidden()).map(Field::name).distinct().toList();
    QueryException error =
        Names.suggest(
            SqlState.NO_SUCH_COLUMN.error(
                "Column " + SqlText.qualifiedName(parts) + " does not exist"),
            parts.get(parts.size() - 1),
            names);
    if (error.remedy() != null || names.isEmpty() || names.size() > MAX_LISTED_COLUMNS) {
      return error;
    }
    return error.withRemedy(
        names.stream().map(SqlText::name).collect(Collectors.joining(", ", "there are ", "")));
  }

  static QueryException notInFrom(List<String> qualifier) {
    return SqlState.NO_SUCH_TABLE
        .error(
            "Table " + SqlText.qualifiedName(qualifier) + " is not in FROM, or has an alias there")
        .about(String.join(".", qualifier));
  }
}

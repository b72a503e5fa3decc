package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.SearchFunction;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Validates the calls of {@link SearchFunction}s. Only the table is settled here, since any other
 * argument may come from an outer row.
 */
final class SearchValidator {
  private static final String TABLE = "table_name";
  private static final String FILTER = "filter";
  private static final String VERSION = "version";
  private static final String TIMESTAMP = "timestamp";
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "nprobes", "probes",
          "refine", "refine_factor",
          "distance_type", "metric",
          "columns", "column",
          "text_columns", "text_column");

  private SearchValidator() {}

  static FromItem validate(
      SearchFunction function, Syntax.TableFunction call, Environment environment) {
    if (call.ordinality()) {
      throw SqlState.NOT_SUPPORTED.error(function + " has no WITH ORDINALITY; use row_number()");
    }
    Map<String, SqlNode> written = byName(function, call.arguments());
    ExpressionValidator validator =
        new ExpressionValidator(environment, Scope.EMPTY, function.toString());
    SqlNode tableName = Objects.requireNonNull(written.remove(TABLE));
    TableReference reference = reference(function, tableName, validator);
    ViewText.note(tableName, reference, environment);
    FromItem table = TableValidator.table(new Syntax.Table(reference, asOf(written)), environment);
    if (!(Algebra.step(table.node()) instanceof Step.Scan scan) || !scan.addressed()) {
      throw SqlState.NOT_SUPPORTED.error(
          function + " searches a Lance table, not a view, a query or a data file");
    }
    Map<String, Expression> arguments = new LinkedHashMap<>();
    written.forEach(
        (name, node) ->
            arguments.put(
                name,
                name.equals(FILTER)
                    ? filter(function, node, table, validator)
                    : argument(function, name, node, validator)));
    List<ColumnRef> columns = Algebra.columns(table.node());
    List<Field> fields = new ArrayList<>(table.scope().fields());
    fields.removeIf(field -> field.name().equals(function.scores().get(0)));
    for (String name : function.scores()) {
      ColumnRef score = new ColumnRef(columns.size(), DataType.REAL, name);
      columns.add(score);
      if (name.equals(function.scores().get(0))) {
        int firstHidden = (int) fields.stream().filter(field -> !field.hidden()).count();
        fields.add(firstHidden, new Field(name, score, false, false, null));
      } else if (fields.stream().noneMatch(field -> field.name().equals(name))) {
        fields.add(new Field(name, score, true, false, null));
      }
    }
    RelNode node =
        Algebra.leaf(
            environment.statement().cluster,
            new Step.Search(scan.table(), function, arguments),
            Expressions.types(columns),
            columns.stream().map(ColumnRef::name).toList());
    String name = environment.statement().tables.apply(scan.table()).location().name();
    return new FromItem(node, Scope.of(name, List.of(), fields));
  }

  private static Map<String, SqlNode> byName(SearchFunction function, List<SqlNode> arguments) {
    List<String> required = Stream.concat(Stream.of(TABLE), function.required().stream()).toList();
    List<String> names =
        Stream.of(required, function.options(), List.of(VERSION, TIMESTAMP))
            .flatMap(List::stream)
            .toList();
    String usage = function + "(" + String.join(", ", required) + ", k, filter)";
    Map<String, SqlNode> written = new LinkedHashMap<>();
    boolean named = false;
    for (SqlNode argument : arguments) {
      if (SqlExtension.syntaxOf(argument) instanceof Syntax.NamedArgument option) {
        named = true;
        String name = SYNONYMS.getOrDefault(option.name(), option.name());
        if (!names.contains(name)) {
          throw SqlState.NO_SUCH_FUNCTION.error(
              function
                  + " has no argument "
                  + SqlText.name(option.name())
                  + "; it takes "
                  + String.join(", ", names));
        }
        if (written.put(name, option.value()) != null) {
          throw SqlState.SYNTAX_ERROR.error(
              "Argument " + name + " of " + function + " is given twice");
        }
      } else if (named) {
        throw SqlState.SYNTAX_ERROR.error(
            "An argument without a name cannot follow one with a name");
      } else if (written.size() >= required.size() + 2) {
        throw SqlState.NO_SUCH_FUNCTION.error(
            "Give any more arguments than " + usage + " as name => value");
      } else {
        written.put(names.get(written.size()), argument);
      }
    }
    for (String name : required) {
      if (!written.containsKey(name)) {
        throw SqlState.NO_SUCH_FUNCTION.error("Argument " + name + " is missing from " + usage);
      }
    }
    return written;
  }

  private static TableReference reference(
      SearchFunction function, SqlNode node, ExpressionValidator validator) {
    if (node instanceof SqlIdentifier name) {
      return new TableReference.Named(name.names);
    }
    Expression value = validator.validate(node, DataType.VARCHAR);
    if (value instanceof Parameter parameter && !parameter.outer()) {
      return new TableReference.Bound(parameter.index());
    }
    if (value instanceof Constant constant && constant.value() instanceof String text) {
      return StandaloneExpressions.table(text);
    }
    throw SqlState.NOT_SUPPORTED.error(
        "The table of "
            + function
            + " decides the result's columns, so it must be a name, a string or a parameter");
  }

  private static Syntax.@Nullable AsOf asOf(Map<String, SqlNode> written) {
    SqlNode version = written.remove(VERSION);
    SqlNode time = written.remove(TIMESTAMP);
    if (version != null && time != null) {
      throw SqlState.SYNTAX_ERROR.error("A search takes a version or a timestamp, not both");
    }
    return version != null
        ? new Syntax.AsOf(false, version)
        : time != null ? new Syntax.AsOf(true, time) : null;
  }

  /**
   * Returns a condition over the table's row, or else text that holds one. The table has no name
   * here, so that a qualified column is always the outer row's.
   */
  private static Expression filter(
      SearchFunction function, SqlNode node, FromItem table, ExpressionValidator validator) {
    Scope row = Scope.of(null, List.of(), table.scope().fields());
    Expression condition =
        new ExpressionValidator(validator.environment(), row, "A filter")
            .validate(node, DataType.VARCHAR);
    if (condition.type().kind() == TypeKind.BOOLEAN) {
      return condition;
    }
    if (!Coercion.isImplicit(condition, DataType.VARCHAR)) {
      throw SqlState.TYPE_MISMATCH.error("A filter needs a BOOLEAN, not " + condition.type());
    }
    return argument(function, FILTER, node, validator);
  }

  private static Expression argument(
      SearchFunction function, String name, SqlNode node, ExpressionValidator validator) {
    if (name.equals(function.vectorArgument())) {
      return validator.validate(node, DataType.array(DataType.DOUBLE));
    }
    DataType type =
        switch (name) {
          case "k", "probes", "refine_factor", "ef", "slop", "fuzziness", "candidates", "rrf_k" ->
              DataType.BIGINT;
          case "vector_weight", "text_weight" -> DataType.DOUBLE;
          case "exact", "phrase" -> DataType.BOOLEAN;
          default -> DataType.VARCHAR;
        };
    Expression value = validator.validate(node, type);
    if (name.endsWith("column") && value.type().isList()) {
      type = DataType.array(DataType.VARCHAR);
    }
    if (!Coercion.isImplicit(value, type)) {
      throw SqlState.TYPE_MISMATCH.error(
          "Argument " + name + " of " + function + " must be " + type + ", not " + value.type());
    }
    return Casts.implicit(value, type);
  }
}

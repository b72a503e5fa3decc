package io.lancejdbc.plan;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.function.vector.BitVectors;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.search.NearestRequest;
import io.lancejdbc.storage.search.Searches;
import io.lancejdbc.storage.search.TextRequest;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of a search function's arguments in one execution. A NULL option has its default. */
final class SearchArguments {
  private static final long DEFAULT_K = 10;
  private static final long DEFAULT_DAMPING = 60;

  private static final int MAX_WEIGHT = 1_000_000;
  private static final int MAX_EFFORT = 1_000_000;

  private final Step.Search call;
  private final Table table;
  private final ExecutionContext context;

  SearchArguments(Step.Search call, Table table, ExecutionContext context) {
    this.call = call;
    this.table = table;
    this.context = context;
  }

  long k() {
    return number("k", DEFAULT_K, 0, Long.MAX_VALUE);
  }

  boolean exact() {
    return Boolean.TRUE.equals(value("exact"));
  }

  @Nullable Expression filter() {
    Expression condition = call.arguments().get("filter");
    if (condition != null && condition.type().kind() == TypeKind.BOOLEAN) {
      return condition;
    }
    if (!(value("filter") instanceof String text) || text.isBlank()) {
      return null;
    }
    List<TableColumn> columns = new ArrayList<>(table.columns());
    columns.addAll(TableSnapshot.HIDDEN_COLUMNS);
    try {
      Expression filter = StandaloneExpressions.over(text, columns, "A filter");
      if (!Coercion.isImplicit(filter, DataType.BOOLEAN)) {
        throw SqlState.TYPE_MISMATCH.error("A filter needs a BOOLEAN, not " + filter.type());
      }
      return Casts.implicit(filter, DataType.BOOLEAN);
    } catch (QueryException e) {
      QueryException named = e.prefixed("In the filter of " + call.function() + ": ");
      throw text.contains("?") && e.state() == SqlState.SYNTAX_ERROR
          ? named.withRemedy("to bind parameters, write it without quotes: filter => price < ?")
          : named;
    }
  }

  Searches.VectorRequest vector() {
    List<String> names = call.function().required();
    List<Expression> columns = columns(names.get(0));
    Expression column = columns.get(0);
    if (columns.size() > 1 || !NearestRequest.isSearchable(column.type())) {
      throw SqlState.TYPE_MISMATCH.error(
          call.function()
              + " needs one column of vectors, of lists of them or of bit vectors, but "
              + ExpressionText.of(column)
              + " is "
              + (columns.size() > 1 ? "one of several" : column.type()));
    }
    Expression query = Objects.requireNonNull(call.arguments().get(names.get(1)));
    return new Searches.VectorRequest(
        column,
        Evaluators.bind(query, context),
        metric(column.type()),
        new NearestRequest.Effort(effort("probes"), effort("refine_factor"), effort("ef")));
  }

  /** Returns null for the column's own metric. */
  private @Nullable Metric metric(DataType type) {
    if (!(value("metric") instanceof String name)) {
      return null;
    }
    boolean bits = BitVectors.isBits(type);
    if (bits != name.equalsIgnoreCase("hamming")) {
      throw invalid("metric", (bits ? "must" : "cannot") + " be 'hamming' for a column of " + type);
    }
    return bits ? null : Metric.parse(name);
  }

  /** Returns the request. Its text is left out if the search is only described. */
  TextRequest text(boolean describing) {
    List<String> names = call.function().required();
    List<Expression> columns = columns(names.get(names.size() - 2));
    for (Expression column : columns) {
      if (!TextRequest.isText(column.type())) {
        throw SqlState.TYPE_MISMATCH.error(
            call.function()
                + " needs a column of text, but "
                + ExpressionText.of(column)
                + " is "
                + column.type());
      }
    }
    String operator = Objects.toString(value("operator"), "or");
    if (!operator.equalsIgnoreCase("or") && !operator.equalsIgnoreCase("and")) {
      throw invalid("operator", "must be 'or' or 'and', not " + SqlText.string(operator));
    }
    boolean phrase = Boolean.TRUE.equals(value("phrase"));
    int fuzziness = (int) number("fuzziness", 0, 0, TextRequest.MAX_FUZZINESS);
    int slop = (int) number("slop", 0, 0, MAX_EFFORT);
    if (phrase ? fuzziness > 0 : slop > 0) {
      throw phrase
          ? invalid("fuzziness", "does not go with a phrase")
          : invalid("slop", "needs phrase => true");
    }
    TextRequest.Match words =
        operator.equalsIgnoreCase("and") ? TextRequest.Match.ALL_WORDS : TextRequest.Match.ANY_WORD;
    String text = describing ? "" : Objects.toString(value(names.get(names.size() - 1)), "");
    return new TextRequest(
        columns, text, phrase ? TextRequest.Match.PHRASE : words, slop, fuzziness);
  }

  Searches.Fusion fusion() {
    double vectorWeight = weight("vector_weight");
    double textWeight = weight("text_weight");
    if (vectorWeight + textWeight == 0) {
      throw invalid("text_weight", "must be above 0 if vector_weight is not");
    }
    return new Searches.Fusion(
        number("candidates", k(), 1, Long.MAX_VALUE),
        number("rrf_k", DEFAULT_DAMPING, 0, MAX_EFFORT),
        vectorWeight,
        textWeight);
  }

  private double weight(String name) {
    double weight = value(name) instanceof Double given ? given : 1;
    if (!(weight >= 0 && weight <= MAX_WEIGHT)) {
      throw invalid(name, "must be from 0 to " + MAX_WEIGHT + ", not " + weight);
    }
    return weight;
  }

  /** Reads an array of names, one name, or names with commas between them. */
  private List<Expression> columns(String argument) {
    Object value = value(argument);
    List<?> names = value instanceof List<?> list ? list : BoxedValues.listOf(value);
    if (names.isEmpty() || names.stream().anyMatch(Objects::isNull)) {
      throw invalid(argument, "must name a column");
    }
    if (value instanceof String text && !isColumn(text) && !text.contains("\"")) {
      names = com.google.common.base.Splitter.on(',').trimResults().splitToList(text);
    }
    return names.stream().map(name -> column(argument, (String) name)).distinct().toList();
  }

  private Expression column(String argument, String text) {
    List<String> parts = isColumn(text) ? null : StandaloneExpressions.name(text);
    if (text.isEmpty()) {
      throw invalid(argument, "must name a column");
    }
    return TableColumn.expression(table.columns(), parts == null ? List.of(text) : parts);
  }

  private boolean isColumn(String name) {
    return !Names.matching(name, table.columns(), TableColumn::name).isEmpty();
  }

  private int effort(String name) {
    return (int) number(name, 0, 1, MAX_EFFORT);
  }

  private long number(String name, long absent, long min, long max) {
    if (!(value(name) instanceof Long number)) {
      return absent;
    }
    if (number < min || number > max) {
      String range = max == Long.MAX_VALUE ? "at least " + min : "from " + min + " to " + max;
      throw invalid(name, "must be " + range + ", not " + number);
    }
    return number;
  }

  private @Nullable Object value(String name) {
    Expression argument = call.arguments().get(name);
    return argument == null ? null : Evaluators.value(argument, context);
  }

  private QueryException invalid(String argument, String problem) {
    return SqlState.INVALID_ARGUMENT.error(
        "Argument " + argument + " of " + call.function() + " " + problem);
  }
}

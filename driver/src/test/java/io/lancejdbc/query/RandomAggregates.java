package io.lancejdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Calls of aggregate and window functions whose results do not depend on the order of work. */
final class RandomAggregates {
  /** In a form, this marks the place of FILTER and OVER. */
  private static final String CLAUSES = "§";

  private static final List<String> BOUNDS =
      List.of(
          "UNBOUNDED PRECEDING",
          "3 PRECEDING",
          "1 PRECEDING",
          "CURRENT ROW",
          "1 FOLLOWING",
          "4 FOLLOWING",
          "UNBOUNDED FOLLOWING");

  private final RandomQueries queries;
  private final Choices choices;

  RandomAggregates(RandomQueries queries, Choices choices) {
    this.queries = queries;
    this.choices = choices;
  }

  Term aggregate(Kind kind, Scope scope) {
    return new Term(choices.part(() -> call(kind, scope.local(), "")), kind);
  }

  /**
   * Returns calls of window functions. Those that tell peers apart share one total order, so that
   * it does not matter which of two equal rows comes first.
   */
  List<Term> windows(List<Kind> kinds, Scope outer, List<Term> identity) {
    Scope scope = outer.local();
    String total =
        partition(scope)
            + "ORDER BY "
            + queries.order(RandomSources.concat(terms(scope, 0), identity));
    List<Term> calls = new ArrayList<>();
    for (Kind kind : kinds) {
      String call =
          choices.part(
              () -> choices.oneIn(2) ? overPeers(kind, scope) : overRows(kind, scope, total));
      calls.add(new Term(call, kind));
    }
    return calls;
  }

  private String overRows(Kind kind, Scope scope, String window) {
    String value = queries.values().value(kind, scope);
    String nulls = choices.pick("", "", " IGNORE NULLS") + ") OVER (" + window;
    return switch (choices.below(kind == Kind.INTEGER ? 8 : 5)) {
      case 0, 1 -> call(kind, scope, " OVER (" + window + frame("ROWS") + ")");
      case 2 ->
          choices.pick("lag(", "lead(")
              + value
              + choices.pick("", ", 2", ", 1, " + value)
              + nulls
              + ")";
      case 3 -> choices.pick("first_value(", "last_value(") + value + nulls + frame("ROWS") + ")";
      case 4 -> "nth_value(" + value + ", 2" + nulls + frame("ROWS") + ")";
      default ->
          choices.pick("row_number()", "row_number()", "ntile(3)") + " OVER (" + window + ")";
    };
  }

  private String overPeers(Kind kind, Scope scope) {
    String partition = partition(scope);
    List<Term> keys = terms(scope, 1);
    String window = " OVER (" + partition + "ORDER BY " + queries.order(keys);
    boolean distance =
        keys.size() == 1 && Set.of(Kind.INTEGER, Kind.DECIMAL).contains(keys.get(0).kind());
    return switch (choices.below(kind == Kind.INTEGER ? 7 : 4)) {
      case 0 -> call(kind, scope, " OVER (" + partition + ")");
      case 1 -> call(kind, scope, window + ")");
      case 2, 3 ->
          call(
              kind,
              scope,
              window + frame(distance ? choices.pick("RANGE", "RANGE", "GROUPS") : "GROUPS") + ")");
      case 4 -> rounded(choices.pick("percent_rank()", "cume_dist()") + window + ")");
      default -> choices.pick("rank()", "dense_rank()") + window + ")";
    };
  }

  private String partition(Scope scope) {
    List<Term> keys = terms(scope, 0);
    return keys.isEmpty() ? "" : "PARTITION BY " + Term.list(keys) + " ";
  }

  private List<Term> terms(Scope scope, int least) {
    return choices.several(least, 2, () -> queries.values().term(scope)).stream()
        .distinct()
        .toList();
  }

  private String frame(String unit) {
    int start = choices.below(BOUNDS.size() - 1);
    int first = Math.max(1, start);
    int end = first + choices.below(BOUNDS.size() - first);
    return " %s BETWEEN %s AND %s".formatted(unit, BOUNDS.get(start), BOUNDS.get(end))
        + choices.sometimes(5, () -> " EXCLUDE " + choices.pick("CURRENT ROW", "GROUP", "TIES"));
  }

  private String call(Kind kind, Scope scope, String over) {
    // A frame that holds its values costs its size for each row.
    boolean mayHoldValues = over.isEmpty() || scope.rows() <= 200;
    String distinct = mayHoldValues && choices.oneIn(5) ? "DISTINCT " : "";
    String value = queries.values().value(kind, scope);
    List<String> forms = new ArrayList<>(List.of("min(@)§", "max(@)§"));
    switch (kind) {
      case INTEGER -> {
        String any = queries.values().term(scope).sql();
        String sum = Trial.onlyInDuckDb("CAST(") + "sum(@)§" + Trial.onlyInDuckDb(" AS BIGINT)");
        forms.addAll(0, List.of("count(*)§", "count(" + distinct + any + ")§", sum, sum));
        forms.add(rounded(choices.pick("avg", "avg", "stddev_pop") + "(@ % 1000)§"));
      }
      case WIDE_INTEGER -> forms.add(choices.pick("bit_and", "bit_or", "bit_xor") + "(@)§");
      case DECIMAL, DOUBLE -> forms.addAll(List.of("sum(@)§", "sum(@)§"));
      case BOOLEAN -> forms.addAll(List.of("bool_and(@)§", "bool_or(@)§"));
      default -> {}
    }
    if (mayHoldValues && kind != Kind.ARRAY && choices.oneIn(6)) {
      forms = List.of("quantile_disc(@, 0.5)§");
    }
    if (kind == Kind.TEXT && over.isEmpty() && scope.rows() <= 200 && choices.oneIn(3)) {
      value =
          "concat("
              + queries.values().term(scope.with(RandomValues.ofKind(scope.terms(), kind))).sql()
              + ", '')";
      forms = List.of("string_agg(@, ',' ORDER BY " + value + choices.pick("", " DESC") + ")§");
    }
    String filter =
        choices.sometimes(
            6, () -> " FILTER (WHERE " + queries.conditions().condition(scope, 0) + ")");
    return choices.pick(forms).replace("@", distinct + value).replace(CLAUSES, filter + over);
  }

  /** Cuts off the last digits of a quotient, at a point that no simple fraction is near. */
  private static String rounded(String number) {
    return "CAST(floor(" + number + " * 100 + 0.31830988) AS BIGINT)";
  }
}

package io.lancejdbc.query;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expressions of a given kind. None can fail, so the order of evaluation cannot show. */
final class RandomValues {
  /** In a form, a kind in braces stands for an expression of it. */
  private static final Pattern OPERAND = Pattern.compile("\\{(\\w+)}");

  private static final Map<Kind, List<String>> FORMS =
      Map.of(
          Kind.INTEGER,
          List.of(
              "({INTEGER} + 1)",
              "({INTEGER} + {INTEGER})",
              "({INTEGER} - {INTEGER})",
              "({INTEGER} * 2)",
              "({INTEGER} % 3)",
              "({INTEGER} / 2)",
              "({INTEGER} / nullif({INTEGER}, 0))",
              "(- {INTEGER})",
              "abs({INTEGER})",
              "({WIDE_INTEGER} % 5)",
              "length({TEXT})",
              "strpos({TEXT}, 'b')",
              "CAST({DECIMAL} AS BIGINT)",
              "year({DATE})",
              "EXTRACT(month FROM {TIMESTAMP})",
              "({ARRAY})[2]"),
          Kind.WIDE_INTEGER,
          List.of("({WIDE_INTEGER} / 2)", "({WIDE_INTEGER} & {WIDE_INTEGER})", "{INTEGER}"),
          Kind.DECIMAL,
          List.of(
              "({DECIMAL} + {DECIMAL})",
              "({DECIMAL} - {INTEGER})",
              "({DECIMAL} * ({INTEGER} % 4))",
              "(- {DECIMAL})",
              "abs({DECIMAL})",
              // DuckDB rounds what meets the sum of a decimal with a lower scale.
              "CAST(round({DECIMAL}, 1) AS DECIMAL(18,2))",
              "CAST(floor({DECIMAL}) AS DECIMAL(18,2))"),
          Kind.WIDE_DECIMAL,
          List.of(
              "(- {WIDE_DECIMAL})",
              "abs({WIDE_DECIMAL})",
              "CAST({WIDE_INTEGER} AS DECIMAL(38,10))",
              "CAST({DECIMAL} AS DECIMAL(38,10))"),
          Kind.DOUBLE,
          List.of(
              "(CAST({DOUBLE} AS DOUBLE) + {DOUBLE})",
              "(CAST({DOUBLE} AS DOUBLE) - {DOUBLE})",
              "({DOUBLE} * 0)",
              "(- {DOUBLE})",
              "abs({DOUBLE})",
              "floor({DOUBLE})",
              "CAST({INTEGER} % 1000 AS DOUBLE)"),
          Kind.WIDE_DOUBLE,
          List.of("(- {WIDE_DOUBLE})", "CAST({WIDE_INTEGER} AS DOUBLE)"),
          Kind.TEXT,
          List.of(
              "({TEXT} || {TEXT})",
              "concat({TEXT}, '-', {INTEGER})",
              "upper({TEXT})",
              "lower({TEXT})",
              "trim({TEXT})",
              "substring({TEXT}, 2, 3)",
              "left({TEXT}, 1)",
              "replace({TEXT}, 'a', 'é')",
              "CAST({WIDE_INTEGER} AS VARCHAR)",
              "CAST({DATE} AS VARCHAR)"),
          Kind.DATE,
          List.of("({DATE} + 1)", "CAST({TIMESTAMP} AS DATE)", "last_day({DATE})"),
          Kind.TIMESTAMP,
          List.of(
              "CAST({DATE} AS TIMESTAMP)",
              "({TIMESTAMP} + INTERVAL '1' MONTH)",
              "({TIMESTAMP} + INTERVAL '36' HOUR)",
              "CAST(date_trunc('month', {TIMESTAMP}) AS TIMESTAMP)",
              "date_trunc('second', {TIMESTAMP})"),
          Kind.ARRAY,
          List.of("ARRAY[coalesce({INTEGER}, 0), 2]"));

  private static final List<String> FORMS_OF_ANY_KIND =
      List.of(
          "coalesce({SAME}, {SAME})",
          "nullif({SAME}, {SAME})",
          "CASE WHEN {BOOLEAN} THEN {SAME} END",
          "CASE WHEN {BOOLEAN} THEN {SAME} ELSE {SAME} END",
          "CASE {INTEGER} WHEN 1 THEN {SAME} WHEN {INTEGER} THEN {SAME} END",
          "greatest({SAME}, {SAME})",
          "least({SAME}, {SAME})");

  private final RandomQueries queries;
  private final Choices choices;

  RandomValues(RandomQueries queries, Choices choices) {
    this.queries = queries;
    this.choices = choices;
  }

  String value(Kind kind, Scope scope) {
    return value(kind, scope, 2);
  }

  /** Returns a term of the scope itself, with the plain kinds more often than the rest. */
  Term term(Scope scope) {
    List<Term> terms = scope.terms().isEmpty() ? scope.outer() : scope.terms();
    return choices.part(
        () -> {
          if (terms.isEmpty()) {
            return new Term("1", Kind.INTEGER);
          }
          List<Term> integers = ofKind(terms, Kind.INTEGER);
          return choices.pick(choices.below(3) == 0 && !integers.isEmpty() ? integers : terms);
        });
  }

  /** Returns a literal or a parameter. */
  String constant(Kind kind) {
    return choices.part(
        () -> {
          Object value = choices.pick(kind.edgeValues());
          if (choices.oneIn(25)) {
            return "CAST(NULL AS " + kind.sqlType() + ")";
          }
          if (kind == Kind.INTEGER && queries.isLarge() && choices.oneIn(2)) {
            value = choices.below(50_000);
          }
          return kind != Kind.ARRAY && choices.oneIn(4)
              ? queries.parameter(kind, value)
              : kind.literal(value);
        });
  }

  private String value(Kind kind, Scope scope, int depth) {
    return choices.part(
        () ->
            switch (depth == 0 ? 0 : choices.below(14)) {
              case 9, 10 ->
                  kind == Kind.BOOLEAN
                      ? queries.conditions().condition(scope, depth - 1)
                      : fill(FORMS.getOrDefault(kind, FORMS_OF_ANY_KIND), kind, scope, depth);
              case 11 -> fill(FORMS_OF_ANY_KIND, kind, scope, depth);
              case 12 -> scope.depth() > 0 ? queries.scalar(kind, scope) : leaf(kind, scope);
              case 13 -> depth == 1 ? constant(kind) : leaf(kind, scope);
              default -> leaf(kind, scope);
            });
  }

  private String fill(List<String> forms, Kind kind, Scope scope, int depth) {
    return OPERAND
        .matcher(choices.pick(forms).replace("SAME", kind.name()))
        .replaceAll(
            operand -> {
              Kind wanted = Kind.valueOf(operand.group(1));
              return Matcher.quoteReplacement(
                  wanted == Kind.BOOLEAN
                      ? queries.conditions().condition(scope, depth - 1)
                      : value(wanted, scope, depth - 1));
            });
  }

  private String leaf(Kind kind, Scope scope) {
    List<Term> terms = ofKind(choices.oneIn(6) ? scope.visible() : scope.terms(), kind);
    return terms.isEmpty() ? constant(kind) : choices.pick(terms).sql();
  }

  static List<Term> ofKind(List<Term> terms, Kind kind) {
    return terms.stream().filter(term -> term.kind() == kind).toList();
  }
}

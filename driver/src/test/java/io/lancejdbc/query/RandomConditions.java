package io.lancejdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Conditions, with and without subqueries. */
final class RandomConditions {
  /** The most pairs of rows that a join or a correlation may compare without a key. */
  static final long MAX_PAIRS = 3000;

  /** A condition between two sets of rows, and on which sides it reads a key. */
  record Link(String sql, boolean leftKey, boolean rightKey) {}

  private final RandomQueries queries;
  private final Choices choices;

  RandomConditions(RandomQueries queries, Choices choices) {
    this.queries = queries;
    this.choices = choices;
  }

  String condition(Scope scope, int depth) {
    return choices.part(
        () ->
            switch (choices.below(depth == 0 ? 4 : 12)) {
              case 4 -> both(scope, depth, " AND ");
              case 5, 6 -> both(scope, depth, " OR ");
              case 7 ->
                  choices
                      .pick(
                          "(NOT @)",
                          "(NOT @)",
                          "(@ IS NOT TRUE)",
                          "(@ IS NOT FALSE)",
                          "(@ IS NULL)")
                      .replace("@", condition(scope, depth - 1));
              case 8, 9, 10, 11 ->
                  "(" + (scope.depth() > 0 ? subqueryTest(scope) : test(scope, depth)) + ")";
              default -> "(" + test(scope, depth) + ")";
            });
  }

  /** Returns any condition that reads both sides. */
  String link(Scope left, Scope right) {
    return choices.part(
        () -> {
          Term term = queries.values().term(right);
          Kind kind =
              RandomValues.ofKind(left.terms(), term.kind()).isEmpty() ? Kind.INTEGER : term.kind();
          String operator =
              switch (choices.below(8)) {
                case 5 -> " IS NOT DISTINCT FROM ";
                case 6, 7 -> comparison();
                default -> " = ";
              };
          return "("
              + queries.values().value(comparable(kind), left.local())
              + operator
              + queries.values().value(kind, right.local())
              + ")"
              + choices.sometimes(5, () -> choices.pick(" AND ", " OR ") + link(left, right));
        });
  }

  /** Returns an equality with a key of the right side, if there is one. */
  Optional<Link> keyLink(List<Term> left, List<Term> right) {
    List<Link> links = new ArrayList<>();
    boolean onlyKeys = !choices.oneIn(4) && left.stream().anyMatch(Term::key);
    for (Term key : right) {
      for (Term other : RandomValues.ofKind(left, key.kind())) {
        if (key.key() && (other.key() || !onlyKeys)) {
          links.add(new Link(other.sql() + " = " + key.sql(), other.key(), true));
        }
      }
    }
    return links.isEmpty() ? Optional.empty() : Optional.of(choices.pick(links));
  }

  private String both(Scope scope, int depth, String operator) {
    return "(" + condition(scope, depth - 1) + operator + condition(scope, depth - 1) + ")";
  }

  private String test(Scope scope, int depth) {
    RandomValues values = queries.values();
    Term term = values.term(scope);
    Kind kind = term.kind();
    String left = depth > 0 && choices.oneIn(3) ? values.value(kind, scope) : term.sql();
    Kind other = comparable(kind);
    return left
        + switch (choices.below(10)) {
          case 0 -> choices.pick(" IS NOT NULL", " IS NULL");
          case 1 ->
              not() + " IN (" + list(choices.several(1, 6, () -> values.constant(other))) + ")";
          case 2 ->
              kind == Kind.ARRAY
                  ? " IS NOT NULL"
                  : not() + " BETWEEN " + values.constant(other) + " AND " + values.constant(other);
          case 3 -> " IS" + not() + " DISTINCT FROM " + values.constant(other);
          case 4, 5 -> comparison() + values.value(other, depth > 0 ? scope : scope.local());
          case 6, 7 ->
              kind == Kind.TEXT
                  ? not()
                      + " LIKE "
                      + choices.pick("'a%'", "'%b%'", "'_'", "'%1'", "'key#1%'", "'%'")
                  : " <> " + values.constant(other);
          default -> comparison() + values.constant(other);
        };
  }

  private String subqueryTest(Scope scope) {
    Kind kind = queries.values().term(scope).kind();
    String left = queries.values().value(kind, scope.local());
    int form = choices.below(8);
    if (form < 2) {
      return choices.pick("EXISTS (", "NOT EXISTS (") + queries.rows(scope) + ")";
    }
    if (form == 7) {
      return left + comparison() + queries.scalar(kind, scope);
    }
    // For a quantifier DuckDB compares every pair of rows, and arrays wrongly.
    boolean quantified = form >= 5 && kind != Kind.ARRAY && scope.rows() <= MAX_PAIRS;
    String query = "(" + queries.query(List.of(comparable(kind)), scope.nested()).sql() + ")";

    return left
        + (quantified ? comparison() + choices.pick("ANY ", "ALL ") : not() + " IN ")
        + query;
  }

  private Kind comparable(Kind kind) {
    return choices.part(() -> choices.oneIn(5) ? choices.pick(kind.comparable()) : kind);
  }

  private String comparison() {
    return choices.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
  }

  private String not() {
    return choices.pick("", " NOT");
  }

  private static String list(List<String> items) {
    return String.join(", ", items);
  }
}

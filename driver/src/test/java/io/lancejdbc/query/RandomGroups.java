package io.lancejdbc.query;

import java.util.ArrayList;
import java.util.List;

/** GROUP BY and HAVING. */
final class RandomGroups {
  private final RandomQueries queries;
  private final RandomAggregates aggregates;
  private final Choices choices;

  RandomGroups(RandomQueries queries, RandomAggregates aggregates, Choices choices) {
    this.queries = queries;
    this.aggregates = aggregates;
    this.choices = choices;
  }

  /** Returns the groups of an input, whose columns are its keys and aggregates of these kinds. */
  Relation group(Relation input, List<Kind> kinds, Scope scope, int mostKeys, boolean correlated) {
    List<Term> keys =
        choices.several(0, mostKeys, () -> key(kinds, scope)).stream().distinct().toList();
    List<Term> columns = new ArrayList<>();
    for (Kind kind : kinds) {
      columns.add(aggregates.aggregate(kind, scope));
    }
    boolean sets = !keys.isEmpty() && choices.oneIn(3);
    if (sets) {
      columns.add(new Term("grouping(" + Term.list(keys) + ")", Kind.INTEGER));
    }
    keys.forEach(
        key -> columns.add(new Term(key.sql(), key.kind(), keys.size() == 1 || key.key())));
    // Without keys, only an aggregate that is used would make it a grouping.
    String clause =
        " GROUP BY " + (sets ? sets(keys, correlated) : keys.isEmpty() ? "()" : Term.list(keys));
    // DuckDB skips HAVING for the row of an empty correlated aggregate.
    String having =
        correlated && keys.isEmpty()
            ? ""
            : choices.sometimes(
                5, () -> " HAVING " + queries.conditions().condition(scope.with(columns), 1));
    long rows = keys.isEmpty() ? 1 : input.rows() * (sets ? 2 : 1);
    return new Relation(input.sql() + clause + having, columns, rows);
  }

  private Term key(List<Kind> kinds, Scope scope) {
    List<Term> selected = RandomValues.ofKind(scope.terms(), choices.pick(kinds));
    Term term = queries.values().term(selected.isEmpty() ? scope : scope.with(selected));
    return choices.oneIn(6) ? new Term(term.kind().code(term.sql()), Kind.INTEGER) : term;
  }

  private String sets(List<Term> keys, boolean correlated) {
    String all = Term.list(keys);
    String first = keys.get(0).sql();
    String last = keys.get(keys.size() - 1).sql();
    String keyed = "GROUPING SETS ((" + first + "), (" + all + "))";
    String prefixed = first + ", ROLLUP (" + all + ")";
    // DuckDB mishandles the grand total of a correlated subquery that has no rows.
    return correlated
        ? choices.pick(keyed, prefixed)
        : choices.pick(
            "ROLLUP (" + all + ")",
            "CUBE (" + all + ")",
            "GROUPING SETS ((" + all + "), (" + last + "), ())",
            keyed,
            prefixed);
  }
}

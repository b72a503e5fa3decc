package io.lancejdbc.query;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression can read.
 *
 * @param outer the columns of enclosing queries
 * @param rows about how many times, at most, the expression is evaluated
 * @param depth how many more levels of subqueries it may have
 */
record Scope(List<Term> terms, List<Term> outer, long rows, int depth) {
  static Scope empty(int depth) {
    return new Scope(List.of(), List.of(), 1, depth);
  }

  List<Term> visible() {
    return Stream.concat(terms.stream(), outer.stream()).toList();
  }

  /** Returns what a subquery in this scope starts with. */
  Scope nested() {
    return new Scope(
        List.of(), visible().stream().filter(Term::isColumn).toList(), rows, depth - 1);
  }

  /** Leaves out subqueries and outer columns, as the argument of an aggregate must. */
  Scope local() {
    return new Scope(terms, List.of(), rows, 0);
  }

  Scope with(List<Term> others) {
    return new Scope(others, outer, rows, depth);
  }
}

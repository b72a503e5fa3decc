package io.lancejdbc.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What became of the queries and statements of some scripts. */
final class Tally {
  final Map<Difference, Integer> refusedQueries = new TreeMap<>();
  final Map<Difference, Integer> refusedStatements = new TreeMap<>();
  final List<String> faults = new ArrayList<>();
  int skipped;
  int asked;
  int answered;

  /**
   * Queries with another answer, because a branch that is not taken gives a quotient its fraction.
   */
  int typedByOtherBranch;

  void add(Tally other) {
    other.refusedQueries.forEach((kind, n) -> refusedQueries.merge(kind, n, Integer::sum));
    other.refusedStatements.forEach((kind, n) -> refusedStatements.merge(kind, n, Integer::sum));
    faults.addAll(other.faults);
    skipped += other.skipped;
    asked += other.asked;
    answered += other.answered;
    typedByOtherBranch += other.typedByOtherBranch;
  }

  @Override
  public String toString() {
    return asked
        + " queries, "
        + answered
        + " answered, "
        + typedByOtherBranch
        + " typed by another branch, "
        + faults.size()
        + " faults, "
        + skipped
        + " withheld by the corpus; refused queries "
        + refusedQueries
        + ", refused statements "
        + refusedStatements;
  }
}

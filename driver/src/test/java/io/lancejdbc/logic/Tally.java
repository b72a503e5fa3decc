package io.lancejdbc.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What became of the queries and statements of some scripts. */
final class Tally {
  final Map<Difference, Integer> differingQueries = new TreeMap<>();
  final Map<Difference, Integer> refusedStatements = new TreeMap<>();
  final List<String> faults = new ArrayList<>();
  int skipped;
  int asked;
  int answered;

  void add(Tally other) {
    other.differingQueries.forEach((kind, n) -> differingQueries.merge(kind, n, Integer::sum));
    other.refusedStatements.forEach((kind, n) -> refusedStatements.merge(kind, n, Integer::sum));
    faults.addAll(other.faults);
    skipped += other.skipped;
    asked += other.asked;
    answered += other.answered;
  }

  @Override
  public String toString() {
    return asked
        + " queries, "
        + answered
        + " answered, "
        + faults.size()
        + " faults, "
        + skipped
        + " withheld by the corpus; differing queries "
        + differingQueries
        + ", refused statements "
        + refusedStatements;
  }
}

package io.lancejdbc.logic;

import java.util.List;

/** One statement or query of a sqllogictest script. */
sealed interface Entry {
  int line();

  String sql();

  record Command(int line, String sql, boolean succeeds) implements Entry {}

  /**
   * A query and its answer.
   *
   * @param types one letter for each column: I, R or T
   * @param order nosort, rowsort or valuesort
   * @param expected one line for each value, or one line with their count and hash
   */
  record Query(int line, String sql, String types, String order, List<String> expected)
      implements Entry {
    Query withSql(String changed) {
      return new Query(line, changed, types, order, expected);
    }
  }
}

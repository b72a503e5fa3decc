package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import java.sql.SQLException;

/** The parts of arrays and large objects that JDBC names by a start from 1 and a count. */
final class Ranges {
  private Ranges() {}

  /** Returns how many of the items that were asked for exist. */
  static int length(long start, int count, long size) throws SQLException {
    check(start, 0, size);
    SqlExceptions.checkNotNegative("length", count);
    return (int) Math.min(count, size - start + 1);
  }

  /** Checks that the whole part exists. */
  static void check(long start, long count, long size) throws SQLException {
    if (start < 1 || count < 0 || count > size - start + 1) {
      throw SqlExceptions.of(
          SqlState.INVALID_ARGUMENT,
          "Position "
              + start
              + " and length "
              + count
              + " lie outside a value of length "
              + size
              + "; positions start at 1");
    }
  }
}

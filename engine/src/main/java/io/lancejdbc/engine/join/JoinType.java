package io.lancejdbc.engine.join;

import java.util.Locale;

/** Which rows a join gives. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match, once each. */
  SEMI,
  /** The left rows that have no match. */
  ANTI,
  /** Every left row, with a flag that tells whether it has a match. */
  MARK;

  /** Tells whether the result has columns of both sides. */
  boolean pairsRows() {
    return this == INNER || this == LEFT || this == RIGHT || this == FULL;
  }

  /** Tells whether a row of one side appears in the result even without a match. */
  public boolean keepsUnmatched(boolean left) {
    return this == FULL || (left ? this == LEFT || this == ANTI || this == MARK : this == RIGHT);
  }

  /** Tells whether the output for a row of one side depends on whether it has any match. */
  boolean dependsOnAllMatches(boolean left) {
    return pairsRows() ? keepsUnmatched(left) : left;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

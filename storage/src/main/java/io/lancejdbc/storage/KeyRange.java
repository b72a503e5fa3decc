package io.lancejdbc.storage;

import io.lancejdbc.engine.column.LongColumn;

/** Inclusive bounds on the values of an integer column. */
public record KeyRange(long min, long max) {
  public static final KeyRange EMPTY = new KeyRange(Long.MAX_VALUE, Long.MIN_VALUE);

  public KeyRange with(LongColumn column) {
    long low = min;
    long high = max;
    long[] values = column.values();
    for (int row = 0; row < column.size(); row++) {
      low = Math.min(low, values[row]);
      high = Math.max(high, values[row]);
    }
    return new KeyRange(low, high);
  }

  public KeyRange with(KeyRange other) {
    return new KeyRange(Math.min(min, other.min), Math.max(max, other.max));
  }

  public boolean overlaps(KeyRange other) {
    return min <= other.max && other.min <= max;
  }
}

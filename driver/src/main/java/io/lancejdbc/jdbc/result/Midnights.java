package io.lancejdbc.jdbc.result;

import java.sql.Date;
import java.util.Arrays;

/**
 * Remembers when days begin in the JVM's zone. Finding that out costs more than reading a whole
 * row, and a column's dates are few.
 */
final class Midnights {
  private static final int FIRST_SLOTS = 16;
  private static final int MAX_SLOTS = 8192;

  private long[] days = unknownDays(FIRST_SLOTS);
  private long[] millis = new long[FIRST_SLOTS];
  private int misses;

  boolean knows(long day) {
    return days[slot(day)] == day;
  }

  Date get(long day) {
    return new Date(millis[slot(day)]);
  }

  @SuppressWarnings("JavaUtilDate") // JDBC hands out this class.
  void put(long day, Date midnight) {
    // The table grows late, so that short results do not allocate a large one.
    if (days.length < MAX_SLOTS && ++misses > 4 * FIRST_SLOTS) {
      days = unknownDays(MAX_SLOTS);
      millis = new long[MAX_SLOTS];
    }
    days[slot(day)] = day;
    millis[slot(day)] = midnight.getTime();
  }

  private int slot(long day) {
    return (int) day & (days.length - 1);
  }

  /** Marks each slot as empty, with a day that maps to a different slot. */
  private static long[] unknownDays(int slots) {
    long[] days = new long[slots];
    Arrays.setAll(days, slot -> slot + 1L);
    return days;
  }
}

package io.lancejdbc.jdbc.result;

import java.sql.Time;

/** A {@link Time} that remembers the digits below a millisecond, so that it can be set again. */
final class PreciseTime extends Time {
  private static final long serialVersionUID = 1;

  private final long millis;
  private final int nanosOfMilli;

  PreciseTime(long millis, int nanosOfMilli) {
    super(millis);
    this.millis = millis;
    this.nanosOfMilli = nanosOfMilli;
  }

  /** Returns those digits, unless the application has changed the time. */
  int nanosOfMilli() {
    return getTime() == millis ? nanosOfMilli : 0;
  }

  /** Whoever reads the stream may lack this class. */
  private Object writeReplace() {
    return new Time(getTime());
  }
}

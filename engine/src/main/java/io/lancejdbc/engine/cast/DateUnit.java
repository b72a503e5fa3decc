package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A length of time that can be added, counted and truncated to. */
public enum DateUnit {
  NANOSECOND(1, 0, "ns nsec nanos frac_second"),
  MICROSECOND(1_000, 0, "us usec micros mcs"),
  MILLISECOND(1_000_000, 0, "ms msec millis"),
  SECOND(1_000_000_000L, 0, "s sec ss"),
  MINUTE(60_000_000_000L, 0, "m min mi"),
  HOUR(3_600_000_000_000L, 0, "h hr hh"),
  DAY(86_400_000_000_000L, 0, "d dd dayofmonth"),
  WEEK(604_800_000_000_000L, 0, "w wk ww weekofyear"),
  MONTH(0, 1, "mon mm"),
  QUARTER(0, 3, "q qq qtr"),
  YEAR(0, 12, "y yr yy yyyy"),
  DECADE(0, 120, "dec"),
  CENTURY(0, 1_200, "c cent centuries"),
  MILLENNIUM(0, 12_000, "mil millennia");

  private static final Map<String, DateUnit> BY_NAME = new HashMap<>();

  static {
    for (DateUnit unit : values()) {
      BY_NAME.put(unit.sqlName(), unit);
      for (String alias : unit.aliases.split(" ", -1)) {
        BY_NAME.put(alias, unit);
      }
    }
  }

  public final long nanos;
  public final int months;
  private final String aliases;

  DateUnit(long nanos, int months, String aliases) {
    this.nanos = nanos;
    this.months = months;
    this.aliases = aliases;
  }

  public static @Nullable DateUnit find(String written) {
    String name = written.strip().toLowerCase(Locale.ROOT).replace("sql_tsi_", "");
    DateUnit unit = BY_NAME.get(name);
    return unit == null && name.length() > 2 && name.endsWith("s")
        ? BY_NAME.get(name.substring(0, name.length() - 1))
        : unit;
  }

  public static DateUnit parse(String written) {
    DateUnit unit = find(written);
    if (unit == null) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Unknown unit "
              + ValueText.excerpt(written)
              + "; use one such as 'year', 'quarter', 'month', 'week', 'day', 'hour' or 'second'");
    }
    return unit;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Tells whether the unit is counted on the calendar, and not in elapsed time. */
  public boolean isCalendar() {
    return compareTo(DAY) >= 0;
  }

  /** Returns how many digits of a second a value needs to count in this unit. */
  public int fractionDigits() {
    return this == NANOSECOND ? 9 : this == MICROSECOND ? 6 : this == MILLISECOND ? 3 : 0;
  }
}

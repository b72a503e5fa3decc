package io.lancejdbc.storage.table;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes lengths of time as Lance's config has them, such as {@code 1day 12h}. */
public final class Periods {
  private static final Pattern PART = Pattern.compile("\\G\\s*(\\d{1,9})\\s*([a-zA-Z]+)\\s*");
  private static final Duration MAX_PERIOD = Duration.ofDays(365_250);

  private record Unit(Duration length, List<String> names) {
    Unit(Duration length, String names) {
      this(length, List.of(names.split(" ", -1)));
    }
  }

  /** The longest first. Periods are written in these, by their first two names. */
  private static final List<Unit> EXACT_UNITS =
      List.of(
          new Unit(Duration.ofDays(1), "day days d"),
          new Unit(Duration.ofHours(1), "hour hours hr hrs h"),
          new Unit(Duration.ofMinutes(1), "minute minutes min mins m"),
          new Unit(Duration.ofSeconds(1), "second seconds sec secs s"),
          new Unit(Duration.ofMillis(1), "ms ms msec millis millisecond milliseconds"),
          new Unit(Duration.ofNanos(1_000), "us us usec"),
          new Unit(Duration.ofNanos(1), "ns ns nsec nanos"));

  /** Lance's year has 365.25 days, and its month 30.44. */
  private static final List<Unit> OTHER_UNITS =
      List.of(
          new Unit(Duration.ofSeconds(31_557_600), "year years yr yrs y"),
          new Unit(Duration.ofSeconds(2_630_016), "month months M"),
          new Unit(Duration.ofDays(7), "week weeks wk wks w"));

  private Periods() {}

  /** Returns null for a text that is no period, or one of over a thousand years. */
  public static @Nullable Duration parse(String text) {
    Duration period = Duration.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      String written = part.group(2);
      String name = written.equals("M") ? written : written.toLowerCase(Locale.ROOT);
      Unit unit =
          Iterables.find(
              Iterables.concat(EXACT_UNITS, OTHER_UNITS), each -> each.names.contains(name), null);
      if (unit == null) {
        return null;
      }
      period = period.plus(unit.length.multipliedBy(Long.parseLong(part.group(1))));
      if (period.compareTo(MAX_PERIOD) > 0) {
        return null;
      }
    }
    return end > 0 && end == text.length() ? period : null;
  }

  static String format(Duration period) {
    List<String> parts = new ArrayList<>();
    Duration rest = period;
    for (Unit unit : EXACT_UNITS) {
      long count = rest.dividedBy(unit.length);
      if (count > 0) {
        parts.add(count + " " + unit.names.get(count == 1 ? 0 : 1));
        rest = rest.minus(unit.length.multipliedBy(count));
      }
    }
    return parts.isEmpty() ? "0 days" : String.join(" ", parts);
  }
}

package io.lancejdbc.engine.text;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date and time as a text gave them.
 *
 * @param zone the zone or offset that was written, if any
 */
public record WrittenTimestamp(LocalDateTime local, @Nullable ZoneId zone) {
  private static final String CLOCK =
      "(\\d{1,2}):(\\d{1,2})(?::(\\d{1,2})(?:[.,](\\d*+))?)?(?:\\s*+([AP])M\\b)?";
  private static final String ERA = "(?:\\s*+\\(?(BC|AD)\\)?)?";
  private static final String ZONE = "(?:\\s*+(?!BC|AD)([+-][\\d:]++|[A-Z][\\w/+:-]*+))?";
  private static final Pattern TIME = pattern("T?" + CLOCK + ZONE);
  private static final Pattern AFTER_DATE =
      pattern(ERA + "(?:(?:T|,?\\s++)" + CLOCK + ")?" + ZONE + ERA);
  private static final Pattern NUMERIC_DATE =
      pattern("([+-]?\\d{3,9})[-/.](\\d{1,2}|[A-Z]{3,9})[-/.](\\d{1,2})(?!\\d)");
  private static final Pattern COMPACT_DATE = pattern("(\\d{4})(\\d{2})(\\d{2})(?!\\d)");
  private static final Pattern DAY_FIRST = pattern("(\\d{1,2})[- ]([A-Z]{3,9})[- ](\\d{4,9})");
  private static final Pattern MONTH_FIRST = pattern("([A-Z]{3,9})[- ](\\d{1,2}),?[- ](\\d{4,9})");

  /**
   * Reads a date, with or without a time and a zone. For a DATE the time is only checked, since
   * 24:00 or a leap second would lead into the next day.
   */
  public static WrittenTimestamp parse(String text, DataType type) {
    String whole = text.strip();
    if (whole.equalsIgnoreCase("epoch")) {
      return new WrittenTimestamp(LocalDate.EPOCH.atStartOfDay(), ZoneOffset.UTC);
    }
    for (Pattern form : List.of(NUMERIC_DATE, COMPACT_DATE, DAY_FIRST, MONTH_FIRST)) {
      Matcher date = form.matcher(whole);
      if (!date.lookingAt()) {
        continue;
      }
      Matcher rest = AFTER_DATE.matcher(whole.substring(date.end()));
      if (!rest.matches()) {
        break;
      }
      boolean yearFirst = form.equals(NUMERIC_DATE) || form.equals(COMPACT_DATE);
      boolean monthFirst = form.equals(MONTH_FIRST);
      int year = Zones.number(date, yearFirst ? 1 : 3);
      int day = Zones.number(date, yearFirst ? 3 : monthFirst ? 2 : 1);
      boolean beforeChrist =
          "BC".equalsIgnoreCase(rest.group(1)) || "BC".equalsIgnoreCase(rest.group(8));
      String name = date.group(monthFirst ? 1 : 2);
      int month = DateText.month(name);
      if (month == 0 && Character.isLetter(name.charAt(0))) {
        break;
      }
      try {
        LocalDate start = LocalDate.of(beforeChrist ? 1 - year : year, month, day);
        long nanos = nanoOfDay(rest, 2);
        return new WrittenTimestamp(
            start.atStartOfDay().plusNanos(type.kind() == TypeKind.DATE ? 0 : nanos),
            zone(rest.group(7), text, type));
      } catch (DateTimeException e) {
        throw outOfRange(text, type, e);
      }
    }
    throw malformed(text, type);
  }

  /** Reads a time of day, alone or within a timestamp. A written zone is ignored. */
  public static LocalTime parseTime(String text, DataType type) {
    Matcher time = TIME.matcher(text.strip());
    if (!time.matches()) {
      if (text.indexOf(':') < 0) {
        throw malformed(text, type);
      }
      return parse(text, type).local().toLocalTime();
    }
    zone(time.group(6), text, type);
    try {
      return LocalTime.ofNanoOfDay(nanoOfDay(time, 1));
    } catch (DateTimeException e) {
      throw outOfRange(text, type, e);
    }
  }

  /** Returns the instant, reading the time in {@code fallback} if no zone was written. */
  public Instant toInstant(ZoneId fallback) {
    return Zones.instant(local, zone == null ? fallback : zone);
  }

  private static long nanoOfDay(Matcher clock, int hourGroup) {
    int hour = Zones.number(clock, hourGroup);
    int minute = Zones.number(clock, hourGroup + 1);
    int second = Zones.number(clock, hourGroup + 2);
    String fraction = Objects.requireNonNullElse(clock.group(hourGroup + 3), "");
    int nanos = Integer.parseInt((fraction + "000000000").substring(0, 9));
    String half = clock.group(hourGroup + 4);
    if (hour > (half == null ? 24 : 12)
        || minute > 59
        || second > 60
        || (hour == 24 && minute + second + nanos > 0)) {
      throw new DateTimeException("The time of day does not exist");
    }
    return ((DateText.hourOfDay(hour, half) * 60L + minute) * 60 + second) * 1_000_000_000 + nanos;
  }

  private static @Nullable ZoneId zone(@Nullable String written, String text, DataType type) {
    ZoneId found = written == null ? null : Zones.find(written);
    if (written != null && found == null) {
      throw malformed(text, type);
    }
    return found;
  }

  private static QueryException malformed(String text, DataType type) {
    String example =
        switch (type.kind()) {
          case DATE -> "2030-12-31";
          case TIME -> "23:59:59.5";
          case TIMESTAMPTZ -> "2030-12-31 23:59:59.5+02:00";
          default -> "2030-12-31 23:59:59.5";
        };
    return SqlState.INVALID_DATETIME.error(
        "Cannot read "
            + ValueText.excerpt(text)
            + " as "
            + type.kind()
            + "; write it as '"
            + example
            + "'");
  }

  private static QueryException outOfRange(String text, DataType type, DateTimeException cause) {
    return SqlState.DATETIME_OVERFLOW.error(
        "A field of " + ValueText.excerpt(text) + " is out of range for " + type.kind(), cause);
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}

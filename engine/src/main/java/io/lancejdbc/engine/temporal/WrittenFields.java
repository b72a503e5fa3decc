package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.temporal.DatePart.Kind;
import io.lancejdbc.engine.text.WrittenTimestamp;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a text gave in a date format. One that is out of range or contradicts another
 * raises a {@link DateTimeException}.
 */
final class WrittenFields {
  private final boolean template;
  private final Map<Kind, Long> fields = new EnumMap<>(Kind.class);

  /** Takes whether the format is PostgreSQL's, whose rules for years differ from C's. */
  WrittenFields(boolean template) {
    this.template = template;
  }

  void set(Kind kind, long value) {
    Long earlier = fields.put(kind, value);
    require(isInRange(kind, value) && (earlier == null || earlier == value));
  }

  private boolean isInRange(Kind kind, long value) {
    return switch (kind) {
      case YEAR_DIGITS -> template || value <= 99;
      case CENTURY -> value >= 1;
      case QUARTER -> value >= 1 && value <= 4;
      case MONTH, HOUR_OF_12 -> value >= 1 && value <= 12;
      case ISO_WEEK, WEEK_OF_YEAR -> value >= 1 && value <= 53;
      case WEEK_FROM_SUNDAY, WEEK_FROM_MONDAY -> value <= 53;
      case WEEK_OF_MONTH -> value >= 1 && value <= 5;
      case DAY_FROM_SUNDAY_0 -> value <= 6;
      case DAY_FROM_SUNDAY_1, ISO_DAY -> value >= 1 && value <= 7;
      case DAY -> value >= 1 && value <= 31;
      case DAY_OF_YEAR -> value >= 1 && value <= 366;
      case HOUR -> value <= 23;
      case MINUTE, SECOND, OFFSET_MINUTES -> value <= 59;
      default -> true;
    };
  }

  WrittenTimestamp resolve(@Nullable ZoneId zone) {
    int nanos = get(Kind.FRACTION, 0);
    Long epoch = fields.get(Kind.EPOCH);
    if (epoch != null) {
      return new WrittenTimestamp(
          LocalDateTime.ofEpochSecond(epoch, nanos, ZoneOffset.UTC), ZoneOffset.UTC);
    }
    int sign = get(Kind.OFFSET, has(Kind.OFFSET_MINUTES) ? 1 : 0);
    return new WrittenTimestamp(
        date().atTime(time().withNano(nanos)),
        sign == 0
            ? zone
            : ZoneOffset.ofHoursMinutes(
                sign * get(Kind.OFFSET_HOURS, 0), sign * get(Kind.OFFSET_MINUTES, 0)));
  }

  private LocalTime time() {
    int hour = get(Kind.HOUR, 0);
    if (has(Kind.HOUR_OF_12)) {
      hour = get(Kind.HOUR_OF_12, 0) % 12 + 12 * get(Kind.MERIDIEM, hour / 12);
      agree(Kind.HOUR, hour);
    } else if (has(Kind.HOUR) && has(Kind.MERIDIEM)) {
      require(hour <= 12 || get(Kind.MERIDIEM, 0) == 1);
      hour = hour % 12 + 12 * get(Kind.MERIDIEM, 0);
    }
    if (!has(Kind.SECOND_OF_DAY)) {
      return LocalTime.of(hour, get(Kind.MINUTE, 0), get(Kind.SECOND, 0));
    }
    LocalTime time = LocalTime.ofSecondOfDay(get(Kind.SECOND_OF_DAY, 0));
    require(hour == time.getHour() || !(has(Kind.HOUR) || has(Kind.HOUR_OF_12)));
    agree(Kind.MINUTE, time.getMinute());
    agree(Kind.SECOND, time.getSecond());
    return time;
  }

  private LocalDate date() {
    LocalDate date;
    if (has(Kind.JULIAN_DAY)) {
      date = LocalDate.ofEpochDay((long) get(Kind.JULIAN_DAY, 0) - DateField.JULIAN_DAY_OF_1970);
    } else if (has(Kind.DAY_OF_YEAR)) {
      date = LocalDate.ofYearDay(year(), get(Kind.DAY_OF_YEAR, 1));
    } else {
      int month = get(Kind.MONTH, 3 * get(Kind.QUARTER, 1) - 2);
      date = LocalDate.of(year(), month, get(Kind.DAY, 1));
      if (!has(Kind.DAY)) {
        return byWeek(date);
      }
    }
    agree(Kind.MONTH, date.getMonthValue());
    agree(Kind.DAY, date.getDayOfMonth());
    agree(Kind.DAY_OF_YEAR, date.getDayOfYear());
    agree(Kind.QUARTER, date.get(IsoFields.QUARTER_OF_YEAR));
    return date;
  }

  private int year() {
    int written = get(Kind.YEAR, get(Kind.ISO_YEAR, shortYear()));
    return get(Kind.ERA, 0) == 1 ? 1 - written : written;
  }

  private int shortYear() {
    if (has(Kind.CENTURY)) {
      int within = Math.floorMod(get(Kind.YEAR_DIGITS, 1) - 1, 100) + 1;
      return Math.toIntExact((get(Kind.CENTURY, 1) - 1L) * 100 + within);
    }
    if (!has(Kind.YEAR_DIGITS)) {
      return template ? 0 : 1900;
    }
    int digits = get(Kind.YEAR_DIGITS, 0);
    int pivot = template ? 70 : 69;
    return digits + (digits < pivot ? 2000 : digits < 100 ? 1900 : digits < 520 ? 2000 : 1000);
  }

  private LocalDate byWeek(LocalDate start) {
    int sundayBased = get(Kind.DAY_FROM_SUNDAY_0, get(Kind.DAY_FROM_SUNDAY_1, 0) - 1);
    int isoDay = get(Kind.ISO_DAY, sundayBased == 0 ? 7 : sundayBased);
    LocalDate newYear = start.withDayOfYear(1);
    if (has(Kind.ISO_WEEK) || (has(Kind.ISO_YEAR) && !has(Kind.YEAR) && !has(Kind.MONTH))) {
      LocalDate inFirstWeek = LocalDate.of(get(Kind.ISO_YEAR, start.getYear()), 1, 4);
      LocalDate date = inFirstWeek.plusWeeks(get(Kind.ISO_WEEK, 1) - 1L);
      require(date.get(IsoFields.WEEK_BASED_YEAR) == inFirstWeek.getYear());
      return date.with(DayOfWeek.of(isoDay < 0 ? 1 : isoDay));
    }
    if (has(Kind.WEEK_FROM_MONDAY) || has(Kind.WEEK_FROM_SUNDAY)) {
      int firstDay = has(Kind.WEEK_FROM_MONDAY) ? 1 : 7;
      LocalDate week =
          newYear
              .plusDays(Math.floorMod(firstDay - newYear.getDayOfWeek().getValue(), 7))
              .plusWeeks(get(Kind.WEEK_FROM_MONDAY, get(Kind.WEEK_FROM_SUNDAY, 1)) - 1L);
      require(week.getYear() <= newYear.getYear());
      return week.plusDays(isoDay < 0 ? 0 : Math.floorMod(isoDay - firstDay, 7));
    }
    if (has(Kind.WEEK_OF_YEAR)) {
      return newYear.plusWeeks(get(Kind.WEEK_OF_YEAR, 1) - 1L);
    }
    agree(Kind.QUARTER, start.get(IsoFields.QUARTER_OF_YEAR));
    return start.withDayOfMonth(7 * get(Kind.WEEK_OF_MONTH, 1) - 6);
  }

  private void agree(Kind kind, int value) {
    require(get(kind, value) == value);
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new DateTimeException("No date and time has these fields");
    }
  }

  private boolean has(Kind kind) {
    return fields.containsKey(kind);
  }

  private int get(Kind kind, int otherwise) {
    return Math.toIntExact(fields.getOrDefault(kind, (long) otherwise));
  }
}

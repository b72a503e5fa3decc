package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.DateUnit;
import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.function.LongUnaryOperator;

/** A part of a date, time or interval that EXTRACT returns, with PostgreSQL's meaning. */
enum DateField {
  MILLENNIUM,
  CENTURY,
  DECADE,
  ERA,
  YEAR,
  ISOYEAR,
  QUARTER,
  MONTH,
  YEARWEEK,
  WEEK,
  DAY,
  DOW,
  ISODOW,
  DOY,
  JULIAN,
  HOUR,
  MINUTE,
  SECOND,
  MILLISECOND,
  MICROSECOND,
  NANOSECOND,
  EPOCH,
  TIMEZONE,
  TIMEZONE_HOUR,
  TIMEZONE_MINUTE;

  static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long SECONDS_PER_YEAR = 31_557_600;
  private static final long SECONDS_PER_MONTH = 2_592_000;
  private static final int JULIAN_SCALE = 9;

  static DateField parse(String written) {
    String name = written.strip().toUpperCase(Locale.ROOT);
    DateUnit unit = DateUnit.find(name);
    String canonical =
        switch (name) {
          case "DAYOFWEEK", "WEEKDAY" -> "DOW";
          case "DAYOFYEAR" -> "DOY";
          case "ISOWEEK" -> "WEEK";
          default -> unit == null ? name : unit.name();
        };
    for (DateField field : values()) {
      if (field.name().equals(canonical)) {
        return field;
      }
    }
    throw SqlState.INVALID_ARGUMENT.error(
        "Unknown field "
            + ValueText.excerpt(written)
            + "; use one such as 'year', 'month', 'day', 'dow', 'hour' or 'epoch'");
  }

  String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean appliesTo(DataType type) {
    return switch (this) {
      case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> type.kind() == TypeKind.TIMESTAMPTZ;
      case ERA, ISOYEAR, YEARWEEK, DOW, ISODOW, DOY, JULIAN -> Coercion.isDateOrTimestamp(type);
      default -> type.kind() != TypeKind.TIME || compareTo(HOUR) >= 0;
    };
  }

  /** Returns BIGINT, or a decimal for a field that keeps the fraction of a second or of a day. */
  DataType resultType(DataType source) {
    int digits = Magnitudes.storedDigits(source);
    int scale =
        switch (this) {
          case SECOND, EPOCH -> digits;
          case MILLISECOND -> digits - 3;
          case MICROSECOND -> digits - 6;
          case JULIAN -> source.kind() == TypeKind.DATE ? 0 : JULIAN_SCALE;
          default -> 0;
        };
    return scale <= 0
        ? DataType.BIGINT
        : DataType.decimal(this == EPOCH || this == JULIAN ? 19 : digits + 2, scale);
  }

  /** Returns the function from a stored value of the source type to one of the result type. */
  LongUnaryOperator reader(DataType source, WallClock clock) {
    if (source.kind() == TypeKind.INTERVAL_MONTHS) {
      return this::ofMonths;
    }
    if (this == EPOCH) {
      return source.kind() == TypeKind.DATE ? clock::seconds : stored -> stored;
    }
    long nanosPerResult = nanosPerResult(source);
    if (source.kind() == TypeKind.INTERVAL) {
      long perSecond = source.unitsPerSecond();
      long perDay = WallClock.SECONDS_PER_DAY * perSecond;
      return stored ->
          compareTo(HOUR) >= 0
              ? ofClock(stored % perDay * (WallClock.NANOS_PER_SECOND / perSecond), nanosPerResult)
              : this == DAY ? stored / perDay : this == WEEK ? stored / perDay / 7 : 0;
    }
    return switch (this) {
      case TIMEZONE -> clock::offset;
      case TIMEZONE_HOUR -> stored -> clock.offset(stored) / 3600;
      case TIMEZONE_MINUTE -> stored -> clock.offset(stored) / 60 % 60;
      case JULIAN ->
          source.kind() == TypeKind.DATE
              ? stored -> stored + JULIAN_DAY_OF_1970
              : stored ->
                  Math.multiplyExact(
                          clock.epochDay(stored) + JULIAN_DAY_OF_1970,
                          Numbers.powerOfTen(JULIAN_SCALE))
                      + Numbers.divideRounded(clock.nanoOfDay(stored), WallClock.SECONDS_PER_DAY);
      default ->
          compareTo(HOUR) >= 0
              ? stored -> ofClock(clock.nanoOfDay(stored), nanosPerResult)
              : stored -> ofDate(clock.date(stored));
    };
  }

  /** Reads a field of the calendar. The year before 1 is -1. */
  long ofDate(LocalDate date) {
    int year = date.getYear();
    return switch (this) {
      case MILLENNIUM -> withoutZero(Math.floorDiv(year + 999, 1000));
      case CENTURY -> withoutZero(Math.floorDiv(year + 99, 100));
      case DECADE -> Math.floorDiv(year, 10);
      case ERA -> year > 0 ? 1 : 0;
      case YEAR -> withoutZero(year);
      case ISOYEAR -> withoutZero(date.get(IsoFields.WEEK_BASED_YEAR));
      case QUARTER -> (date.getMonthValue() + 2) / 3;
      case MONTH -> date.getMonthValue();
      case YEARWEEK -> ISOYEAR.ofDate(date) * 100 + WEEK.ofDate(date);
      case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case DOW -> date.getDayOfWeek().getValue() % 7;
      case ISODOW -> date.getDayOfWeek().getValue();
      case DOY -> date.getDayOfYear();
      default -> date.getDayOfMonth();
    };
  }

  private long nanosPerResult(DataType source) {
    long unit =
        this == SECOND
            ? WallClock.NANOS_PER_SECOND
            : this == MILLISECOND ? 1_000_000 : this == MICROSECOND ? 1_000 : 1;
    return Math.min(unit, WallClock.NANOS_PER_SECOND / source.unitsPerSecond());
  }

  private long ofClock(long nanoOfDay, long nanosPerResult) {
    return switch (this) {
      case HOUR -> nanoOfDay / DateUnit.HOUR.nanos;
      case MINUTE -> nanoOfDay / DateUnit.MINUTE.nanos % 60;
      default -> nanoOfDay % DateUnit.MINUTE.nanos / nanosPerResult;
    };
  }

  private long ofMonths(long months) {
    return switch (this) {
      case MILLENNIUM -> months / DateUnit.MILLENNIUM.months;
      case CENTURY -> months / DateUnit.CENTURY.months;
      case DECADE -> months / DateUnit.DECADE.months;
      case YEAR -> months / 12;
      case QUARTER -> months % 12 / 3 + (months < 0 ? -1 : 1);
      case MONTH -> months % 12;
      case EPOCH -> months / 12 * SECONDS_PER_YEAR + months % 12 * SECONDS_PER_MONTH;
      default -> 0;
    };
  }

  private static long withoutZero(int count) {
    return count > 0 ? count : count - 1L;
  }
}

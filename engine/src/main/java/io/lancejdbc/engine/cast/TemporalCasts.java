package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.WrittenTimestamp;
import io.lancejdbc.engine.text.Zones;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Casts among dates, times, timestamps and intervals. Surplus digits of a second are rounded. */
final class TemporalCasts {
  private TemporalCasts() {}

  static @Nullable Conversion between(DataType from, DataType to, ZoneId zone) {
    if (from.kind() == to.kind()) {
      return value -> fit(value, to);
    }
    if (from.kind() == TypeKind.TIME && to.kind() == TypeKind.INTERVAL) {
      return value -> fit(Duration.ofNanos(((LocalTime) value).toNanoOfDay()), to);
    }
    if (!Coercion.isDateOrTimestamp(from)
        || to.kind() == TypeKind.INTERVAL
        || (from.kind() == TypeKind.DATE && to.kind() == TypeKind.TIME)) {
      return null;
    }
    return value -> {
      try {
        return fit(fromLocal(toLocal(value, zone), to, zone), to);
      } catch (DateTimeException e) {
        throw outOfRange(value, to, e);
      }
    };
  }

  /** Reads a value with all the digits that were written, whatever the type's precision. */
  static Object read(String text, DataType to, ZoneId zone) {
    return switch (to.kind()) {
      case TIME -> WrittenTimestamp.parseTime(text, to);
      case TIMESTAMPTZ -> WrittenTimestamp.parse(text, to).toInstant(zone);
      case INTERVAL, INTERVAL_MONTHS -> Intervals.read(text, to);
      default -> fromLocal(WrittenTimestamp.parse(text, to).local(), to, zone);
    };
  }

  /** Rounds a value to the precision of a type of its kind, and checks that it can be stored. */
  static Object fit(Object value, DataType type) {
    long step = Numbers.powerOfTen(DataType.MAX_SECOND_PRECISION - type.precision());
    Object rounded = value;
    try {
      if (value instanceof LocalTime time) {
        long nanos = time.toNanoOfDay() + roundingShift(time.get(ChronoField.NANO_OF_SECOND), step);
        rounded = LocalTime.ofNanoOfDay(nanos > LocalTime.MAX.toNanoOfDay() ? nanos - step : nanos);
      } else if (value instanceof LocalDateTime timestamp) {
        rounded =
            timestamp.plusNanos(roundingShift(timestamp.get(ChronoField.NANO_OF_SECOND), step));
      } else if (value instanceof Instant instant) {
        rounded = instant.plusNanos(roundingShift(instant.get(ChronoField.NANO_OF_SECOND), step));
      } else if (value instanceof Duration duration) {
        Duration length =
            duration.abs().plusNanos(roundingShift(duration.abs().toNanosPart(), step));
        rounded = duration.isNegative() ? length.negated() : length;
      }
    } catch (DateTimeException | ArithmeticException e) {
      throw outOfRange(value, type, e);
    }
    long stored = LongValues.unbox(type, rounded);
    if (type.kind() == TypeKind.DATE && stored != (int) stored) {
      throw outOfRange(value, type, null);
    }
    return rounded;
  }

  private static long roundingShift(int nanos, long step) {
    return (nanos + step / 2) / step * step - nanos;
  }

  private static LocalDateTime toLocal(Object value, ZoneId zone) {
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    return value instanceof Instant instant
        ? LocalDateTime.ofInstant(instant, zone)
        : (LocalDateTime) value;
  }

  private static Object fromLocal(LocalDateTime local, DataType to, ZoneId zone) {
    return switch (to.kind()) {
      case DATE -> local.toLocalDate();
      case TIME -> local.toLocalTime();
      case TIMESTAMPTZ -> Zones.instant(local, zone);
      default -> local;
    };
  }

  private static QueryException outOfRange(Object value, DataType type, @Nullable Throwable cause) {
    return SqlState.DATETIME_OVERFLOW.error(
        "Value " + value + " is out of range for " + type, cause);
  }
}

package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values as the date and time classes of {@code java.sql} and {@code java.time}. */
final class TimeConversions {
  static final Set<Class<?>> TARGETS =
      Set.of(
          Date.class,
          Time.class,
          Timestamp.class,
          java.util.Date.class,
          Calendar.class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          Instant.class,
          OffsetDateTime.class,
          ZonedDateTime.class,
          OffsetTime.class);

  private static final Pattern TIME_ALONE = Pattern.compile("\\s*\\d{1,2}:.*");
  private static final Pattern ENDS_IN_ZONE = Pattern.compile(".*:[\\d.]+\\s*[-+A-Za-z].*");

  private TimeConversions() {}

  /**
   * Returns the value as the target class, or null if its type has no such conversion.
   *
   * @param zone the connection's zone, which relates instants to local times for {@code java.time}
   * @param calendar the zone for {@code java.sql} classes; without it, the JVM's
   */
  static @Nullable Object convert(
      Object value, DataType type, Class<?> target, ZoneId zone, @Nullable Calendar calendar) {
    if (value instanceof String text && type.kind() == TypeKind.VARCHAR) {
      DataType parsed = typeOf(text);
      Object time = Objects.requireNonNull(Casts.castValue(text, type, parsed, zone));
      return convert(time, parsed, target, zone, calendar);
    }
    if (value instanceof Instant instant) {
      ZoneId shownIn = calendar == null ? zone : calendar.getTimeZone().toZoneId();
      return target == Timestamp.class || target == java.util.Date.class
          ? Timestamp.from(instant)
          : fromZoned(instant.atZone(shownIn), target, calendar);
    }
    if (value instanceof LocalTime time) {
      boolean needsNoDate =
          target == LocalTime.class || java.util.Date.class.isAssignableFrom(target);
      return needsNoDate && target != Date.class
          ? fromLocal(time.atDate(LocalDate.EPOCH), target, zone, calendar)
          : null;
    }
    if (value instanceof LocalDate date) {
      boolean needsTime =
          target == Time.class || target == LocalTime.class || target == OffsetTime.class;
      return needsTime ? null : fromLocal(date.atStartOfDay(), target, zone, calendar);
    }
    return value instanceof LocalDateTime local ? fromLocal(local, target, zone, calendar) : null;
  }

  /** Returns the type that keeps all that the text of a date or time says. */
  static DataType typeOf(String text) {
    int precision =
        Math.min(
            DataType.MAX_SECOND_PRECISION,
            Math.max(DataType.DEFAULT_SECOND_PRECISION, Casts.fractionDigits(text)));
    if (TIME_ALONE.matcher(text).matches()) {
      return DataType.time(precision);
    }
    return ENDS_IN_ZONE.matcher(text).matches()
        ? DataType.timestampTz(precision)
        : DataType.timestamp(precision);
  }

  private static Object fromLocal(
      LocalDateTime local, Class<?> target, ZoneId zone, @Nullable Calendar calendar) {
    if (target == Date.class) {
      return SqlTimes.date(local.toLocalDate(), calendar);
    }
    if (target == Time.class) {
      return SqlTimes.time(local.toLocalTime(), calendar);
    }
    if (target == Timestamp.class || target == java.util.Date.class) {
      return SqlTimes.timestamp(local, calendar);
    }
    if (target == LocalDate.class) {
      return local.toLocalDate();
    }
    if (target == LocalTime.class) {
      return local.toLocalTime();
    }
    return target == LocalDateTime.class ? local : fromZoned(local.atZone(zone), target, calendar);
  }

  private static Object fromZoned(
      ZonedDateTime zoned, Class<?> target, @Nullable Calendar calendar) {
    if (target == Instant.class) {
      return zoned.toInstant();
    }
    if (target == OffsetDateTime.class) {
      return zoned.toOffsetDateTime();
    }
    if (target == OffsetTime.class) {
      return zoned.toOffsetDateTime().toOffsetTime();
    }
    if (target == Calendar.class) {
      return GregorianCalendar.from(zoned);
    }
    return target == ZonedDateTime.class
        ? zoned
        : fromLocal(zoned.toLocalDateTime(), target, zoned.getZone(), calendar);
  }
}

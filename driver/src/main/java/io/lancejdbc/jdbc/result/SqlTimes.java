package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.error.SqlState;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Carries the fields of a date or time into and out of the {@code java.sql} classes. JDBC defines
 * those by the zone of a given calendar or else the JVM's, and they count Julian days before 1582.
 */
public final class SqlTimes {
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** Beyond this year the milliseconds of a {@code java.sql} class overflow. */
  private static final int MAX_YEAR = 292_000_000;

  private SqlTimes() {}

  static Date date(LocalDate date, @Nullable Calendar calendar) {
    return calendar == null && isOrdinary(date)
        ? Date.valueOf(date)
        : new Date(millis(date.atStartOfDay(), calendar));
  }

  static Time time(LocalTime time, @Nullable Calendar calendar) {
    long millis =
        millis(time.atDate(LocalDate.EPOCH), calendar) + time.get(ChronoField.MILLI_OF_SECOND);
    int rest = time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI;
    return rest == 0 ? new Time(millis) : new PreciseTime(millis, rest);
  }

  static Timestamp timestamp(LocalDateTime local, @Nullable Calendar calendar) {
    if (calendar == null && isOrdinary(local.toLocalDate())) {
      return Timestamp.valueOf(local);
    }
    Timestamp timestamp = new Timestamp(millis(local, calendar));
    timestamp.setNanos(local.get(ChronoField.NANO_OF_SECOND));
    return timestamp;
  }

  /** Returns the fields that a date, time or timestamp shows in the calendar's zone. */
  @SuppressWarnings("JavaUtilDate") // JDBC hands over this class.
  public static LocalDateTime local(java.util.Date value, @Nullable Calendar calendar) {
    Calendar fields = gregorian(calendar);
    fields.setTimeInMillis(value.getTime());
    int year = fields.get(Calendar.YEAR);
    int nanos =
        value instanceof Timestamp exact
            ? exact.getNanos()
            : fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI
                + (value instanceof PreciseTime time ? time.nanosOfMilli() : 0);
    // Adding the days admits the leap days that only the Julian calendar has.
    return LocalDate.of(
            fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            fields.get(Calendar.MONTH) + 1,
            1)
        .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            fields.get(Calendar.HOUR_OF_DAY),
            fields.get(Calendar.MINUTE),
            fields.get(Calendar.SECOND),
            nanos);
  }

  private static boolean isOrdinary(LocalDate date) {
    return date.getYear() > 0 && date.getYear() <= MAX_YEAR;
  }

  /** Returns the instant of the whole second. */
  private static long millis(LocalDateTime local, @Nullable Calendar calendar) {
    int year = local.getYear();
    if (Math.abs(year) > MAX_YEAR) {
      throw SqlState.DATETIME_OVERFLOW.error(
          "Year " + year + " is out of range for java.sql; read it as a java.time class");
    }
    Calendar fields = gregorian(calendar);
    fields.clear();
    fields.set(Calendar.ERA, year > 0 ? GregorianCalendar.AD : GregorianCalendar.BC);
    fields.set(
        year > 0 ? year : 1 - year,
        local.getMonthValue() - 1,
        local.getDayOfMonth(),
        local.getHour(),
        local.getMinute(),
        local.getSecond());
    return fields.getTimeInMillis();
  }

  /** Takes only the zone from the application's calendar, which may be Buddhist, or shared. */
  private static Calendar gregorian(@Nullable Calendar calendar) {
    return new GregorianCalendar(
        calendar == null ? TimeZone.getDefault() : calendar.getTimeZone(), Locale.ROOT);
  }
}

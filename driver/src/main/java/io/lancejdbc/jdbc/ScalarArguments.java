package io.lancejdbc.jdbc;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.jdbc.result.NumberConversions;
import io.lancejdbc.jdbc.result.SqlTimes;
import io.lancejdbc.session.execution.Argument;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Date;
import java.sql.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The SQL types of single Java values. Each class maps to few types, whatever its value, so that a
 * statement's plan serves many executions.
 */
final class ScalarArguments {
  private static final int NANOS_PER_MICRO = 1_000;

  private ScalarArguments() {}

  /** Returns the argument, or null if the value is of no scalar class. */
  static @Nullable Argument of(Object value) {
    if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID
        || value instanceof URL) {
      return new Argument(value.toString(), DataType.VARCHAR);
    }
    if (value instanceof Enum<?> constant) {
      return new Argument(constant.name(), DataType.VARCHAR);
    }
    if (value instanceof Boolean) {
      return new Argument(value, DataType.BOOLEAN);
    }
    if (value instanceof byte[] bytes) {
      return new Argument(bytes.clone(), DataType.VARBINARY);
    }
    if (value instanceof Number number) {
      return number(number);
    }
    if (value instanceof java.util.Date date) {
      return of(date, null);
    }
    return value instanceof Calendar calendar ? of(calendar.getTime(), calendar) : time(value);
  }

  /**
   * Returns the date, time or timestamp that a value shows in the calendar's zone, or the JVM's.
   */
  @SuppressWarnings("JavaUtilDate") // JDBC hands over this class.
  static Argument of(java.util.@Nullable Date value, @Nullable Calendar calendar) {
    if (value == null) {
      return Argument.NULL;
    }
    LocalDateTime local = SqlTimes.local(value, calendar);
    if (value instanceof Date) {
      return new Argument(local.toLocalDate(), DataType.DATE);
    }
    if (value instanceof Time) {
      return new Argument(local.toLocalTime(), DataType.time(precision(local)));
    }
    return new Argument(local, DataType.timestamp(precision(local)), value.toInstant());
  }

  private static Argument number(Number number) {
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return new Argument(number.longValue(), DataType.INTEGER);
    }
    if (number instanceof Long) {
      return new Argument(number, DataType.BIGINT);
    }
    if (number instanceof Double || number instanceof Float) {
      return new Argument(
          number.doubleValue(), number instanceof Float ? DataType.REAL : DataType.DOUBLE);
    }
    return decimal(
        number instanceof BigDecimal decimal
            ? decimal
            : NumberConversions.parse(number.toString()));
  }

  private static Argument decimal(BigDecimal given) {
    BigDecimal number =
        digits(given) > DataType.MAX_DECIMAL_PRECISION ? given.stripTrailingZeros() : given;
    long digits = digits(number);
    if (digits <= DataType.MAX_DECIMAL_PRECISION) {
      int scale = Math.max(number.scale(), 0);
      int precision =
          digits <= DataType.MAX_LONG_DECIMAL_PRECISION
              ? DataType.MAX_LONG_DECIMAL_PRECISION
              : DataType.MAX_DECIMAL_PRECISION;
      return new Argument(
          number.setScale(scale, RoundingMode.UNNECESSARY), DataType.decimal(precision, scale));
    }
    // The many digits of new BigDecimal(0.1) are exactly those of a double.
    double real = number.doubleValue();
    if (Double.isFinite(real) && new BigDecimal(real).compareTo(number) == 0) {
      return new Argument(real, DataType.DOUBLE);
    }
    throw SqlState.NUMERIC_OVERFLOW.error(
        "A decimal of "
            + digits
            + " digits exceeds the limit of "
            + DataType.MAX_DECIMAL_PRECISION
            + "; round it, or pass a double");
  }

  private static long digits(BigDecimal number) {
    return Math.max((long) number.precision() - number.scale(), 0) + Math.max(number.scale(), 0);
  }

  private static @Nullable Argument time(Object value) {
    if (value instanceof LocalDate) {
      return new Argument(value, DataType.DATE);
    }
    if (value instanceof LocalTime time) {
      return new Argument(time, DataType.time(precision(time)));
    }
    if (value instanceof LocalDateTime local) {
      return new Argument(local, DataType.timestamp(precision(local)));
    }
    if (value instanceof Instant
        || value instanceof OffsetDateTime
        || value instanceof ZonedDateTime) {
      Instant instant = Instant.from((TemporalAccessor) value);
      return new Argument(instant, DataType.timestampTz(precision(instant)));
    }
    if (value instanceof Duration duration) {
      return new Argument(duration, DataType.interval(precision(duration.toNanosPart())));
    }
    return value instanceof Period period ? period(period) : null;
  }

  @SuppressWarnings("JavaPeriodGetDays") // Months and days are told apart here.
  private static Argument period(Period period) {
    if (period.getDays() == 0) {
      return new Argument(period.normalized(), DataType.INTERVAL_MONTHS);
    }
    if (period.toTotalMonths() != 0) {
      throw SqlState.INVALID_ARGUMENT.error(
          "An interval holds months or days, but " + period + " has both; pass two parameters");
    }
    return new Argument(Duration.ofDays(period.getDays()), DataType.INTERVAL);
  }

  private static int precision(TemporalAccessor time) {
    return precision(time.get(ChronoField.NANO_OF_SECOND));
  }

  private static int precision(int nanos) {
    return nanos % NANOS_PER_MICRO == 0
        ? DataType.DEFAULT_SECOND_PRECISION
        : DataType.MAX_SECOND_PRECISION;
  }
}

package io.lancejdbc.storage.filter;

import com.google.common.collect.Range;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Types that are stored as whole numbers of some unit. Ranges exclude their upper end. */
final class IntegerScale implements Scale {
  private static final Pattern PLAIN_ZONE = Pattern.compile("[A-Za-z0-9_/+-]+");
  private static final long SECONDS_PER_DAY = 86_400;

  private final DataType type;
  private final Range<ValueKey> all;
  private final Function<BigInteger, String> spelling;

  private IntegerScale(
      DataType type, BigInteger lowest, BigInteger end, Function<BigInteger, String> spelling) {
    this.type = type;
    this.all = Range.closedOpen(new ValueKey(lowest), new ValueKey(end));
    this.spelling = spelling;
  }

  static @Nullable IntegerScale of(ArrowType stored, DataType type) {
    if (stored instanceof ArrowType.Int integer) {
      int bits = integer.getBitWidth();
      return integer.getIsSigned()
          ? signed(type, bits, IntegerScale::digits)
          : new IntegerScale(type, BigInteger.ZERO, BigInteger.TWO.pow(bits), IntegerScale::digits);
    }
    if (stored instanceof ArrowType.Bool) {
      return new IntegerScale(
          type, BigInteger.ZERO, BigInteger.TWO, n -> String.valueOf(n.signum() > 0));
    }
    if (stored instanceof ArrowType.Decimal decimal) {
      return decimal.getScale() < 0 ? null : decimal(decimal, type);
    }
    String name = temporalName(stored);
    if (name == null) {
      return null;
    }
    boolean narrow = name.equals("Date32") || name.startsWith("Time32");
    return narrow
        ? signed(type, Integer.SIZE, n -> cast(cast(digits(n), "Int32"), name))
        : signed(type, Long.SIZE, n -> cast(digits(n), name));
  }

  private static IntegerScale signed(
      DataType type, int bits, Function<BigInteger, String> spelling) {
    BigInteger end = BigInteger.TWO.pow(bits - 1);
    return new IntegerScale(type, end.negate(), end, spelling);
  }

  private static IntegerScale decimal(ArrowType.Decimal stored, DataType type) {
    BigInteger end = BigInteger.TEN.pow(stored.getPrecision());
    String name =
        "Decimal"
            + stored.getBitWidth()
            + "("
            + stored.getPrecision()
            + ", "
            + stored.getScale()
            + ")";
    return new IntegerScale(
        type,
        BigInteger.ONE.subtract(end),
        end,
        n -> cast("'" + new BigDecimal(n, stored.getScale()).toPlainString() + "'", name));
  }

  /** A TIMESTAMP literal would be cut to the column's unit and read in the column's zone. */
  private static @Nullable String temporalName(ArrowType stored) {
    if (stored instanceof ArrowType.Date date) {
      return date.getUnit() == DateUnit.DAY ? "Date32" : null;
    }
    if (stored instanceof ArrowType.Time time) {
      return "Time" + time.getBitWidth() + "(" + unit(time.getUnit()) + ")";
    }
    if (stored instanceof ArrowType.Duration duration) {
      return "Duration(" + unit(duration.getUnit()) + ")";
    }
    if (stored instanceof ArrowType.Timestamp timestamp) {
      String zone = timestamp.getTimezone();
      String prefix = "Timestamp(" + unit(timestamp.getUnit());
      if (zone == null) {
        return prefix + ", None)";
      }
      return PLAIN_ZONE.matcher(zone).matches() ? prefix + ", Some(\"" + zone + "\"))" : null;
    }
    return null;
  }

  private static String unit(TimeUnit unit) {
    return unit.name().charAt(0) + unit.name().substring(1).toLowerCase(Locale.ROOT);
  }

  static String cast(String value, String arrowType) {
    return "arrow_cast(" + value + ", '" + arrowType + "')";
  }

  /** Lance reads bare digits beyond a positive {@code long} as a double. */
  private static String digits(BigInteger number) {
    if (number.abs().bitLength() < Long.SIZE) {
      return number.toString();
    }
    return "CAST('" + number + "' AS BIGINT" + (number.signum() > 0 ? " UNSIGNED)" : ")");
  }

  @Override
  public Range<ValueKey> all() {
    return all;
  }

  @Override
  public @Nullable Range<ValueKey> equalTo(Constant constant) {
    BigDecimal amount = amount(constant);
    if (amount == null) {
      return null;
    }
    BigDecimal unit =
        switch (type.kind()) {
          case DATE -> BigDecimal.valueOf(SECONDS_PER_DAY);
          case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
              BigDecimal.ONE.divide(BigDecimal.valueOf(type.unitsPerSecond()));
          default -> BigDecimal.ONE.movePointLeft(type.scale());
        };
    return Range.closedOpen(
        new ValueKey(amount.divide(unit, 0, RoundingMode.CEILING).toBigInteger()),
        new ValueKey(amount.divide(unit, 0, RoundingMode.FLOOR).toBigInteger()).plus(1));
  }

  /** Returns a number as it is and a temporal value in seconds. */
  private @Nullable BigDecimal amount(Constant constant) {
    Object value = constant.value();
    TypeKind kind = type.kind();
    if (type.isNumeric()) {
      return value instanceof Long number
          ? BigDecimal.valueOf(number)
          : value instanceof BigDecimal number ? number : null;
    }
    boolean calendar = kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP;
    if (calendar && value instanceof LocalDate date) {
      return seconds(date.toEpochDay() * SECONDS_PER_DAY, 0);
    }
    if (calendar && value instanceof LocalDateTime time) {
      Instant instant = time.toInstant(ZoneOffset.UTC);
      return seconds(instant.getEpochSecond(), instant.getNano());
    }
    if (kind != constant.type().kind()) {
      return null;
    }
    if (value instanceof Instant instant) {
      return seconds(instant.getEpochSecond(), instant.getNano());
    }
    if (value instanceof LocalTime time) {
      return BigDecimal.valueOf(time.toNanoOfDay(), DataType.MAX_SECOND_PRECISION);
    }
    if (value instanceof Duration duration) {
      return seconds(duration.getSeconds(), duration.getNano());
    }
    return value instanceof Boolean truth ? BigDecimal.valueOf(truth ? 1 : 0) : null;
  }

  private static BigDecimal seconds(long whole, int nanos) {
    return BigDecimal.valueOf(whole).add(BigDecimal.valueOf(nanos, DataType.MAX_SECOND_PRECISION));
  }

  @Override
  public @Nullable List<ValueKey> points(Range<ValueKey> range, int max) {
    BigInteger count = range.upperEndpoint().number().subtract(range.lowerEndpoint().number());
    return count.compareTo(BigInteger.valueOf(max)) > 0
        ? null
        : IntStream.range(0, count.intValue()).mapToObj(range.lowerEndpoint()::plus).toList();
  }

  @Override
  public String literal(ValueKey key) {
    return spelling.apply(key.number());
  }

  @Override
  public String condition(String column, Range<ValueKey> range) {
    List<String> bounds = new ArrayList<>();
    if (!range.lowerEndpoint().equals(all.lowerEndpoint())) {
      bounds.add(column + " >= " + literal(range.lowerEndpoint()));
    }
    if (!range.upperEndpoint().equals(all.upperEndpoint())) {
      bounds.add(column + " <= " + literal(range.upperEndpoint().plus(-1)));
    }
    return String.join(" AND ", bounds);
  }
}

package io.lancejdbc.scan.random;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.arrow.memory.util.Float16;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The values of fields without children: their bytes in Arrow, and what those bytes mean. */
final class Leaves {
  static final String BFLOAT16 = "lance.bfloat16";
  static final String JSON = "arrow.json";

  private static final long DAY_MILLIS = 86_400_000;
  private static final List<String> WORDS =
      List.of("the ", "quick ", "ü", "fox", "\0", "日本語", "https://example.org/", "😀", "a", "ÿ");

  private Leaves() {}

  static String extension(Field field) {
    return field
        .getMetadata()
        .getOrDefault(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME, "");
  }

  /** Returns the bytes in a value, with one for a boolean and -1 where they vary. */
  static int width(ArrowType type) {
    return switch (type.getTypeID()) {
      case Utf8, LargeUtf8, Binary, LargeBinary -> -1;
      case Bool -> 1;
      default -> TypeLayout.getTypeLayout(type).getBufferLayouts().get(1).getTypeBitWidth() / 8;
    };
  }

  /** Makes a valid value of a number. The size bounds a string, and makes a decimal long. */
  static byte[] bytes(Field field, long number, int size) {
    ArrowType type = field.getType();
    if (extension(field).equals(JSON)) {
      String text = "x".repeat(Math.floorMod(number, size + 1));
      return utf8("{\"a\":[%s,null,true],\"b\":\"%s\"}".formatted(number, text));
    }
    SplittableRandom source = new SplittableRandom(number);
    return switch (type.getTypeID()) {
      case Utf8, LargeUtf8 -> utf8(text(source, source.nextInt(size + 1)));
      case Binary, LargeBinary -> noise(source, source.nextInt(size + 1));
      case FixedSizeBinary -> noise(source, width(type));
      case Decimal ->
          littleEndian(
              BigInteger.valueOf(number)
                  .pow(size > 50 ? 5 : 1)
                  .remainder(BigInteger.TEN.pow(((ArrowType.Decimal) type).getPrecision())),
              width(type));
      default -> littleEndian(BigInteger.valueOf(inRange(type, number)), width(type));
    };
  }

  /** Returns the value in the form that {@link Values} compares. */
  static Object value(Field field, byte[] bytes) {
    ArrowType type = field.getType();
    if (extension(field).equals(BFLOAT16)) {
      return (double) Float.intBitsToFloat(integer(bytes, true).intValue() << Short.SIZE);
    }
    return switch (type.getTypeID()) {
      case Utf8, LargeUtf8 -> new String(bytes, StandardCharsets.UTF_8);
      case Binary, LargeBinary, FixedSizeBinary -> ByteBuffer.wrap(bytes);
      case Int -> new BigDecimal(integer(bytes, ((ArrowType.Int) type).getIsSigned()));
      case Decimal -> new BigDecimal(integer(bytes, true), ((ArrowType.Decimal) type).getScale());
      default -> value(type, integer(bytes, true).longValue());
    };
  }

  private static Object value(ArrowType type, long number) {
    if (type instanceof ArrowType.FloatingPoint floating) {
      return switch (floating.getPrecision()) {
        case HALF -> (double) Float16.toFloat((short) number);
        case SINGLE -> (double) Float.intBitsToFloat((int) number);
        case DOUBLE -> Double.longBitsToDouble(number);
      };
    }
    if (type instanceof ArrowType.Date date) {
      return LocalDate.ofEpochDay(date.getUnit() == DateUnit.DAY ? number : number / DAY_MILLIS);
    }
    if (type instanceof ArrowType.Time time) {
      return LocalTime.MIDNIGHT.plus(number, unit(time.getUnit()));
    }
    if (type instanceof ArrowType.Timestamp timestamp) {
      Instant instant = Instant.EPOCH.plus(number, unit(timestamp.getUnit()));
      return timestamp.getTimezone() == null
          ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
          : instant;
    }
    return type instanceof ArrowType.Duration duration
        ? Duration.of(number, unit(duration.getUnit()))
        : (Object) (number != 0);
  }

  private static long inRange(ArrowType type, long number) {
    if (type instanceof ArrowType.Date date) {
      return number % 700_000 * (date.getUnit() == DateUnit.DAY ? 1 : DAY_MILLIS);
    }
    if (type instanceof ArrowType.Time time) {
      return Math.floorMod(number, perDay(time.getUnit()));
    }
    if (type instanceof ArrowType.Timestamp timestamp) {
      return number % (perDay(timestamp.getUnit()) * 100_000);
    }
    if (type instanceof ArrowType.Duration duration) {
      return number % (perDay(duration.getUnit()) * 100_000);
    }
    return type instanceof ArrowType.Bool ? number & 1 : number;
  }

  private static long perDay(TimeUnit unit) {
    return Duration.ofDays(1).toNanos() / unit(unit).getDuration().toNanos();
  }

  private static ChronoUnit unit(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> ChronoUnit.SECONDS;
      case MILLISECOND -> ChronoUnit.MILLIS;
      case MICROSECOND -> ChronoUnit.MICROS;
      case NANOSECOND -> ChronoUnit.NANOS;
    };
  }

  static byte[] littleEndian(BigInteger number, int width) {
    byte[] big = number.toByteArray();
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[i] = i < big.length ? big[big.length - 1 - i] : (byte) (number.signum() >> 1);
    }
    return bytes;
  }

  private static BigInteger integer(byte[] bytes, boolean signed) {
    byte[] big = new byte[bytes.length];
    for (int i = 0; i < big.length; i++) {
      big[i] = bytes[bytes.length - 1 - i];
    }
    return signed ? new BigInteger(big) : new BigInteger(1, big);
  }

  private static byte[] noise(SplittableRandom source, int length) {
    byte[] bytes = new byte[length];
    source.nextBytes(bytes);
    return bytes;
  }

  private static String text(SplittableRandom source, int bytes) {
    StringBuilder text = new StringBuilder();
    while (text.length() < bytes * 2 / 3) {
      if (source.nextInt(8) == 0) {
        text.appendCodePoint(source.nextInt(0x800));
      } else {
        text.append(WORDS.get(source.nextInt(WORDS.size())));
      }
    }
    return text.toString();
  }

  static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}

package io.lancejdbc.scan;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** A flat column whose values and encoding hints lead Lance to any of its encodings. */
final class RandomColumn {
  private static final List<ArrowType> TYPES =
      List.of(
          ArrowType.Bool.INSTANCE,
          new ArrowType.Int(8, true),
          new ArrowType.Int(8, false),
          new ArrowType.Int(16, true),
          new ArrowType.Int(16, false),
          new ArrowType.Int(32, true),
          new ArrowType.Int(32, false),
          new ArrowType.Int(64, true),
          new ArrowType.Int(64, true),
          new ArrowType.Int(64, false),
          new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE),
          new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE),
          new ArrowType.Decimal(18, 3, 128),
          new ArrowType.Decimal(18, 0, 256),
          new ArrowType.Date(DateUnit.DAY),
          new ArrowType.Time(TimeUnit.MILLISECOND, 32),
          new ArrowType.Time(TimeUnit.NANOSECOND, 64),
          new ArrowType.Timestamp(TimeUnit.SECOND, null),
          new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC"),
          new ArrowType.Duration(TimeUnit.MILLISECOND),
          ArrowType.Utf8.INSTANCE,
          ArrowType.Utf8.INSTANCE,
          ArrowType.Utf8.INSTANCE,
          ArrowType.LargeUtf8.INSTANCE,
          ArrowType.Binary.INSTANCE,
          ArrowType.LargeBinary.INSTANCE);

  private static final List<String> HINTS =
      List.of(
          "compression=none",
          "compression=lz4",
          "compression=zstd",
          "compression=fsst",
          "rle-threshold=0",
          "rle-threshold=1",
          "bss=on",
          "dict-divisor=1",
          "dict-size-ratio=1",
          "dict-values-compression=none",
          "dict-values-compression=zstd",
          "minichunk-size=512",
          "minichunk-size=30000",
          "structural-encoding=miniblock",
          "structural-encoding=fullzip");

  private static final List<String> WORDS =
      List.of("the ", "quick ", "ü", "fox", "\0", "日本語", "https://example.org/", "😀", "a", "ÿ");

  final Field field;
  private final Random random;

  RandomColumn(String name, Random random) {
    this.random = random;
    Map<String, String> hints = new HashMap<>();
    for (int count = random.nextInt(3); count > 0; count--) {
      String[] hint = any(HINTS).split("=", -1);
      hints.put("lance-encoding:" + hint[0], hint[1]);
    }
    field = new Field(name, new FieldType(true, any(TYPES), null, hints), null);
  }

  /** Writes values under the NULLs too, as Arrow's kernels leave them. */
  void fill(FieldVector vector, int rows) {
    IntToLongFunction numbers = numbers(rows);
    vector.setInitialCapacity(rows);
    vector.allocateNew();
    if (vector instanceof VariableWidthFieldVector strings) {
      int longest = any(List.of(1, 6, 20, 60, 240, 240, rows < 3000 ? 5000 : 30));
      for (int row = 0; row < rows; row++) {
        strings.setSafe(row, bytes(numbers.applyAsLong(row), longest));
      }
    } else {
      int width = ((BaseFixedWidthVector) vector).getTypeWidth();
      for (int row = 0; row < rows; row++) {
        put(vector.getDataBuffer(), width, row, legal(numbers.applyAsLong(row)));
      }
    }
    vector.setValueCount(rows);
    IntPredicate nulls = nulls(rows);
    for (int row = 0; row < rows; row++) {
      BitVectorHelper.setValidityBit(vector.getValidityBuffer(), row, nulls.test(row) ? 0 : 1);
    }
  }

  private IntToLongFunction numbers(int rows) {
    int shift = random.nextInt(Long.SIZE);
    boolean signed = random.nextInt(4) == 0;
    long salt = random.nextLong();
    int run = any(List.of(1, 1, 1, 2, 7, 255, 256, 700, 5000));
    int distinct = any(List.of(1, 2, 30, 300, 1024, 1500, rows, rows, rows));
    boolean widening = random.nextInt(4) == 0;
    int noisyFrom = random.nextInt(4) == 0 ? random.nextInt(rows) : rows;
    return row -> {
      long bits = mix(salt + (row < noisyFrom ? Math.floorMod(mix(row / run), distinct) : row));
      int dropped = widening ? (shift + row / 1024 * 7) % Long.SIZE : shift;
      return signed ? bits >> dropped : bits >>> dropped;
    };
  }

  private IntPredicate nulls(int rows) {
    int edge = random.nextInt(rows);
    int run = any(List.of(1, 1, 3, 300, 4096));
    int oneIn = any(List.of(2, 10, 500));
    return switch (random.nextInt(10)) {
      case 0 -> row -> true;
      case 1 -> row -> row == edge;
      case 2 -> row -> row != edge;
      case 3 -> row -> row < edge;
      case 4, 5, 6 -> row -> mix(edge + row / run) % oneIn == 0;
      default -> row -> false;
    };
  }

  private long legal(long value) {
    return switch (field.getType().getTypeID()) {
      case Decimal -> value % 1_000_000_000_000_000_000L;
      case Date -> value % 700_000;
      case Time -> Math.floorMod(value, 86_400_000);
      case Timestamp, Duration -> value % 60_000_000_000L;
      default -> value;
    };
  }

  private static void put(ArrowBuf data, int width, int row, long value) {
    if (width == 0) {
      BitVectorHelper.setValidityBit(data, row, (int) value & 1);
    }
    for (int i = 0; i < width; i++) {
      data.setByte((long) row * width + i, (int) (value >> Math.min(i * Byte.SIZE, Long.SIZE - 1)));
    }
  }

  private byte[] bytes(long value, int longest) {
    Random source = new Random(mix(value));
    int length = source.nextInt(longest + 1);
    if (field.getType() instanceof ArrowType.Binary) {
      byte[] noise = new byte[length];
      source.nextBytes(noise);
      return noise;
    }
    StringBuilder text = new StringBuilder();
    while (text.length() < length / 2) {
      if (source.nextInt(8) == 0) {
        text.appendCodePoint(source.nextInt(0x800));
      } else {
        text.append(WORDS.get(source.nextInt(WORDS.size())));
      }
    }
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static long mix(long value) {
    long bits = (value + 1) * 0x9E37_79B9_7F4A_7C15L;
    bits = (bits ^ bits >>> 31) * 0xBF58_476D_1CE4_E5B9L;
    return bits ^ bits >>> 29;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

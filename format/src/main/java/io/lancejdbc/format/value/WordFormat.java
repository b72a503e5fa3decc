package io.lancejdbc.format.value;

import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import java.io.IOException;
import java.util.Arrays;
import org.apache.arrow.memory.util.Float16;
import org.jspecify.annotations.Nullable;

/**
 * Booleans, numbers and temporal values, each of which a {@code long} or a {@code double} holds.
 */
record WordFormat(@Override DataType type, int width, Kind kind) implements FixedFormat {
  private static final long MILLIS_PER_DAY = 86_400_000L;
  private static final long SECONDS_PER_DAY = 86_400L;

  enum Kind {
    NULL,
    SIGNED,
    UNSIGNED,
    TIME,
    DATE_MILLIS,
    HALF,
    BFLOAT,
    FLOAT,
    DOUBLE
  }

  @Override
  public long bits() {
    return width;
  }

  @Override
  public long heapBytes() {
    return Long.BYTES;
  }

  @Override
  public FixedFormat ofEntries() {
    return kind == Kind.TIME ? new WordFormat(type, width, Kind.SIGNED) : this;
  }

  @Override
  public boolean fitsWord() {
    return true;
  }

  @Override
  public HeapColumn at(byte[] data, int[] starts, int count, boolean @Nullable [] nulls)
      throws IOException {
    long[] words = new long[count];
    for (int i = 0; i < count; i++) {
      words[i] = nulls != null && nulls[i] ? 0 : Bytes.word(data, starts[i], width, 0);
    }
    return fromWords(words, count, nulls);
  }

  @Override
  public HeapColumn range(byte[] data, int start, int index, int count, boolean @Nullable [] nulls)
      throws IOException {
    long[] words = new long[count];
    if (width == 1) {
      Arrays.setAll(words, i -> Bytes.word(data, start, 1, index + i));
    } else {
      Bytes.words(data, start + index * (width / Byte.SIZE), width, count, words, 0);
    }
    return fromWords(words, count, nulls);
  }

  @Override
  public HeapColumn fromWords(long[] words, int count, boolean @Nullable [] nulls)
      throws IOException {
    switch (kind) {
      case NULL -> {
        return HeapColumn.repeat(type, null, count);
      }
      case HALF, BFLOAT, FLOAT, DOUBLE -> {
        return new DoubleColumn(type, count, doubles(words, count), nulls);
      }
      case SIGNED -> extendSign(words, count);
      case DATE_MILLIS -> Arrays.setAll(words, i -> Math.floorDiv(words[i], MILLIS_PER_DAY));
      case TIME -> checkTimes(words, count, nulls);
      case UNSIGNED -> {}
    }
    return new LongColumn(type, count, words, nulls);
  }

  private void extendSign(long[] words, int count) {
    if (width < Long.SIZE) {
      long sign = 1L << (width - 1);
      for (int i = 0; i < count; i++) {
        words[i] = (words[i] ^ sign) - sign;
      }
    }
  }

  private void checkTimes(long[] words, int count, boolean @Nullable [] nulls) throws IOException {
    long day = SECONDS_PER_DAY * type.unitsPerSecond();
    for (int i = 0; i < count; i++) {
      Expect.that(
          (words[i] >= 0 && words[i] <= day) || (nulls != null && nulls[i]),
          "a time lies outside the day");
    }
  }

  private double[] doubles(long[] words, int count) {
    double[] values = new double[count];
    if (kind == Kind.DOUBLE) {
      for (int i = 0; i < count; i++) {
        values[i] = Double.longBitsToDouble(words[i]);
      }
    } else if (kind == Kind.FLOAT) {
      for (int i = 0; i < count; i++) {
        values[i] = Float.intBitsToFloat((int) words[i]);
      }
    } else {
      Arrays.setAll(values, i -> narrowFloat((char) words[i]));
    }
    return values;
  }

  private float narrowFloat(char bits) {
    return kind == Kind.HALF
        ? Float16.toFloat((short) bits)
        : Float.intBitsToFloat(bits << Short.SIZE);
  }

  /** Returns consecutive floating-point numbers as one vector. */
  VectorValue vector(byte[] data, int start, int count) {
    if (kind == Kind.DOUBLE) {
      double[] values = new double[count];
      Bytes.view(data, start, count * Double.BYTES).asDoubleBuffer().get(values);
      return VectorValue.of(values);
    }
    float[] values = new float[count];
    readFloats(data, start, values);
    return VectorValue.of(values);
  }

  void readFloats(byte[] data, int start, float[] values) {
    if (kind == Kind.FLOAT) {
      Bytes.view(data, start, values.length * Float.BYTES).asFloatBuffer().get(values);
    } else {
      for (int i = 0; i < values.length; i++) {
        values[i] = narrowFloat(Bytes.getChar(data, start + i * Short.BYTES));
      }
    }
  }
}

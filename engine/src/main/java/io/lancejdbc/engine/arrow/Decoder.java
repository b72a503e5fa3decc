package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads one Arrow vector as values of a SQL type. Every read goes through Arrow's checks, so one
 * that comes after the vector's release fails and touches no freed memory.
 */
abstract class Decoder {
  final DataType type;
  private final @Nullable ArrowBuf validity;

  Decoder(FieldVector vector, DataType type) {
    this(type, vector.getNullCount() == 0 ? null : vector.getValidityBuffer());
  }

  Decoder(DataType type, @Nullable ArrowBuf validity) {
    this.type = type;
    this.validity = validity;
  }

  boolean isNull(int index) {
    return validity != null && !bit(validity, index);
  }

  /** Returns the boxed value at a position that is not NULL. */
  abstract Object value(int index);

  final @Nullable Object get(int index) {
    return isNull(index) ? null : value(index);
  }

  long getLong(int index) {
    return LongValues.unbox(type, value(index));
  }

  double getDouble(int index) {
    return (Double) value(index);
  }

  /** Copies consecutive values. */
  HeapColumn range(int start, int count) {
    ColumnBuilder builder = ColumnBuilder.of(type, count);
    for (int i = 0; i < count; i++) {
      builder.appendValue(get(start + i));
    }
    return builder.build();
  }

  /** Copies the values at positions that count from {@code start}; -1 gives NULL. */
  HeapColumn gather(int start, int[] rows, int count) {
    ColumnBuilder builder = ColumnBuilder.of(type, count);
    for (int i = 0; i < count; i++) {
      builder.appendValue(rows[i] < 0 ? null : get(start + rows[i]));
    }
    return builder.build();
  }

  final boolean hasNulls() {
    return validity != null;
  }

  final boolean @Nullable [] rangeNulls(int start, int count) {
    if (validity == null) {
      return null;
    }
    ByteBuffer bits = view(validity, start >> 3, ((start & 7) + count + 7L) >> 3);
    boolean[] nulls = new boolean[count];
    boolean any = false;
    for (int i = 0, bit = start & 7; i < count; i++, bit++) {
      nulls[i] = (bits.get(bit >> 3) >> (bit & 7) & 1) == 0;
      any |= nulls[i];
    }
    return any ? nulls : null;
  }

  final boolean @Nullable [] gatherNulls(int start, int[] rows, int count) {
    boolean[] nulls = null;
    for (int i = 0; i < count; i++) {
      if (rows[i] < 0 || isNull(start + rows[i])) {
        nulls = nulls == null ? new boolean[count] : nulls;
        nulls[i] = true;
      }
    }
    return nulls;
  }

  static boolean bit(ArrowBuf bits, int index) {
    return (bits.getByte(index >> 3) >> (index & 7) & 1) != 0;
  }

  /** Returns a range of a buffer, bounds-checked once. It must not outlive the calling method. */
  static ByteBuffer view(ArrowBuf buffer, long offset, long length) {
    return buffer.nioBuffer(offset, arrayLength(length)).order(ByteOrder.nativeOrder());
  }

  /** Returns the values of one width from a position to the end of a buffer. */
  static ByteBuffer tail(ArrowBuf buffer, int start, int width) {
    long offset = (long) start * width;
    return view(buffer, offset, Math.min(buffer.capacity() - offset, Integer.MAX_VALUE - 8));
  }

  static int arrayLength(long length) {
    if (length > Integer.MAX_VALUE - 8) {
      throw SqlState.MEMORY_LIMIT.error("One batch of a stored column exceeds 2 GB");
    }
    return (int) length;
  }
}

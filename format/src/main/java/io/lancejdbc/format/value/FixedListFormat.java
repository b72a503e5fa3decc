package io.lancejdbc.format.value;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.PackedColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.MalformedFileException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Vectors, and other lists of one size whose elements have one width. */
public record FixedListFormat(@Override DataType type, int size, FixedFormat element)
    implements FixedFormat {
  private static final int MAX_PACKED_FLOATS = 64;

  @Override
  public long bits() {
    return LongMath.saturatedMultiply(size, element.bits());
  }

  @Override
  public long heapBytes() {
    long each =
        type.kind() == TypeKind.VECTOR
            ? Math.max(Float.BYTES, element.bits() / Byte.SIZE)
            : Boxed.VALUE_BYTES + element.heapBytes();
    return Math.min(Integer.MAX_VALUE, 2 * Boxed.VALUE_BYTES + size * each);
  }

  @Override
  public boolean fitsWord() {
    return false;
  }

  @Override
  public HeapColumn fromWords(long[] words, int count, boolean @Nullable [] nulls)
      throws MalformedFileException {
    throw new MalformedFileException("a list is stored as a number");
  }

  @Override
  public Column at(byte[] data, int[] starts, int count, boolean @Nullable [] nulls)
      throws IOException {
    if (isKeptPacked() && element instanceof WordFormat numbers) {
      int width = (int) (bits() / Byte.SIZE);
      return PackedColumn.gather(
          type,
          count,
          nulls,
          data,
          starts,
          width,
          (own, start) -> numbers.vector(own, start, size));
    }
    return Boxed.column(type, count, nulls, i -> list(data, starts[i], 0, null));
  }

  /** Tells whether these are vectors whose elements a {@code float} holds. */
  public boolean holdsFloats() {
    return type.kind() == TypeKind.VECTOR
        && element instanceof WordFormat
        && element.bits() <= Float.SIZE;
  }

  /** Copies such a vector from a position. */
  public void readFloats(byte[] data, int start, float[] target) {
    ((WordFormat) element).readFloats(data, start, target);
  }

  /** A long vector of floats is boxed by one copy, so keeping it packed would only add another. */
  private boolean isKeptPacked() {
    return type.kind() == TypeKind.VECTOR
        && (element.bits() != Float.SIZE || size <= MAX_PACKED_FLOATS);
  }

  @Override
  public Column range(byte[] data, int start, int index, int count, boolean @Nullable [] nulls)
      throws IOException {
    return bits() % Byte.SIZE == 0
        ? FixedFormat.super.range(data, start, index, count, nulls)
        : Boxed.column(type, count, nulls, i -> list(data, start, index + i, null));
  }

  /**
   * Returns the list at an index among those that begin at a position.
   *
   * @param nulls flags its elements that are NULL
   */
  public Object list(byte[] data, int start, int index, boolean @Nullable [] nulls)
      throws IOException {
    if (nulls == null && type.kind() == TypeKind.VECTOR && element instanceof WordFormat numbers) {
      return numbers.vector(data, start + index * (int) (bits() / Byte.SIZE), size);
    }
    return Boxed.list(element.range(data, start, index * size, size, nulls), 0, size);
  }
}

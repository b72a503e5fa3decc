package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings and binary values as ranges of one array. Ranges may overlap or leave gaps, so selecting
 * rows and cutting substrings copy no bytes. The range at a NULL is within the array.
 */
public final class BytesColumn extends HeapColumn {
  private final byte[] data;
  private final int[] starts;
  private final int[] lengths;

  public BytesColumn(
      DataType type,
      int size,
      byte[] data,
      int[] starts,
      int[] lengths,
      boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.data = data;
    this.starts = starts;
    this.lengths = lengths;
  }

  public byte[] data() {
    return data;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  public String getString(int row) {
    return new String(data, starts[row], lengths[row], StandardCharsets.UTF_8);
  }

  public byte[] getBytes(int row) {
    return Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
  }

  /** Compares two values that are not NULL by unsigned bytes, which is also code point order. */
  public int compare(int row, BytesColumn other, int otherRow) {
    int start = starts[row];
    int otherStart = other.starts[otherRow];
    return Arrays.compareUnsigned(
        data,
        start,
        start + lengths[row],
        other.data,
        otherStart,
        otherStart + other.lengths[otherRow]);
  }

  @Override
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    }
    TypeKind kind = type().kind();
    return kind == TypeKind.VARBINARY || kind == TypeKind.UUID ? getBytes(row) : getString(row);
  }

  @Override
  public BytesColumn take(int[] rows, int count) {
    int[] takenStarts = new int[count];
    int[] takenLengths = new int[count];
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (row >= 0) {
        takenStarts[i] = starts[row];
        takenLengths[i] = lengths[row];
      }
    }
    return new BytesColumn(type(), count, data, takenStarts, takenLengths, takeNulls(rows, count));
  }

  @Override
  public long estimatedBytes() {
    long bytes = (2L * Integer.BYTES + 1) * size();
    for (int row = 0; row < size(); row++) {
      bytes += lengths[row];
    }
    return bytes;
  }
}

package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import java.util.Objects;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of an Arrow vector, read in place for as long as the vector holds them. */
public final class ArrowColumn implements Column {
  /** Taking more than one row in this many is faster from a bulk copy of strings. */
  private static final int BULK_RATIO = 4;

  private final Decoder decoder;
  private final FieldVector vector;
  private final int start;
  private final int size;
  private @Nullable HeapColumn decoded;

  private ArrowColumn(Decoder decoder, FieldVector vector, int start, int size) {
    this.vector = vector;
    this.decoder = decoder;
    this.start = start;
    this.size = size;
  }

  /** Views a vector as the type that {@link ArrowTypes#of} gives its field. */
  public static ArrowColumn of(FieldVector vector, DataType type, DictionaryProvider dictionaries) {
    return new ArrowColumn(
        Decoders.of(vector, type, dictionaries), vector, 0, vector.getValueCount());
  }

  /** Views some of these rows. */
  public ArrowColumn window(int first, int count) {
    Objects.checkFromIndexSize(first, count, size);
    return new ArrowColumn(decoder, vector, start + first, count);
  }

  /** Copies these rows as they are into a vector, and returns false if it is laid out otherwise. */
  boolean copyTo(FieldVector target) {
    if (!VectorRange.fits(vector.getField(), target.getField())) {
      return false;
    }
    VectorRange.copy(vector, VectorRange.Shift.NONE, start, size, target);
    return true;
  }

  @Override
  public DataType type() {
    return decoder.type;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isNull(int row) {
    return decoder.isNull(start + row);
  }

  @Override
  public @Nullable Object get(int row) {
    return decoded == null ? decoder.get(start + row) : decoded.get(row);
  }

  @Override
  public long getLong(int row) {
    return decoder.getLong(start + row);
  }

  @Override
  public double getDouble(int row) {
    return decoder.getDouble(start + row);
  }

  @Override
  public HeapColumn decode() {
    if (decoded == null) {
      decoded = decoder.range(start, size);
    }
    return decoded;
  }

  @Override
  public HeapColumn take(int[] rows, int count) {
    boolean bulk = decoder instanceof BytesDecoder && count > size / BULK_RATIO;
    return decoded != null || bulk
        ? decode().take(rows, count)
        : decoder.gather(start, rows, count);
  }
}

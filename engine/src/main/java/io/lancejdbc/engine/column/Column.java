package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The immutable values of one type for the rows of a batch. The four {@link HeapColumn} forms stay
 * valid. Any other column is a view that is valid only until its operator is asked for the next
 * batch.
 */
public interface Column {
  DataType type();

  int size();

  boolean isNull(int row);

  /** Returns false only if no row is NULL, without decoding any. */
  default boolean mayHaveNulls() {
    return true;
  }

  /** Returns the value boxed as {@link TypeKind} describes. */
  @Nullable Object get(int row);

  /** Returns the values in the form that operators compute on and may keep. */
  HeapColumn decode();

  /**
   * Returns the decoded values, or a {@link NestedColumn} or {@link PackedColumn} that spares
   * boxing them.
   */
  default Column load() {
    return decode();
  }

  /**
   * Returns the rows at the first {@code count} positions, which may repeat. A position of -1 gives
   * NULL. The result may keep the array, so the caller must not change it afterwards.
   */
  Column take(int[] rows, int count);

  /**
   * Passes on stored vectors of floats without boxing them, numbered as {@link #take} would.
   *
   * @param rows null for all
   * @return false, having passed on none, if the column has no such way
   */
  default boolean lendVectors(int @Nullable [] rows, int count, VectorSink sink) {
    return false;
  }

  /** Tells whether none of the positions for {@link #take} is -1. */
  static boolean allExist(int[] rows, int count) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= rows[i];
    }
    return signs >= 0;
  }

  /** Returns a value of {@code LONG} storage that is not NULL, without boxing it. */
  default long getLong(int row) {
    return longs().values()[row];
  }

  /** Returns a value of {@code DOUBLE} storage that is not NULL, without boxing it. */
  default double getDouble(int row) {
    return doubles().values()[row];
  }

  default LongColumn longs() {
    return (LongColumn) decode();
  }

  default DoubleColumn doubles() {
    return (DoubleColumn) decode();
  }

  default BytesColumn bytes() {
    return (BytesColumn) decode();
  }
}

package io.lancejdbc.format.file;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.VectorSink;
import java.io.IOException;

/** Reads one field of a fragment as its SQL type, for one thread. */
public interface FieldReader {
  /** Returns the row before which a read from a row must end, such as the end of its page. */
  int readableEnd(int row) throws IOException;

  /** Returns about how much heap a decoded row near this one takes. */
  long rowBytes(int row) throws IOException;

  /** Tells whether some rows take more heap than this, where {@link #rowBytes} may be far off. */
  default boolean exceeds(Rows rows, long bytes) throws IOException {
    return false;
  }

  /** Returns how many bytes of its files the field takes. */
  long storedBytes();

  /** Returns false only if no row up to {@link #readableEnd} is NULL. */
  boolean mayHaveNulls(int row) throws IOException;

  /** Returns how many rows near this one are decoded in bulk in the time that picking one takes. */
  int pickCost(int row) throws IOException;

  /**
   * Tells its files what it {@linkplain FileInput#want wants} for some rows, of any number of
   * pages, as far as that is known from the bytes at hand. It is asked again after each fetch.
   */
  void plan(Rows rows) throws IOException;

  /**
   * Returns at least one row, as {@link Column#load} does. They end by the {@link #readableEnd} of
   * the first.
   */
  Column read(Rows rows) throws IOException;

  /** Passes on such rows as {@link Column#lendVectors} does, or returns false if it cannot. */
  default boolean lendVectors(Rows rows, VectorSink sink) throws IOException {
    return false;
  }
}

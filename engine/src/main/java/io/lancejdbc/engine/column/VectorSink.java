package io.lancejdbc.engine.column;

/** Takes a column's vectors one by one, in an array that is overwritten with the next. */
@FunctionalInterface
public interface VectorSink {
  /** Takes a vector that is not NULL, and whose elements are not. */
  void accept(int row, float[] vector);
}

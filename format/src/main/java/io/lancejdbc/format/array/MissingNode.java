package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;

/** A part of a field that no file holds, and that is NULL in every row. */
record MissingNode(DataType type) implements Node {
  @Override
  public long readableEnd(long row) {
    return Long.MAX_VALUE;
  }

  @Override
  public long rowBytes(long row) {
    return Long.BYTES;
  }

  @Override
  public double heapBytes(Runs rows) {
    return (double) rows.count() * Long.BYTES;
  }

  @Override
  public long storedBytes() {
    return 0;
  }

  @Override
  public boolean mayHaveNulls(long row) {
    return true;
  }

  @Override
  public void plan(Runs rows) {}

  @Override
  public HeapColumn read(Runs rows) {
    return HeapColumn.repeat(type, null, (int) rows.count());
  }
}

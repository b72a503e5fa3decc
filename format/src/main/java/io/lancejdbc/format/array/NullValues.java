package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/** Values that are all NULL, and take no bytes. */
record NullValues(DataType type) implements Values {
  @Override
  public long valueBytes() {
    return Long.BYTES;
  }

  @Override
  public boolean mayHaveNulls() {
    return true;
  }

  @Override
  public void plan(Runs values) {}

  @Override
  public HeapColumn read(Runs values, boolean @Nullable [] nulls) {
    return HeapColumn.repeat(type, null, (int) values.count());
  }
}

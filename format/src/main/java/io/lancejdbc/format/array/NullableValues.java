package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Values beside a bitmap of those that are not NULL. */
record NullableValues(Words.Packed validity, Values inner) implements Values {
  @Override
  public long valueBytes() {
    return inner.valueBytes();
  }

  @Override
  public boolean mayHaveNulls() {
    return true;
  }

  @Override
  public void plan(Runs values) throws IOException {
    validity.plan(values);
    inner.plan(values);
  }

  @Override
  public Column read(Runs values, boolean @Nullable [] nulls) throws IOException {
    boolean[] own = validity.clearBits(values);
    for (int i = 0; own != null && nulls != null && i < own.length; i++) {
      own[i] |= nulls[i];
    }
    return inner.read(values, own == null ? nulls : own);
  }
}

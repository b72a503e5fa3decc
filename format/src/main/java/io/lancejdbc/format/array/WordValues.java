package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Booleans, packed integers and the codes of a dictionary. */
record WordValues(Words words, Maker maker) implements Values {
  /** Makes a column of words, and takes over their array. */
  interface Maker {
    HeapColumn of(long[] words, int count, boolean @Nullable [] nulls) throws IOException;
  }

  @Override
  public long valueBytes() {
    return Long.BYTES;
  }

  @Override
  public boolean mayHaveNulls() {
    return false;
  }

  @Override
  public void plan(Runs values) throws IOException {
    words.plan(values);
  }

  @Override
  public HeapColumn read(Runs values, boolean @Nullable [] nulls) throws IOException {
    long[] out = new long[(int) values.count()];
    OutOfLine.run(() -> words.read(values, out));
    return maker.of(out, out.length, nulls);
  }
}

package io.lancejdbc.format.value;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Values that all have one width. Their columns share no memory with the bytes they came from. */
public sealed interface FixedFormat extends ValueFormat
    permits WordFormat, DecimalFormat, FixedBinaryFormat, FixedListFormat {
  long bits();

  /** Decodes values that each begin at a byte of their own. */
  Column at(byte[] data, int[] starts, int count, boolean @Nullable [] nulls) throws IOException;

  /** Decodes consecutive values, from the one at an index among those that begin at a position. */
  default Column range(byte[] data, int start, int index, int count, boolean @Nullable [] nulls)
      throws IOException {
    int width = (int) (bits() / Byte.SIZE);
    int[] starts = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = start + (index + i) * width;
    }
    return at(data, starts, count, nulls);
  }

  /** Returns the format of a dictionary's entries, which include whatever lay under the NULLs. */
  default FixedFormat ofEntries() {
    return this;
  }

  /** Tells whether {@link Bytes#word} gives all that matters of a value. */
  boolean fitsWord();

  /** Makes a column of values that {@link #fitsWord}, and takes over their array. */
  HeapColumn fromWords(long[] words, int count, boolean @Nullable [] nulls) throws IOException;
}

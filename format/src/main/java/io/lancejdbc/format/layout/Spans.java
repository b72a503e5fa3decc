package io.lancejdbc.format.layout;

import org.jspecify.annotations.Nullable;

/**
 * The bytes of each of some values. Those of a NULL may be absent.
 *
 * @param lengths not read for values of one width
 */
record Spans(byte[] data, int[] starts, int[] lengths, int count, boolean @Nullable [] nulls) {
  boolean isNull(int index) {
    return nulls != null && nulls[index];
  }
}

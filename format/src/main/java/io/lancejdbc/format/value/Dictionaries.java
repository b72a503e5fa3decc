package io.lancejdbc.format.value;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.Expect;
import org.jspecify.annotations.Nullable;

/** Replaces codes by the entries of a dictionary. */
public final class Dictionaries {
  private Dictionaries() {}

  /** Takes over the array of codes, in which the code at a NULL is arbitrary. */
  public static HeapColumn lookUp(
      HeapColumn entries, long[] codes, int count, boolean @Nullable [] nulls)
      throws MalformedFileException {
    for (int i = 0; nulls != null && i < count; i++) {
      codes[i] = nulls[i] ? 0 : codes[i];
    }
    long last = entries.size() - 1L;
    long signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= codes[i] | (last - codes[i]);
    }
    if (signs >= 0 && !entries.mayHaveNulls()) {
      if (entries instanceof BytesColumn strings) {
        return strings(strings, codes, count, nulls);
      }
      if (entries instanceof LongColumn numbers) {
        long[] values = numbers.values();
        for (int i = 0; i < count; i++) {
          codes[i] = values[(int) codes[i]];
        }
        return new LongColumn(entries.type(), count, codes, nulls);
      }
    }
    int[] positions = new int[count];
    for (int i = 0; i < count; i++) {
      boolean absent = nulls != null && nulls[i];
      Expect.that(
          absent || (codes[i] >= 0 && codes[i] <= last), "a code lies outside its dictionary");
      positions[i] = absent ? -1 : (int) codes[i];
    }
    return entries.take(positions, count);
  }

  private static BytesColumn strings(
      BytesColumn entries, long[] codes, int count, boolean @Nullable [] nulls) {
    int[] entryStarts = entries.starts();
    int[] entryLengths = entries.lengths();
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      int code = (int) codes[i];
      starts[i] = entryStarts[code];
      lengths[i] = entryLengths[code];
    }
    return new BytesColumn(entries.type(), count, entries.data(), starts, lengths, nulls);
  }
}

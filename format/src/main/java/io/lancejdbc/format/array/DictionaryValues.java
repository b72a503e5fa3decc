package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.file.MetadataCache;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.value.Dictionaries;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Codes into the entries of a page. Those of a column that is declared as a dictionary count from
 * 0. Where the writer chose a dictionary for strings, they count from 1, and 0 is NULL.
 */
final class DictionaryValues implements Values {
  /** The entries that are used may be this much longer than the average one. */
  private static final int SKEW = 16;

  private final Values codes;
  private final Values stored;
  private final int size;
  private final boolean fromOne;
  private final ReadContext context;
  private final Key key;
  private @Nullable Entries entries;

  private record Key(StoredPage page, ValueFormat format) {}

  private record Entries(HeapColumn column) implements MetadataCache.Weighted {
    @Override
    public long bytes() {
      return column.estimatedBytes();
    }
  }

  DictionaryValues(
      Values codes, Values stored, int size, boolean fromOne, ValueFormat format, Page page) {
    this.codes = codes;
    this.stored = stored;
    this.size = size;
    this.fromOne = fromOne;
    context = page.context();
    key = new Key(page.stored(), format);
  }

  @Override
  public long valueBytes() {
    long fixed = key.format().heapBytes();
    return fixed + Math.max(0, stored.valueBytes() - fixed) * Math.min(size, SKEW);
  }

  @Override
  public boolean mayHaveNulls() {
    return true;
  }

  @Override
  public void plan(Runs values) throws IOException {
    codes.plan(values);
    entries = entries == null ? MetadataCache.find(key, Entries.class) : entries;
    if (entries == null) {
      stored.plan(Runs.range(0, size));
    }
  }

  @Override
  public HeapColumn read(Runs values, boolean @Nullable [] nulls) throws IOException {
    if (entries == null) {
      entries = MetadataCache.get(key, Entries.class, this::readEntries);
    }
    HeapColumn known = entries.column();
    HeapColumn read = codes.read(values, nulls).decode();
    long[] words = read.longs().values();
    int count = read.size();
    boolean[] absent = fromOne ? lower(words, count, read.nulls()) : read.nulls();
    return OutOfLine.get(() -> Dictionaries.lookUp(known, words, count, absent));
  }

  private Entries readEntries() throws IOException {
    int count = context.allow(size, (int) Math.min(Integer.MAX_VALUE, key.format().heapBytes()));
    return new Entries(stored.read(Runs.range(0, count), null).decode());
  }

  /** Makes the codes count from 0, and returns the flags of the NULLs. */
  private static boolean @Nullable [] lower(long[] words, int count, boolean @Nullable [] nulls) {
    long signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= --words[i];
    }
    if (signs >= 0) {
      return nulls;
    }
    boolean[] flags = nulls == null ? new boolean[count] : nulls;
    for (int i = 0; i < count; i++) {
      flags[i] |= words[i] == -1;
    }
    return flags;
  }
}

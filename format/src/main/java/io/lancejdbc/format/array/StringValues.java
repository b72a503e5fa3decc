package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.codec.FsstTable;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.value.BytesFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Strings and binary values, as their offsets and their bytes. */
final class StringValues implements Values {
  /** Fetching this much takes less time than a second round of requests. */
  static final long FREE_BYTES = 256 << 10;

  private final BytesFormat format;
  private final ReadContext context;
  private final long count;
  private final Offsets offsets;
  private final PageBuffer content;
  private final @Nullable FsstTable symbols;

  StringValues(
      ArrayEncoding.Binary binary,
      @Nullable FsstTable symbols,
      BytesFormat format,
      long count,
      Page page)
      throws IOException {
    this.format = format;
    this.context = page.context();
    this.count = count;
    this.symbols = symbols;
    content = page.buffer(Encodings.flat(binary.getContent(), Byte.SIZE, "the bytes of strings"));
    // A dictionary without entries has no mark.
    long mark = count == 0 ? 1 : binary.getNullMark();
    long size = content.isCompressed() ? Integer.MAX_VALUE : content.storedBytes();
    offsets = new Offsets(binary.getEnds(), mark, Math.min(mark - 1, size), page);
  }

  @Override
  public long valueBytes() {
    long bytes = offsets.limit() * (symbols == null ? 1 : FsstTable.USUAL_GROWTH);
    return format.heapBytes() + bytes / Math.max(1, count);
  }

  @Override
  public boolean mayHaveNulls() {
    return true;
  }

  @Override
  public void plan(Runs values) throws IOException {
    boolean known = offsets.plan(values);
    if (content.isCompressed()
        || values.count() == count
        || (count - values.count()) * (double) content.storedBytes() / count <= FREE_BYTES) {
      content.planAll();
    } else if (known) {
      content.plan(offsets.items(values));
    }
  }

  @Override
  public HeapColumn read(Runs values, boolean @Nullable [] nulls) throws IOException {
    Offsets.Extents extents = OutOfLine.get(() -> offsets.read(values, nulls));
    byte[] data = symbols == null ? content.read(extents.items) : expand(symbols, extents);
    return format.column(
        data, extents.starts, extents.lengths, extents.starts.length, extents.nulls);
  }

  private byte[] expand(FsstTable table, Offsets.Extents extents) throws IOException {
    byte[] codes = content.borrow(extents.items);
    byte[] text = new byte[context.allow(table.maxSize(codes, 0, (int) extents.items.count()), 1)];
    int[] starts = extents.starts;
    int[] lengths = extents.lengths;
    for (int i = 0, used = 0; i < starts.length; used += lengths[i++]) {
      lengths[i] = table.expand(codes, starts[i], lengths[i], text, used);
      starts[i] = used;
    }
    return text;
  }
}

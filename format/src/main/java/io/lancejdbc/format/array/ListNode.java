package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lists, as a column of offsets and a field of items whose pages end elsewhere. The first writers
 * stored strings so too, as lists of bytes.
 */
final class ListNode implements Node {
  private final DataType type;
  private final @Nullable BytesFormat strings;
  private final ReadContext context;
  private final Pages<Offsets> pages;

  /** For each page of offsets, and for their end, the number of items before. */
  private final long[] firstItems;

  private final Node items;

  /** Makes the field of the items, once their number is known. */
  interface Items {
    Node of(long count) throws IOException;
  }

  ListNode(
      DataType type,
      @Nullable BytesFormat strings,
      FragmentFiles.Located located,
      long count,
      FragmentFiles files,
      Items items)
      throws IOException {
    this.type = type;
    this.strings = strings;
    context = located.input().context();
    pages = new Pages<>(located, count, files, ListNode::offsets);
    firstItems = new long[located.column().pages().size() + 1];
    for (int i = 1; i < firstItems.length; i++) {
      firstItems[i] = firstItems[i - 1] + pages.decoder(i - 1).limit();
      Expect.that(firstItems[i] >= 0, "lists have too many items");
    }
    this.items = items.of(firstItems[firstItems.length - 1]);
  }

  private static Offsets offsets(Page page) throws IOException {
    ArrayEncoding encoding = page.encoding();
    if (!encoding.hasList()) {
      throw Encodings.misplaced(encoding, "lists");
    }
    ArrayEncoding.Lists lists = encoding.getList();
    return new Offsets(lists.getEnds(), lists.getNullMark(), lists.getItems(), page);
  }

  @Override
  public long readableEnd(long row) {
    return pages.endOf(row);
  }

  @Override
  public long rowBytes(long row) throws IOException {
    int index = pages.indexOf(row);
    double length = (double) (firstItems[index + 1] - firstItems[index]) / pages.rows(index);
    long each = length == 0 ? 0 : items.rowBytes(firstItems[index]);
    return (long) (2 * Boxed.VALUE_BYTES + length * Boxed.VALUE_BYTES + length * each);
  }

  @Override
  public double heapBytes(Runs rows) throws IOException {
    double bytes = 2.0 * Boxed.VALUE_BYTES * rows.count();
    for (Pages.Part<Offsets> part : pages.parts(rows)) {
      Runs own = part.decoder().items(part.runs()).plus(firstItems[part.index()]);
      bytes += (double) Boxed.VALUE_BYTES * own.count() + items.heapBytes(own);
    }
    return bytes;
  }

  @Override
  public long storedBytes() {
    return pages.storedBytes() + items.storedBytes();
  }

  @Override
  public boolean mayHaveNulls(long row) {
    return true;
  }

  @Override
  public void plan(Runs rows) throws IOException {
    for (Pages.Part<Offsets> part : pages.parts(rows)) {
      int index = part.index();
      boolean known = part.decoder().plan(part.runs());
      if (part.runs().count() == pages.rows(index)
          || items.storedBytes() <= StringValues.FREE_BYTES) {
        items.plan(Runs.range(firstItems[index], firstItems[index + 1]));
      } else if (known) {
        items.plan(part.decoder().items(part.runs()).plus(firstItems[index]));
      }
    }
  }

  @Override
  public Column read(Runs rows) throws IOException {
    return pages.read(rows, type, this::read);
  }

  private Column read(Pages.Part<Offsets> part) throws IOException {
    Offsets.Extents extents = part.decoder().read(part.runs(), null);
    int count = extents.starts.length;
    int total = context.allow(extents.items.count(), Long.BYTES);
    Column elements = items.read(extents.items.plus(firstItems[part.index()]));
    if (strings != null) {
      long[] words = elements.decode().longs().values();
      byte[] data = new byte[total];
      for (int i = 0; i < total; i++) {
        data[i] = (byte) words[i];
      }
      return strings.column(data, extents.starts, extents.lengths, count, extents.nulls);
    }
    int[] offsets = Arrays.copyOf(extents.starts, count + 1);
    offsets[count] = total;
    return NestedColumn.lists(type, count, extents.nulls, offsets, elements);
  }
}

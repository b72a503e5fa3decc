package io.lancejdbc.format.file;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.DataFiles.ColumnEntry;
import io.lancejdbc.format.proto.DataFiles.EncodingEntry;
import io.lancejdbc.format.proto.DataFiles.PageEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The pages of one column of a data file. All their buffers lie within the file. */
public final class StoredColumn implements MetadataCache.Weighted {
  private static final int PAGE_BYTES = 400;

  private final List<StoredPage> pages = new ArrayList<>();
  private final int[] firstRows;
  private final long rows;
  private final EncodingEntry encoding;
  private final List<ByteRange> buffers;
  private final long bytes;
  private final long storedBytes;

  StoredColumn(ColumnEntry entry, ByteRange file) throws IOException {
    Expect.known(entry, "a column's metadata");
    long rows = 0;
    long stored = 0;
    for (PageEntry page : entry.getPagesList()) {
      Expect.known(page, "a page's metadata");
      int count = Expect.atMost(page.getRows(), Integer.MAX_VALUE, "a page has too many rows");
      List<ByteRange> own = buffers(page.getBufferPositionsList(), page.getBufferSizesList(), file);
      if (count > 0) {
        pages.add(new StoredPage((int) rows, count, own, page.getEncoding()));
      }
      rows += count;
      stored += own.stream().mapToLong(ByteRange::size).sum();
    }
    firstRows = new int[pages.size() + 1];
    for (int i = 0; i < pages.size(); i++) {
      firstRows[i + 1] = pages.get(i).end();
    }
    this.rows = rows;
    encoding = entry.getEncoding();
    buffers = buffers(entry.getBufferPositionsList(), entry.getBufferSizesList(), file);
    bytes = 2L * entry.getSerializedSize() + (long) PAGE_BYTES * pages.size();
    storedBytes = stored;
  }

  private static List<ByteRange> buffers(List<Long> positions, List<Long> sizes, ByteRange file)
      throws MalformedFileException {
    Expect.that(positions.size() == sizes.size(), "a buffer has no size");
    List<ByteRange> buffers = new ArrayList<>(sizes.size());
    for (int i = 0; i < sizes.size(); i++) {
      buffers.add(file.part(positions.get(i), sizes.get(i)));
    }
    return buffers;
  }

  /** Only the items of lists in version 2.0 can be too many for the row numbers of pages. */
  public long rows() {
    return rows;
  }

  public List<StoredPage> pages() {
    return pages;
  }

  public StoredPage pageOf(int row) {
    return pages.get(indexOf(row));
  }

  /** Returns the pages from that of the first of some rows to that of the last. */
  public List<StoredPage> pagesOf(Rows rows) {
    return rows.count() == 0
        ? List.of()
        : pages.subList(indexOf(rows.first()), indexOf(rows.end() - 1) + 1);
  }

  private int indexOf(int row) {
    int found = Arrays.binarySearch(firstRows, row);
    return found >= 0 ? found : -found - 2;
  }

  /** Returns the encoding of the column as a whole. */
  public EncodingEntry encoding() {
    return encoding;
  }

  /** Returns the buffers that belong to no page. */
  public List<ByteRange> buffers() {
    return buffers;
  }

  public long storedBytes() {
    return storedBytes;
  }

  @Override
  public long bytes() {
    return bytes;
  }
}

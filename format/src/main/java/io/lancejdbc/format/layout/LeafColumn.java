package io.lancejdbc.format.layout;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.file.StoredColumn;
import io.lancejdbc.format.file.StoredPage;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Reads one column of a file, page by page. */
final class LeafColumn {
  private final StoredColumn column;
  private final Leaf leaf;

  /** The column's rows for each row of the table: more than one inside fixed-size lists. */
  private final int factor;

  /** The readers of the pages that are planned, or of the one that is being read. */
  private final Map<StoredPage, PageReader> readers = new HashMap<>();

  LeafColumn(StoredColumn column, Leaf leaf, long factor) throws IOException {
    Expect.that(
        column.rows() <= Integer.MAX_VALUE
            && column.rows() == LongMath.saturatedMultiply(factor, leaf.files().rows()),
        "a column has another number of rows than its fragment");
    this.column = column;
    this.leaf = leaf;
    this.factor = (int) factor;
  }

  int readableEnd(int row) throws IOException {
    int end = column.pageOf(row * factor).end();
    if (end % factor != 0) {
      throw new UnsupportedFormatException("a fixed-size list of structs that spans pages");
    }
    return end / factor;
  }

  long rowBytes(int row) throws IOException {
    return LongMath.saturatedMultiply(reader(row).rowBytes(), factor);
  }

  boolean exceeds(Rows rows, long bytes) throws IOException {
    return reader(rows.first()).exceeds(rows.times(factor), bytes);
  }

  long storedBytes() {
    return column.storedBytes();
  }

  PageReader reader(int row) throws IOException {
    StoredPage page = column.pageOf(row * factor);
    if (readers.size() > 1) {
      readers.keySet().removeIf(passed -> passed.firstRow() < page.firstRow());
    }
    return reader(page);
  }

  private PageReader reader(StoredPage page) throws IOException {
    PageReader reader = readers.get(page);
    if (reader == null) {
      reader = OutOfLine.get(() -> PageReader.of(page, leaf));
      readers.put(page, reader);
    }
    return reader;
  }

  void plan(Rows rows) throws IOException {
    Rows own = rows.times(factor);
    for (StoredPage page : column.pagesOf(own)) {
      Rows some = own.within(page.firstRow(), page.end());
      if (some.count() > 0) {
        reader(page).plan(some);
      }
    }
  }

  Nested read(Rows rows) throws IOException {
    return reader(rows.first()).read(rows.times(factor));
  }
}

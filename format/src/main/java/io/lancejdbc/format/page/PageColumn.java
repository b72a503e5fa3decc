package io.lancejdbc.format.page;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.type.DataType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a page, which are read and decoded only as far as something uses them. */
final class PageColumn implements Column {
  private final PageScan.Cursor cursor;
  private final Page page;
  private final int first;
  private final int size;
  private @Nullable HeapColumn decoded;

  PageColumn(PageScan.Cursor cursor, Page page, int first, int size) {
    this.cursor = cursor;
    this.page = page;
    this.first = first;
    this.size = size;
  }

  @Override
  public DataType type() {
    return page.format.type();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean mayHaveNulls() {
    return page.levels != null;
  }

  @Override
  public boolean isNull(int row) {
    return mayHaveNulls() && decode().isNull(row);
  }

  @Override
  public @Nullable Object get(int row) {
    return decode().get(row);
  }

  @Override
  public HeapColumn decode() {
    if (decoded == null) {
      decoded = read(() -> cursor.reader(page).range(first, size));
    }
    return decoded;
  }

  @Override
  public HeapColumn take(int[] rows, int count) {
    return decoded == null && PageReader.picks(page, count, size) && Column.allExist(rows, count)
        ? read(() -> cursor.reader(page).pick(first, size, rows, count))
        : decode().take(rows, count);
  }

  private HeapColumn read(OutOfLine.Computation<HeapColumn, IOException> work) {
    try {
      return OutOfLine.get(work);
    } catch (IOException | IndexOutOfBoundsException e) {
      throw cursor.failure(e);
    }
  }
}

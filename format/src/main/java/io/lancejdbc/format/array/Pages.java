package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.StoredColumn;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Divides runs of a column among its pages, and keeps the decoders of those that are in use. */
final class Pages<T> {
  private final StoredColumn column;
  private final FileInput input;
  private final FragmentFiles files;
  private final Opener<T> opener;
  private final long[] starts;
  private final NavigableMap<Integer, T> open = new TreeMap<>();

  interface Opener<T> {
    T open(Page page) throws IOException;
  }

  /** What one page has of some runs, counted from the start of the page. */
  record Part<T>(int index, T decoder, Runs runs) {}

  Pages(FragmentFiles.Located located, long count, FragmentFiles files, Opener<T> opener)
      throws IOException {
    column = located.column();
    input = located.input();
    this.files = files;
    this.opener = opener;
    starts = new long[column.pages().size() + 1];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = starts[i - 1] + column.pages().get(i - 1).rows();
    }
    Expect.that(
        starts[starts.length - 1] == count,
        "a column has another number of rows than its fragment or list");
  }

  int indexOf(long row) {
    int found = Arrays.binarySearch(starts, row);
    return found >= 0 ? found : -found - 2;
  }

  long endOf(long row) {
    return starts[indexOf(row) + 1];
  }

  int rows(int index) {
    return column.pages().get(index).rows();
  }

  long storedBytes() {
    return column.storedBytes();
  }

  T decoder(int index) throws IOException {
    T decoder = open.get(index);
    if (decoder == null) {
      Page page = new Page(column.pages().get(index), column, input, files);
      decoder = OutOfLine.get(() -> opener.open(page));
      open.put(index, decoder);
    }
    return decoder;
  }

  List<Part<T>> parts(Runs runs) throws IOException {
    List<Part<T>> parts = new ArrayList<>(1);
    if (runs.size() > 0) {
      for (int index = indexOf(runs.start(0)); starts[index] < runs.end(); index++) {
        Runs own = runs.within(starts[index], starts[index + 1]);
        if (own.size() > 0) {
          parts.add(new Part<>(index, decoder(index), own));
        }
      }
    }
    return parts;
  }

  /** Decodes each page's part of some runs, and joins the results. */
  Column read(Runs runs, DataType type, Reader<T> reader) throws IOException {
    int count = input.context().allow(runs.count(), Long.BYTES);
    List<Part<T>> parts = parts(runs);
    if (parts.size() == 1) {
      return read(parts.get(0), reader);
    }
    ColumnBuilder joined = ColumnBuilder.of(type, count);
    for (int i = 0; i < parts.size(); i++) {
      joined.appendAll(read(parts.get(i), reader).decode());
    }
    return joined.build();
  }

  /** A decoder may hold its whole page, so those of earlier pages are dropped. */
  private Column read(Part<T> part, Reader<T> reader) throws IOException {
    if (open.size() > 1) {
      open.headMap(part.index()).clear();
    }
    return OutOfLine.get(() -> reader.read(part));
  }

  interface Reader<T> {
    Column read(Part<T> part) throws IOException;
  }
}

package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.type.DataType;
import java.io.IOException;

/** A field that one column holds whole. */
record ColumnNode(DataType type, Pages<Values> pages) implements Node {
  @Override
  public long readableEnd(long row) {
    return pages.endOf(row);
  }

  @Override
  public long rowBytes(long row) throws IOException {
    return pages.decoder(pages.indexOf(row)).valueBytes();
  }

  @Override
  public double heapBytes(Runs rows) throws IOException {
    double bytes = 0;
    for (Pages.Part<Values> part : pages.parts(rows)) {
      bytes += (double) part.runs().count() * part.decoder().valueBytes();
    }
    return bytes;
  }

  @Override
  public long storedBytes() {
    return pages.storedBytes();
  }

  @Override
  public boolean mayHaveNulls(long row) throws IOException {
    return pages.decoder(pages.indexOf(row)).mayHaveNulls();
  }

  @Override
  public void plan(Runs rows) throws IOException {
    for (Pages.Part<Values> part : pages.parts(rows)) {
      part.decoder().plan(part.runs());
    }
  }

  @Override
  public Column read(Runs rows) throws IOException {
    return pages.read(rows, type, part -> part.decoder().read(part.runs(), null));
  }
}

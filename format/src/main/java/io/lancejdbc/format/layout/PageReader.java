package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.VectorSink;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.Layouts.PageLayout;
import java.io.IOException;

/** Decodes rows of one page, for one thread. Its methods are those of a {@link FieldReader}. */
interface PageReader {
  long rowBytes() throws IOException;

  default boolean exceeds(Rows rows, long bytes) throws IOException {
    return false;
  }

  boolean mayHaveNulls();

  int pickCost();

  void plan(Rows rows) throws IOException;

  Nested read(Rows rows) throws IOException;

  default boolean lendVectors(Rows rows, VectorSink sink) throws IOException {
    return false;
  }

  static PageReader of(StoredPage page, Leaf leaf) throws IOException {
    return of(page, PageLayout.parseFrom(page.description("/lance.encodings21.PageLayout")), leaf);
  }

  static PageReader of(StoredPage page, PageLayout layout, Leaf leaf) throws IOException {
    for (int number : layout.getUnknownFields().asMap().keySet()) {
      throw new UnsupportedFormatException("page layout " + number);
    }
    return switch (layout.getLayoutCase()) {
      case MINI_BLOCK ->
          new MiniBlockReader(
              page, Expect.known(layout.getMiniBlock(), "the mini-block layout"), leaf);
      case CONSTANT ->
          new ConstantReader(page, Expect.known(layout.getConstant(), "the constant layout"), leaf);
      case FULL_ZIP ->
          new FullZipReader(page, Expect.known(layout.getFullZip(), "the full-zip layout"), leaf);
      case BLOB -> new BlobReader(page, Expect.known(layout.getBlob(), "the blob layout"), leaf);
      case LAYOUT_NOT_SET -> throw new MalformedFileException("a page names no layout");
    };
  }
}

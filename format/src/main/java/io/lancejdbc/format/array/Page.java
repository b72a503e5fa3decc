package io.lancejdbc.format.array;

import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.codec.Expander;
import io.lancejdbc.format.codec.Lz4;
import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.codec.Zstandard;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.file.StoredColumn;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.value.FragmentFiles;
import java.io.IOException;

/** A page as one stream reads it. */
record Page(StoredPage stored, StoredColumn column, FileInput input, FragmentFiles files) {
  ReadContext context() {
    return input.context();
  }

  Scratch scratch() {
    return files.scratch();
  }

  ArrayEncoding encoding() throws IOException {
    return Encodings.of(stored);
  }

  PageBuffer buffer(ArrayEncoding.Flat flat) throws IOException {
    Expander expander =
        switch (flat.hasCodec() ? flat.getCodec().getScheme() : "none") {
          case "none" -> null;
          case "zstd" -> new Zstandard();
          case "lz4" -> new Lz4();
          default ->
              throw new UnsupportedFormatException(
                  "compression scheme " + flat.getCodec().getScheme());
        };
    return new PageBuffer(this, range(flat.getBuffer()), expander);
  }

  PageBuffer buffer(ArrayEncoding.Buffer buffer) throws IOException {
    return new PageBuffer(this, range(buffer), null);
  }

  private ByteRange range(ArrayEncoding.Buffer buffer) throws IOException {
    int index = buffer.getIndex();
    return switch (buffer.getOwner()) {
      case 0 -> stored.buffer(index);
      case 1 ->
          column
              .buffers()
              .get(Expect.atMost(index, column.buffers().size() - 1L, "a column lacks a buffer"));
      case 2 -> input.file().globalBuffer(index);
      default -> throw new UnsupportedFormatException("buffer type " + buffer.getOwner());
    };
  }
}

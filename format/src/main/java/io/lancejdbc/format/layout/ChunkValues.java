package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.Dictionaries;
import io.lancejdbc.format.value.FixedFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the values of a mini-block page. */
interface ChunkValues {
  /** Returns the values of some items, whose offsets count from {@code first}. */
  Column read(int first, Rows items, boolean @Nullable [] nulls) throws IOException;

  static ChunkValues of(Compression stored, Chunks chunks, Leaf leaf) throws IOException {
    Compression compression = Compressions.inner(stored);
    HeapColumn dictionary = chunks.index.dictionary;
    if (dictionary != null) {
      ChunkWords codes = words(WordEncoding.of(compression), chunks);
      return (first, items, nulls) -> {
        long[] found = codes.read(first, items);
        return OutOfLine.get(() -> Dictionaries.lookUp(dictionary, found, items.count(), nulls));
      };
    }
    if (leaf.format() instanceof BytesFormat format) {
      return new ChunkStrings(compression, chunks, format, leaf.context());
    }
    if (leaf.format() instanceof FixedFormat format && format.fitsWord()) {
      WordEncoding encoding = WordEncoding.of(compression);
      Expect.that(encoding.bits() == format.bits(), ValueDecoder.WRONG_WIDTH);
      ChunkWords words = words(encoding, chunks);
      return (first, items, nulls) -> {
        long[] found = words.read(first, items);
        return OutOfLine.get(() -> format.fromWords(found, items.count(), nulls));
      };
    }
    return ChunkWideValues.of(compression, chunks, leaf);
  }

  private static ChunkWords words(WordEncoding encoding, Chunks chunks) throws IOException {
    Expect.that(
        chunks.valueBuffers() == encoding.buffers(), "a chunk has a wrong number of buffers");
    return new ChunkWords(chunks, encoding, null);
  }
}

package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.Boxed;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes values of one width that no word holds: wide decimals, fixed-size lists and structs. */
record ChunkWideValues(Chunks chunks, ValueDecoder decoder, Leaf leaf) implements ChunkValues {
  private static final String WRONG_BUFFERS = "a chunk has a wrong number of buffers";

  static ChunkValues of(Compression compression, Chunks chunks, Leaf leaf) throws IOException {
    ValueDecoder decoder = ValueDecoder.of(compression, leaf.format(), leaf);
    if (decoder.width() == ValueDecoder.VARIABLE) {
      throw Compressions.misplaced(compression, "a mini-block of " + leaf.format().type());
    }
    if (decoder instanceof FixedLists lists && !lists.isPlain()) {
      Expect.that(chunks.valueBuffers() == lists.buffers(), WRONG_BUFFERS);
      return (first, items, nulls) -> chunkByChunk(chunks, lists, first, items.offsets(), nulls);
    }
    Expect.that(chunks.valueBuffers() == 1, WRONG_BUFFERS);
    return new ChunkWideValues(chunks, decoder, leaf);
  }

  @Override
  public Column read(int first, Rows items, boolean @Nullable [] nulls) throws IOException {
    int width = decoder.width();
    byte[] data = leaf.scratch().stored(leaf.context().allow((long) items.count() * width, 1));
    int[] runs = items.runs();
    for (int run = 0, used = 0; run < runs.length; run += 2) {
      int end = first + runs[run + 1];
      for (int item = first + runs[run], count; item < end; item += count) {
        chunks.seek(item);
        count = Math.min(end, chunks.end) - item;
        Block block = chunks.values();
        Block.Slice stored = block.first();
        Expect.that((long) block.count * width <= stored.length, WordEncoding.TOO_SHORT);
        System.arraycopy(
            stored.data, stored.start + (item - chunks.start) * width, data, used, count * width);
        used += count * width;
      }
    }
    int[] starts = new int[items.count()];
    Arrays.setAll(starts, i -> i * width);
    return decoder.decode(new Spans(data, starts, starts, starts.length, nulls));
  }

  /** Decodes lists with bitmaps or of booleans, whose bits are not worth moving together first. */
  private static Column chunkByChunk(
      Chunks chunks, FixedLists lists, int first, int[] offsets, boolean @Nullable [] nulls)
      throws IOException {
    return Boxed.column(
        lists.type(),
        offsets.length,
        nulls,
        i -> {
          chunks.seek(first + offsets[i]);
          return lists.inChunk(chunks.values(), first + offsets[i] - chunks.start);
        });
  }
}

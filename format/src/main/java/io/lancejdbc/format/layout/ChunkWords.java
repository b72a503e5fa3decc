package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.file.Rows;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes words of which a page's chunks have one for each item: numbers, codes or levels. */
final class ChunkWords {
  private final Chunks chunks;
  private final WordEncoding encoding;
  private final @Nullable Block levels;

  /** Takes the block of the levels, or null for the values. */
  ChunkWords(Chunks chunks, WordEncoding encoding, @Nullable Block levels) {
    this.chunks = chunks;
    this.encoding = encoding;
    this.levels = levels;
  }

  /** Returns the words of some items, whose offsets count from {@code first}. */
  long[] read(int first, Rows items) throws IOException {
    if (items.isSparse()) {
      return OutOfLine.get(() -> pick(first, items.offsets()));
    }
    long[] words = OutOfLine.get(() -> range(first, items.span()));
    items.compact(words);
    return words;
  }

  private Block block() throws IOException {
    return levels == null ? chunks.values() : levels;
  }

  private long[] range(int first, int count) throws IOException {
    long[] out = new long[count];
    for (int done = 0; done < count; ) {
      chunks.seek(first + done);
      Block block = block();
      int skipped = first + done - chunks.start;
      int items = Math.min(count - done, block.count - skipped);
      if (items == block.count) {
        decode(block, out, done);
      } else {
        System.arraycopy(decodeAside(block), skipped, out, done, items);
      }
      done += items;
    }
    return out;
  }

  private long[] pick(int first, int[] offsets) throws IOException {
    long[] out = new long[offsets.length];
    for (int i = 0; i < offsets.length; ) {
      chunks.seek(first + offsets[i]);
      Block block = block();
      int base = first - chunks.start;
      int end = chunks.end - first;
      if (encoding instanceof WordEncoding.Indexed indexed) {
        indexed.check(block);
        for (; i < offsets.length && offsets[i] < end; i++) {
          out[i] = indexed.value(block, base + offsets[i]);
        }
      } else {
        long[] all = decodeAside(block);
        for (; i < offsets.length && offsets[i] < end; i++) {
          out[i] = all[base + offsets[i]];
        }
      }
    }
    return out;
  }

  private long[] decodeAside(Block block) throws IOException {
    long[] all = block.scratch.values(block.count);
    decode(block, all, 0);
    return all;
  }

  private void decode(Block block, long[] out, int at) throws IOException {
    OutOfLine.run(() -> encoding.decode(block, out, at));
  }
}

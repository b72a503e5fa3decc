package io.lancejdbc.format.page;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.Message;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Decodes rows of one mini-block page, for one thread. */
final class PageReader {
  /** Picking one row in this many costs as much as decoding them all. */
  private static final int PICK_COST = 8;

  private static final int STRING_PICK_COST = 2;

  private final Page page;
  private final Chunks chunks;
  private final ChunkStrings strings;
  private final long @Nullable [] numberEntries;
  private final @Nullable BytesColumn stringEntries;

  PageReader(Page page, FileChannel file, int readBytes, Scratch scratch) throws IOException {
    this.page = page;
    chunks = new Chunks(page, file, readBytes, scratch);
    strings = new ChunkStrings(page, chunks);
    FixedWidthEncoding entries = page.entries;
    if (entries != null) {
      numberEntries = new long[page.entryCount];
      entries.decode(Block.of(page.dictionary(file), page.entryCount, scratch), numberEntries, 0);
    } else {
      numberEntries = null;
    }
    boolean codedText = page.entryCount > 0 && entries == null;
    stringEntries = codedText ? ChunkStrings.dictionary(page, page.dictionary(file)) : null;
  }

  /** Tells whether {@link #pick} beats a full decode for {@code count} of {@code size} rows. */
  static boolean picks(Page page, int count, int size) {
    return page.words == null
        ? count <= size / STRING_PICK_COST
        : page.words instanceof FixedWidthEncoding.Indexed && count <= size / PICK_COST;
  }

  HeapColumn range(int first, int count) throws IOException {
    chunks.load(first, count);
    boolean[] nulls = nulls(first, count);
    FixedWidthEncoding words = page.words;
    return words == null
        ? OutOfLine.get(() -> strings.range(first, count, nulls))
        : column(decode(words, chunks.values, first, count), nulls);
  }

  /** Returns the rows at some offsets from {@code first}, all below {@code size}. */
  HeapColumn pick(int first, int size, int[] rows, int count) throws IOException {
    chunks.load(first, size);
    boolean[] nulls = pickNulls(nulls(first, size), rows, count);
    return page.words instanceof FixedWidthEncoding.Indexed words
        ? column(OutOfLine.get(() -> pickWords(words, first, rows, count)), nulls)
        : OutOfLine.get(() -> strings.pick(first, rows, count, nulls));
  }

  private static boolean @Nullable [] pickNulls(boolean @Nullable [] all, int[] rows, int count) {
    if (all == null) {
      return null;
    }
    boolean[] nulls = new boolean[count];
    for (int i = 0; i < count; i++) {
      nulls[i] = all[rows[i]];
    }
    return nulls;
  }

  private long[] pickWords(FixedWidthEncoding.Indexed words, int first, int[] rows, int count)
      throws IOException {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      int row = first + rows[i];
      if (chunks.seek(row) || i == 0) {
        words.check(chunks.values);
      }
      values[i] = words.value(chunks.values, row - chunks.start);
    }
    return values;
  }

  private boolean @Nullable [] nulls(int first, int count) throws IOException {
    if (page.levels == null) {
      return null;
    }
    long[] levels = decode(page.levels, chunks.levels, first, count);
    boolean[] nulls = new boolean[count];
    long any = 0;
    for (int i = 0; i < count; i++) {
      nulls[i] = (levels[i] & 1) != 0;
      any |= levels[i];
    }
    Message.expect(any <= 1);
    return any == 0 ? null : nulls;
  }

  private long[] decode(FixedWidthEncoding words, Block block, int first, int count)
      throws IOException {
    long[] out = new long[count];
    for (int done = 0; done < count; ) {
      chunks.seek(first + done);
      int skipped = first + done - chunks.start;
      int rows = Math.min(count - done, block.count - skipped);
      if (rows == block.count) {
        decodeChunk(words, block, out, done);
      } else {
        long[] chunkValues = block.scratch.values(block.count);
        decodeChunk(words, block, chunkValues, 0);
        System.arraycopy(chunkValues, skipped, out, done, rows);
      }
      done += rows;
    }
    return out;
  }

  private static void decodeChunk(FixedWidthEncoding words, Block block, long[] out, int at)
      throws IOException {
    OutOfLine.run(() -> words.decode(block, out, at));
  }

  private HeapColumn column(long[] words, boolean @Nullable [] nulls) {
    return OutOfLine.get(() -> interpret(words, nulls));
  }

  private HeapColumn interpret(long[] words, boolean @Nullable [] nulls) {
    // The value stored for a NULL may lie outside the dictionary.
    for (int i = 0; nulls != null && i < words.length; i++) {
      words[i] = nulls[i] ? 0 : words[i];
    }
    if (stringEntries != null) {
      return lookUp(stringEntries, words, nulls);
    }
    long[] entries = numberEntries;
    for (int i = 0; entries != null && i < words.length; i++) {
      words[i] = entries[(int) words[i]];
    }
    return page.format.column(words, nulls);
  }

  private static BytesColumn lookUp(BytesColumn entries, long[] codes, boolean @Nullable [] nulls) {
    int[] entryStarts = entries.starts();
    int[] entryLengths = entries.lengths();
    int[] starts = new int[codes.length];
    int[] lengths = new int[codes.length];
    for (int i = 0; i < codes.length; i++) {
      int code = (int) codes[i];
      starts[i] = entryStarts[code];
      lengths[i] = entryLengths[code];
    }
    return new BytesColumn(entries.type(), codes.length, entries.data(), starts, lengths, nulls);
  }
}

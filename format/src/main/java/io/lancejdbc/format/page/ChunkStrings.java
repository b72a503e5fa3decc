package io.lancejdbc.format.page;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.format.Message;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the strings of a page whose chunks each hold offsets and then bytes. */
final class ChunkStrings {
  private final Page page;
  private final Chunks chunks;
  private final Block block;
  private final int offsetBytes;

  ChunkStrings(Page page, Chunks chunks) {
    this.page = page;
    this.chunks = chunks;
    block = chunks.values;
    offsetBytes = page.offsetBits / Byte.SIZE;
  }

  /** Reads a dictionary: the width of an offset, where the bytes begin, offsets and bytes. */
  static BytesColumn dictionary(Page page, byte[] data) throws IOException {
    int bits = page.offsetBits;
    int count = page.entryCount;
    long base = Bytes.word(data, 0, bits, 1);
    Message.expect(
        Bytes.word(data, 0, bits, 0) == bits
            && base == (count + 3L) * (bits / Byte.SIZE)
            && base <= data.length);
    byte[] bytes = Arrays.copyOfRange(data, (int) base, data.length);
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      long start = Bytes.word(data, 0, bits, i + 2);
      long end = Bytes.word(data, 0, bits, i + 3);
      Message.expect(start >= 0 && start <= end && end <= bytes.length);
      starts[i] = (int) start;
      lengths[i] = (int) (end - start);
    }
    return new BytesColumn(page.format.type(), count, bytes, starts, lengths, null);
  }

  /** Returns consecutive rows, which must be loaded. */
  BytesColumn range(int first, int count, boolean @Nullable [] nulls) throws IOException {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    int used = 0;
    for (int done = 0; done < count; ) {
      chunks.seek(first + done);
      int index = first + done - chunks.start;
      int rows = Math.min(count - done, block.count - index);
      used = append(index, rows, starts, lengths, done, used);
      done += rows;
    }
    return column(used, starts, lengths, nulls);
  }

  /** Returns the loaded rows at some offsets from {@code first}. */
  BytesColumn pick(int first, int[] rows, int count, boolean @Nullable [] nulls)
      throws IOException {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    int used = 0;
    for (int i = 0; i < count; i++) {
      chunks.seek(first + rows[i]);
      used = append(first + rows[i] - chunks.start, 1, starts, lengths, i, used);
    }
    return column(used, starts, lengths, nulls);
  }

  private BytesColumn column(int used, int[] starts, int[] lengths, boolean @Nullable [] nulls) {
    byte[] bytes = Arrays.copyOf(block.scratch.text(used), used);
    return new BytesColumn(page.format.type(), starts.length, bytes, starts, lengths, nulls);
  }

  /** Appends consecutive strings of the current chunk, and returns where they end. */
  private int append(int index, int count, int[] starts, int[] lengths, int at, int used)
      throws IOException {
    byte[] data = block.data;
    int table = block.start + index * offsetBytes;
    int from = Bytes.getInt(data, table);
    int previous = from;
    int signs = from - (block.count + 1) * offsetBytes;
    for (int i = 0; i < count; i++) {
      int next = Bytes.getInt(data, table + (i + 1) * offsetBytes);
      starts[at + i] = previous - from + used;
      lengths[at + i] = next - previous;
      signs |= next | (next - previous);
      previous = next;
    }
    Message.expect(signs >= 0 && from >= 0 && previous <= block.length);
    FsstTable symbols = page.symbols;
    long needed = used + (long) (previous - from) * (symbols == null ? 1 : FsstTable.MAX_GROWTH);
    Message.expect(needed <= 8L * Bytes.MAX_LENGTH);
    byte[] text = block.scratch.text((int) needed);
    int source = block.start + from;
    if (symbols == null) {
      System.arraycopy(data, source, text, used, previous - from);
      return (int) needed;
    }
    int length = previous - from;
    int[] places = block.scratch.places(length + 1);
    symbols.expand(data, source, length, text, used, places);
    for (int i = at; i < at + count; i++) {
      int code = starts[i] - used;
      starts[i] = places[code];
      lengths[i] = places[code + lengths[i]] - places[code];
    }
    return places[length];
  }
}

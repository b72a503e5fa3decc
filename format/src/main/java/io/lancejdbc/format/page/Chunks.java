package io.lancejdbc.format.page;

import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.Message;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** A cursor over the chunks of a mini-block page, of which it holds a few in memory. */
final class Chunks {
  private static final int ALIGNMENT = 8;
  private static final int COUNT_BITS = 4;
  private static final int MAX_CHUNK_ROWS = 1 << 16;

  /** The values and the levels of the current chunk. */
  final Block values;

  final Block levels;

  /** The rows of the current chunk, within the page. */
  int start;

  int end;
  private final Page page;
  private final FileChannel file;
  private final int readBytes;
  private final int[] firstRows;
  private final int[] offsets;
  private byte[] data = new byte[0];
  private int loadedFrom;
  private int loadedTo;
  private int current;

  /** Prepares to read at least {@code readBytes} at a time. */
  Chunks(Page page, FileChannel file, int readBytes, Scratch scratch) throws IOException {
    this.readBytes = readBytes;
    values = new Block(scratch);
    levels = new Block(scratch);
    this.page = page;
    this.file = file;
    byte[] table = Bytes.read(file, page.positions[Page.CHUNK_TABLE], page.sizes[Page.CHUNK_TABLE]);
    int bits = page.largeChunks ? Integer.SIZE : Short.SIZE;
    int count = table.length / (bits / Byte.SIZE);
    firstRows = new int[count + 1];
    offsets = new int[count + 1];
    long size = page.sizes[Page.CHUNKS];
    for (int i = 0; i < count; i++) {
      // An entry has the chunk's size in words, less one, and below it the logarithm of its rows.
      long entry = Bytes.word(table, 0, bits, i);
      long next = offsets[i] + ((entry >> COUNT_BITS) + 1) * ALIGNMENT;
      int left = page.rows - firstRows[i];
      int rows = i == count - 1 ? left : 1 << (entry & ((1 << COUNT_BITS) - 1));
      Message.expect(next <= size && rows > 0 && rows <= Math.min(left, MAX_CHUNK_ROWS));
      offsets[i + 1] = (int) next;
      firstRows[i + 1] = firstRows[i] + rows;
    }
    Message.expect(firstRows[count] == page.rows);
  }

  /** Reads the chunks of some rows, unless they are loaded. */
  void load(int first, int count) throws IOException {
    int from = offsets[chunkOf(first)];
    int to = offsets[chunkOf(first + count - 1) + 1];
    if (from < loadedFrom || to > loadedTo) {
      int length = Math.max(to - from, Math.min(readBytes, offsets[offsets.length - 1] - from));
      if (data.length < length) {
        data = new byte[length + length / 4];
        values.data = data;
        levels.data = data;
      }
      loadedTo = 0;
      OutOfLine.run(() -> Bytes.read(file, page.positions[Page.CHUNKS] + from, data, length));
      loadedFrom = from;
      loadedTo = from + length;
    }
    start = 0;
    end = 0;
  }

  /** Moves to the chunk of a loaded row, and tells whether that is another chunk. */
  boolean seek(int row) throws IOException {
    if (row >= start && row < end) {
      return false;
    }
    OutOfLine.run(() -> enter(chunkOf(row)));
    return true;
  }

  private void enter(int chunk) throws IOException {
    current = chunk;
    start = firstRows[chunk];
    end = firstRows[chunk + 1];
    readHeader(offsets[chunk] - loadedFrom, offsets[chunk + 1] - loadedFrom);
  }

  private int chunkOf(int row) {
    int next = current + 1;
    if (row >= firstRows[next] && row < firstRows[next + 1]) {
      return next;
    }
    int found = Arrays.binarySearch(firstRows, row);
    return found >= 0 ? found : -found - 2;
  }

  /** A chunk has a count of levels, the size of each buffer, and then the aligned buffers. */
  private void readHeader(int from, int to) throws IOException {
    int position = from + Short.BYTES;
    values.count = end - start;
    levels.count = Bytes.getChar(data, from);
    if (page.levels != null) {
      Message.expect(levels.count == values.count);
      levels.length = Bytes.getChar(data, position);
      position += Short.BYTES;
    }
    int bits = page.largeChunks ? Integer.SIZE : Short.SIZE;
    long length = Bytes.word(data, position, bits, 0);
    long secondLength = page.bufferCount > 1 ? Bytes.word(data, position, bits, 1) : 0;
    Message.expect(length + secondLength <= to - from);
    levels.start = aligned(position + page.bufferCount * bits / Byte.SIZE);
    values.start = aligned(levels.start + levels.length);
    values.length = (int) length;
    values.secondStart = aligned(values.start + values.length);
    values.secondLength = (int) secondLength;
    Message.expect(values.secondStart + values.secondLength <= to);
    if (page.levels instanceof FixedWidthEncoding.Runs) {
      splitRuns(levels);
    }
  }

  /** Levels have one buffer: the size of the values, the values, and then the run lengths. */
  private void splitRuns(Block runs) throws IOException {
    long size = Bytes.getLong(data, runs.start);
    int both = runs.length - Long.BYTES;
    Message.expect(size >= 0 && size <= both);
    runs.start += Long.BYTES;
    runs.length = (int) size;
    runs.secondStart = runs.start + runs.length;
    runs.secondLength = both - runs.length;
  }

  private static int aligned(int position) {
    return (position + ALIGNMENT - 1) & -ALIGNMENT;
  }
}

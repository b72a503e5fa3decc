package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.MetadataCache;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.Layouts.MiniBlockLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the chunks of a mini-block page lie and what they hold, and the page's dictionary. */
final class ChunkIndex implements MetadataCache.Weighted {
  private static final int TABLE = 0;
  private static final int CHUNKS = 1;
  private static final int DICTIONARY = 2;
  private static final int ALIGNMENT = 8;
  private static final int COUNT_BITS = 4;
  private static final int MAX_CHUNK_ITEMS = 1 << 16;
  private static final String MALFORMED = "the table of a page's chunks is malformed";

  final ByteRange chunks;

  /** Each of these has an entry for each chunk, and one for the end. */
  final long[] offsets;

  final int[] firstItems;

  /** The number of rows that begin before a chunk. */
  final int[] firstRows;

  final @Nullable HeapColumn dictionary;

  /** Any number of rows may have the longest entry, and an operator may copy each of them. */
  final long longestEntry;

  private final long dictionaryBytes;

  ChunkIndex(StoredPage page, MiniBlockLayout layout, Leaf leaf, boolean repeated)
      throws IOException {
    chunks = page.buffer(CHUNKS);
    int bits = layout.getLargeChunks() ? Integer.SIZE : Short.SIZE;
    int count =
        Expect.atMost(
            page.buffer(TABLE).size() / (bits / Byte.SIZE), chunks.size() / ALIGNMENT, MALFORMED);
    byte[] table = leaf.input().read(page.buffer(TABLE));
    int items = Expect.atMost(layout.getItems(), Integer.MAX_VALUE, MALFORMED);
    offsets = new long[count + 1];
    firstItems = new int[count + 1];
    for (int i = 0; i < count; i++) {
      // An entry has the chunk's size in words, less one, and below it the logarithm of its items.
      long entry = Bytes.word(table, 0, bits, i);
      int left = items - firstItems[i];
      int own = i == count - 1 ? left : 1 << (entry & ((1 << COUNT_BITS) - 1));
      Expect.that(own > 0 && own <= Math.min(left, MAX_CHUNK_ITEMS), MALFORMED);
      offsets[i + 1] = offsets[i] + ((entry >> COUNT_BITS) + 1) * ALIGNMENT;
      firstItems[i + 1] = firstItems[i] + own;
    }
    Expect.that(count > 0 && offsets[count] <= chunks.size(), MALFORMED);
    firstRows = repeated ? firstRows(page, layout, leaf, count) : firstItems;
    Expect.that(firstRows[count] == page.rows(), MALFORMED);
    dictionary = layout.hasDictionary() ? dictionary(page, layout, leaf) : null;
    dictionaryBytes = dictionary == null ? 0 : dictionary.estimatedBytes();
    longestEntry =
        dictionary instanceof BytesColumn strings
            ? Arrays.stream(strings.lengths()).max().orElse(0)
            : 0;
  }

  /** Returns the buffers that an index is read from. */
  static List<ByteRange> buffers(StoredPage page) {
    List<ByteRange> buffers = new ArrayList<>(page.buffers());
    if (buffers.size() > CHUNKS) {
      buffers.remove(CHUNKS);
    }
    return buffers;
  }

  /** For each chunk, the page's last buffer has the rows that end in it and the items left over. */
  private static int[] firstRows(StoredPage page, MiniBlockLayout layout, Leaf leaf, int count)
      throws IOException {
    ByteRange buffer = page.buffer(layout.hasDictionary() ? DICTIONARY + 1 : DICTIONARY);
    long stride = layout.getRepetitionIndexDepth() + 1L;
    Expect.that(stride > 1 && buffer.size() == count * stride * Long.BYTES, MALFORMED);
    byte[] index = leaf.input().read(buffer);
    int[] firstRows = new int[count + 1];
    int ended = 0;
    for (int i = 0; i < count; i++) {
      int at = (int) (i * stride * Long.BYTES);
      ended += Expect.atMost(Bytes.getLong(index, at), page.rows() - ended, MALFORMED);
      firstRows[i + 1] = ended + (Bytes.getLong(index, at + Long.BYTES) == 0 ? 0 : 1);
      Expect.that(firstRows[i + 1] >= firstRows[i], MALFORMED);
    }
    return firstRows;
  }

  private static HeapColumn dictionary(StoredPage page, MiniBlockLayout layout, Leaf leaf)
      throws IOException {
    return BlockDecoder.dictionary(
        Compressions.checked(layout.getDictionary()),
        leaf.input().read(page.buffer(DICTIONARY)),
        Expect.atMost(layout.getDictionaryEntries(), Integer.MAX_VALUE, MALFORMED),
        leaf.format(),
        leaf.context());
  }

  int count() {
    return offsets.length - 1;
  }

  int chunkOfItem(int item) {
    return lastAtMost(firstItems, item);
  }

  /** Returns the chunk in which a row begins. */
  int chunkOfRow(int row) {
    return lastAtMost(firstRows, row);
  }

  /** Returns the last chunk that may hold part of the rows before one. */
  int lastChunkBefore(int row) {
    return firstRows == firstItems ? chunkOfRow(row - 1) : chunkOfRow(row);
  }

  private int lastAtMost(int[] firsts, int wanted) {
    int low = 0;
    int high = count() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (firsts[middle] <= wanted) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  ByteRange range(int firstChunk, int lastChunk) {
    return new ByteRange(
        chunks.position() + offsets[firstChunk], offsets[lastChunk + 1] - offsets[firstChunk]);
  }

  @Override
  public long bytes() {
    return 2L * Long.BYTES * offsets.length + dictionaryBytes;
  }
}

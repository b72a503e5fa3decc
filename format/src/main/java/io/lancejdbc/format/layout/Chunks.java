package io.lancejdbc.format.layout;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.codec.Expander;
import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.proto.Layouts.MiniBlockLayout;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cursor over the chunks of a mini-block page, of which it holds a few in memory. */
final class Chunks {
  private static final int ALIGNMENT = 8;
  private static final int MAX_BUFFERS = 64;
  private static final int MAX_READ_BYTES = 4 << 20;
  private static final int LEVEL_COUNTS = 1 << Short.SIZE;
  private static final String MALFORMED = "the buffers of a chunk do not fit in it";

  final ChunkIndex index;
  final @Nullable ChunkLevels repetition;
  final @Nullable ChunkLevels definition;

  /** The current chunk, and its items within the page. */
  int current = -1;

  int start;
  int end;

  private final Leaf leaf;
  private final Block values;
  private final int sizeBits;
  private final @Nullable Expander expander;
  private byte[] data = new byte[0];
  private byte[] expanded = new byte[0];
  private boolean compressed;
  private int loadedFirst;
  private int loadedLast = -1;
  private int wantedLast;
  private int readAheadBytes;

  /** One kind of levels of the current chunk. */
  static final class ChunkLevels {
    final WordEncoding encoding;
    final Block block;
    private final @Nullable Expander expander;

    private ChunkLevels(Compression compression, Scratch scratch) throws IOException {
      expander = Compressions.expander(Compressions.checked(compression));
      encoding = WordEncoding.of(Compressions.inner(compression));
      Expect.that(encoding.bits() == Short.SIZE, "levels have an impossible width");
      block = new Block(encoding.buffers(), scratch);
    }
  }

  Chunks(MiniBlockLayout layout, ChunkIndex index, Leaf leaf) throws IOException {
    this.index = index;
    this.leaf = leaf;
    repetition =
        layout.hasRepetition() ? new ChunkLevels(layout.getRepetition(), leaf.scratch()) : null;
    definition =
        layout.hasDefinition() ? new ChunkLevels(layout.getDefinition(), leaf.scratch()) : null;
    values =
        new Block(Expect.atMost(layout.getValueBuffers(), MAX_BUFFERS, MALFORMED), leaf.scratch());
    sizeBits = layout.getLargeChunks() ? Integer.SIZE : Short.SIZE;
    expander = Compressions.expander(layout.getValues());
  }

  int valueBuffers() {
    return values.buffers.length;
  }

  /** Says which chunks the next rows lie in, so that they are read at once if most are needed. */
  void expect(int firstChunk, int lastChunk, Rows rows) {
    boolean all = !leaf.input().isRemote() && rows.count() > lastChunk - firstChunk;
    wantedLast = all ? lastChunk : -1;
    readAheadBytes = all && !rows.isSparse() ? leaf.scratch().readAheadBytes() : 0;
  }

  /** Moves to the chunk of an item, and tells whether that is another chunk. */
  @CanIgnoreReturnValue
  boolean seek(int item) throws IOException {
    if (item >= start && item < end) {
      return false;
    }
    OutOfLine.run(() -> enter(item == end && current >= 0 ? current + 1 : index.chunkOfItem(item)));
    return true;
  }

  void enter(int chunk) throws IOException {
    Expect.that(chunk < index.count(), "the levels of a page name more values than it has");
    // A failure must not leave the cursor on a chunk that it has not read.
    current = -1;
    start = 0;
    end = 0;
    if (chunk < loadedFirst || chunk > loadedLast) {
      load(chunk);
    }
    long base = index.offsets[loadedFirst];
    values.count = index.firstItems[chunk + 1] - index.firstItems[chunk];
    readHeader((int) (index.offsets[chunk] - base), (int) (index.offsets[chunk + 1] - base));
    compressed = expander != null;
    current = chunk;
    start = index.firstItems[chunk];
    end = index.firstItems[chunk + 1];
  }

  private void load(int chunk) throws IOException {
    int last = chunk;
    for (; last + 1 < index.count(); last++) {
      long bytes = index.offsets[last + 2] - index.offsets[chunk];
      if (bytes > (last < wantedLast ? MAX_READ_BYTES : readAheadBytes)) {
        break;
      }
    }
    ByteRange range = index.range(chunk, last);
    if (data.length < range.size()) {
      data =
          new byte
              [leaf.context().allow(range.size() + Math.min(range.size(), MAX_READ_BYTES) / 4, 1)];
    }
    loadedLast = -1;
    leaf.input().read(range, data, 0);
    loadedFirst = chunk;
    loadedLast = last;
  }

  /** A chunk has a count of levels, the size of each buffer, and then the aligned buffers. */
  private void readHeader(int from, int to) throws IOException {
    int levelKinds = (repetition == null ? 0 : 1) + (definition == null ? 0 : 1);
    int sizes = from + (1 + levelKinds) * Short.BYTES;
    int position = aligned(sizes + values.buffers.length * sizeBits / Byte.SIZE);
    Expect.that(position <= to, MALFORMED);
    position = point(repetition, from + Short.BYTES, position, to);
    position = point(definition, sizes - Short.BYTES, position, to);
    for (int i = 0; i < values.buffers.length; i++) {
      int length = Expect.atMost(Bytes.word(data, sizes, sizeBits, i), to - position, MALFORMED);
      values.buffers[i].point(data, position, length);
      position = aligned(position + length);
    }
    countLevels(Bytes.getChar(data, from));
  }

  private int point(@Nullable ChunkLevels levels, int size, int position, int to)
      throws IOException {
    if (levels == null) {
      return position;
    }
    int length = Expect.atMost(Bytes.getChar(data, size), to - position, MALFORMED);
    if (levels.expander == null) {
      levels.encoding.point(levels.block, data, position, length);
    } else {
      byte[] plain =
          levels.expander.expand(
              Arrays.copyOfRange(data, position, position + length), leaf.context());
      levels.encoding.point(levels.block, plain, 0, plain.length);
    }
    return aligned(position + length);
  }

  /**
   * Lance 7 lets the count wrap around after a long run of NULL lists; the buffers tell the rest.
   */
  private void countLevels(int stated) throws IOException {
    int count = values.count;
    if (repetition != null) {
      long capacity = repetition.encoding.capacity(repetition.block);
      if (definition != null) {
        capacity = Math.max(capacity, definition.encoding.capacity(definition.block));
      }
      long laps = Math.max(0, capacity - stated) / LEVEL_COUNTS;
      count = leaf.context().allow(stated + laps * LEVEL_COUNTS, 2 * Long.BYTES);
      repetition.block.count = count;
    }
    if (definition != null) {
      Expect.that(count % LEVEL_COUNTS == stated, "a chunk has a wrong number of levels");
      definition.block.count = count;
    }
  }

  /** Returns the values of the current chunk, without their general compression. */
  Block values() throws IOException {
    if (compressed) {
      OutOfLine.run(this::expand);
    }
    return values;
  }

  private void expand() throws IOException {
    Block.Slice stored = values.first();
    long size = Objects.requireNonNull(expander).maxSize(stored.data, stored.start, stored.length);
    if (expanded.length < size) {
      expanded = new byte[leaf.context().allow(size, 1)];
    }
    stored.point(
        expanded, 0, expander.expand(stored.data, stored.start, stored.length, expanded, 0));
    compressed = false;
  }

  private static int aligned(int position) {
    return (position + ALIGNMENT - 1) & -ALIGNMENT;
  }
}

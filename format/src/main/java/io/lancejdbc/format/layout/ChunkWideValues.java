package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.FixedListFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes values of one width that no word holds: wide decimals, fixed-size lists and structs. */
final class ChunkWideValues implements ChunkValues {
  private final Chunks chunks;
  private final DataType type;
  private final @Nullable FixedLists lists;
  private final @Nullable ValueDecoder decoder;
  private final long bits;

  ChunkWideValues(Compression compression, Chunks chunks, Leaf leaf) throws IOException {
    this.chunks = chunks;
    type = leaf.format().type();
    if (compression.hasFixedSizeList() && leaf.format() instanceof FixedListFormat format) {
      lists = new FixedLists(compression, format);
      decoder = null;
      bits = lists.valueBits();
    } else {
      lists = null;
      decoder = ValueDecoder.of(compression, leaf.format(), leaf);
      bits = (long) decoder.width() * Byte.SIZE;
      if (bits < 0) {
        throw Compressions.misplaced(compression, "a mini-block of " + type);
      }
    }
    Expect.that(
        chunks.valueBuffers() == (lists == null ? 1 : lists.buffers()),
        "a chunk has a wrong number of buffers");
  }

  @Override
  public HeapColumn read(int first, Rows items, boolean @Nullable [] nulls) throws IOException {
    int[] offsets = items.offsets();
    ColumnBuilder values = ColumnBuilder.of(type, offsets.length);
    for (int from = 0, to = 0; from < offsets.length; from = to) {
      chunks.seek(first + offsets[from]);
      while (to < offsets.length && first + offsets[to] < chunks.end) {
        to++;
      }
      int[] indexes = new int[to - from];
      for (int i = 0; i < indexes.length; i++) {
        indexes[i] = first + offsets[from + i] - chunks.start;
      }
      values.appendAll(
          decode(
              chunks.values(),
              indexes,
              nulls == null ? null : Arrays.copyOfRange(nulls, from, to)));
    }
    return values.build();
  }

  private HeapColumn decode(Block block, int[] indexes, boolean @Nullable [] nulls)
      throws IOException {
    Block.Slice stored = block.buffers[block.buffers.length - 1];
    Expect.that(
        bits == 0 || block.count <= (long) stored.length * Byte.SIZE / bits,
        WordEncoding.TOO_SHORT);
    if (lists != null) {
      return lists.ofChunk(block, indexes, nulls);
    }
    int width = (int) (bits / Byte.SIZE);
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = stored.start + indexes[i] * width;
    }
    return Objects.requireNonNull(decoder)
        .decode(new Spans(stored.data, indexes, indexes, indexes.length, nulls));
  }
}

package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.MetadataCache;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.Layouts.MiniBlockLayout;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.FixedFormat;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a page of narrow values, which are compressed in chunks of a few kilobytes. */
final class MiniBlockReader implements PageReader {
  private static final int NUMBER_PICK_COST = 8;
  private static final int OTHER_PICK_COST = 2;

  private final StoredPage page;
  private final MiniBlockLayout layout;
  private final Leaf leaf;
  private final Layers layers;
  private @Nullable ChunkIndex index;
  private @Nullable Decoders decoders;

  private record IndexKey(StoredPage page, DataType type) {}

  private record Decoders(
      Chunks chunks,
      ChunkValues values,
      @Nullable ChunkWords definition,
      @Nullable ChunkRows lists) {}

  MiniBlockReader(StoredPage page, MiniBlockLayout layout, Leaf leaf) throws IOException {
    this.page = page;
    this.layout = layout;
    this.leaf = leaf;
    layers = leaf.layers(layout.getLayersList());
    Compressions.checked(layout.getValues());
    Expect.that(
        layout.hasRepetition() == isRepeated()
            && layout.hasDefinition() == layers.maxDefinition() > 0,
        "a page lacks the levels of its nesting");
  }

  private boolean isRepeated() {
    return layers.maxRepetition() > 0;
  }

  private ChunkIndex index() throws IOException {
    if (index == null) {
      index =
          MetadataCache.get(
              indexKey(), ChunkIndex.class, () -> new ChunkIndex(page, layout, leaf, isRepeated()));
    }
    return index;
  }

  private IndexKey indexKey() {
    return new IndexKey(page, leaf.format().type());
  }

  @Override
  public long rowBytes() throws IOException {
    ChunkIndex chunks = index();
    long each =
        leaf.format().heapBytes() + chunks.longestEntry + (isRepeated() ? Boxed.VALUE_BYTES : 0);
    long bytes = each * chunks.firstItems[chunks.count()];
    if (leaf.format() instanceof BytesFormat && chunks.dictionary == null) {
      bytes += chunks.chunks.size() * Growth.of(layout.getValues());
    }
    return bytes / page.rows();
  }

  @Override
  public boolean mayHaveNulls() {
    return layers.maxDefinition() > 0;
  }

  @Override
  public int pickCost() {
    boolean words =
        layout.hasDictionary() || (leaf.format() instanceof FixedFormat fixed && fixed.fitsWord());
    return words && leaf.lists().length == 1 ? NUMBER_PICK_COST : OTHER_PICK_COST;
  }

  @Override
  public void plan(Rows rows) throws IOException {
    index = index == null ? MetadataCache.find(indexKey(), ChunkIndex.class) : index;
    if (index == null
        && !leaf.input()
            .want(
                rows.span() > page.rows() / 2 && !rows.isSparse()
                    ? page.buffers()
                    : ChunkIndex.buffers(page))) {
      return;
    }
    ChunkIndex chunks = index();
    int first = rows.first() - page.firstRow();
    int[] runs = rows.runs();
    int last = -1;
    for (int run = 0; run < runs.length; run += 2) {
      int from = Math.max(last + 1, chunks.chunkOfRow(first + runs[run]));
      last = chunks.lastChunkBefore(first + runs[run + 1]);
      if (from <= last) {
        leaf.input().want(chunks.range(from, last));
      }
    }
  }

  @Override
  public Nested read(Rows rows) throws IOException {
    if (decoders == null) {
      decoders = OutOfLine.get(this::open);
    }
    Chunks chunks = decoders.chunks();
    int first = rows.first() - page.firstRow();
    chunks.expect(
        chunks.index.chunkOfRow(first), chunks.index.lastChunkBefore(first + rows.span()), rows);
    ChunkRows lists = decoders.lists();
    if (lists == null) {
      ChunkWords defined = decoders.definition();
      Levels levels =
          new Levels(
              rows.count(), rows.count(), null, defined == null ? null : defined.read(first, rows));
      Nesting nesting = OutOfLine.get(() -> layers.unravel(levels));
      return new Nested(decoders.values().read(first, rows, nesting.leafNulls()), nesting);
    }
    Rows.Builder found = new Rows.Builder();
    Nesting nesting = layers.unravel(lists.read(first, rows, found));
    Rows items = found.build();
    Expect.that(
        items.count() == nesting.leafCount(), "the levels of a page do not match its values");
    leaf.context().allow(items.count() * leaf.format().heapBytes(), 1);
    Column values =
        items.count() == 0
            ? HeapColumn.of(leaf.format().type(), List.of())
            : decoders.values().read(items.first(), items, nesting.leafNulls());
    return new Nested(values, nesting);
  }

  private Decoders open() throws IOException {
    Chunks chunks = new Chunks(layout, index(), leaf);
    Chunks.ChunkLevels definition = chunks.definition;
    return new Decoders(
        chunks,
        ChunkValues.of(layout.getValues(), chunks, leaf),
        definition == null ? null : new ChunkWords(chunks, definition.encoding, definition.block),
        isRepeated() ? new ChunkRows(chunks, layers, leaf.context()) : null);
  }
}

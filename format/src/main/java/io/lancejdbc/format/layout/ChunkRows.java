package io.lancejdbc.format.layout;

import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.file.Rows;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the levels and the items of rows in a mini-block page of lists, whose rows span chunks. */
final class ChunkRows {
  private static final String MALFORMED = "the lists of a page do not match its index";

  private final Chunks chunks;
  private final Layers layers;
  private final ReadContext context;
  private long[] repetition = new long[0];
  private long @Nullable [] definition;

  /** The chunk whose levels are decoded, and the next entry, row and item in it. */
  private int chunk = -1;

  private int entries;
  private int entry;
  private int row;
  private int item;

  ChunkRows(Chunks chunks, Layers layers, ReadContext context) {
    this.chunks = chunks;
    this.layers = layers;
    this.context = context;
  }

  /**
   * Returns the levels of some rows, whose offsets count from {@code first}, and adds their items.
   */
  Levels read(int first, Rows rows, Rows.Builder items) throws IOException {
    Levels.Builder levels = new Levels.Builder(layers, rows.count(), context);
    int[] runs = rows.runs();
    for (int run = 0; run < runs.length; run += 2) {
      int from = first + runs[run];
      int to = first + runs[run + 1];
      int holder = chunks.index.chunkOfRow(from);
      if (holder != chunk || row > from) {
        decode(holder);
      }
      skipTo(from);
      Expect.that(entry < entries, MALFORMED);
      int firstItem = item;
      copyTo(to, levels);
      items.add(firstItem, item);
    }
    return levels.build(rows.count());
  }

  private void copyTo(int to, Levels.Builder levels) throws IOException {
    while (true) {
      int start = entry;
      skipTo(to);
      levels.addAll(repetition, definition, start, entry);
      if (entry < entries) {
        return;
      }
      ChunkIndex index = chunks.index;
      Expect.that(
          row == index.firstRows[chunk + 1] && item == index.firstItems[chunk + 1], MALFORMED);
      if (chunk + 1 == index.count()) {
        return;
      }
      decode(chunk + 1);
    }
  }

  /** Moves to the first entry of a row, or to the end of the chunk. */
  private void skipTo(int wanted) {
    long[] repeated = repetition;
    long[] defined = definition;
    int newRow = layers.maxRepetition();
    int visible = layers.maxVisible();
    int at = entry;
    int rows = row;
    int items = item;
    for (; at < entries; at++) {
      if (repeated[at] == newRow) {
        if (rows == wanted) {
          break;
        }
        rows++;
      }
      items += defined == null || defined[at] <= visible ? 1 : 0;
    }
    entry = at;
    row = rows;
    item = items;
  }

  private void decode(int next) throws IOException {
    chunk = -1;
    chunks.enter(next);
    Chunks.ChunkLevels repeated = Objects.requireNonNull(chunks.repetition);
    entries = repeated.block.count;
    if (repetition.length < entries) {
      repetition = new long[entries];
      definition = chunks.definition == null ? null : new long[entries];
    }
    repeated.encoding.decode(repeated.block, repetition, 0);
    if (chunks.definition != null && definition != null) {
      chunks.definition.encoding.decode(chunks.definition.block, definition, 0);
    }
    chunk = next;
    entry = 0;
    row = chunks.index.firstRows[next];
    item = chunks.start;
  }
}

package io.lancejdbc.format.write;

import io.lancejdbc.format.proto.Layouts.MiniBlockLayout;
import io.lancejdbc.format.proto.Layouts.PageLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of small chunks. Each has its levels and, but for the last, a power of two of values. */
final class MiniBlockPage {
  private static final int ALIGNMENT = Long.BYTES;
  private static final int MAX_CHUNK_VALUES = 4096;
  private static final int MAX_CHUNK_BYTES = 32 << 10;
  private static final int MAX_LARGE_CHUNK_BYTES = 1 << 30;
  private static final int MAX_LEVEL_BYTES = 0xFFFF;

  /** A look-up of one row reads a whole chunk. */
  private static final int USUAL_CHUNK_BYTES = 12 << 10;

  private static final int LOG_BITS = 4;

  private record Chunk(int firstLevel, int endLevel, int firstValue, int endValue) {}

  private final PageRows page;
  private final Levels levels;
  private final Values values;

  /** The level of each of the page's values; empty without lists, where the two count alike. */
  private final int[] levelOfValue;

  private final int levelBuffers;

  /** The width of the size of a chunk, and of that of a buffer of values. */
  private final int sizeBytes;

  private final List<Chunk> chunks = new ArrayList<>();

  private MiniBlockPage(PageRows page, boolean large) {
    this.sizeBytes = large ? Integer.BYTES : Short.BYTES;
    this.page = page;
    this.levels = page.levels();
    this.values = page.values();
    this.levelBuffers = (levels.hasRepetition() ? 1 : 0) + (page.hasDefinition() ? 1 : 0);
    this.levelOfValue = new int[levels.hasRepetition() ? page.valueCount() : 0];
    for (int level = page.firstLevel(), value = 0; value < levelOfValue.length; level++) {
      if (levels.hasSlot(level)) {
        levelOfValue[value++] = level;
      }
    }
  }

  /**
   * Returns null if a wide value, or a long run of NULL or empty lists, fits into no chunk.
   *
   * @param large whether sizes have 32 bits, as they must from file version 2.2 on
   */
  static @Nullable MiniBlockPage plan(PageRows page, boolean large) {
    MiniBlockPage planned = new MiniBlockPage(page, large);
    for (int value = page.firstValue(); value < page.endValue(); ) {
      Chunk next = planned.nextChunk(value);
      if (planned.bytes(next) > (large ? MAX_LARGE_CHUNK_BYTES : MAX_CHUNK_BYTES)
          || levelBytes(next) > MAX_LEVEL_BYTES) {
        return null;
      }
      planned.chunks.add(next);
      value = next.endValue();
    }
    return planned;
  }

  private Chunk nextChunk(int first) {
    int count = Math.min(page.endValue() - first, MAX_CHUNK_VALUES);
    Chunk chunk = chunk(first, count);
    while (count > 2 && bytes(chunk) > USUAL_CHUNK_BYTES) {
      count = Integer.highestOneBit(count - 1);
      chunk = chunk(first, count);
    }
    return chunk;
  }

  private Chunk chunk(int first, int count) {
    return new Chunk(levelAt(first), levelAt(first + count), first, first + count);
  }

  /** Returns the first level of a chunk that begins with a value. */
  private int levelAt(int value) {
    if (!levels.hasRepetition()) {
      return value;
    }
    if (value == page.firstValue()) {
      return page.firstLevel();
    }
    return value == page.endValue()
        ? page.endLevel()
        : levelOfValue[value - page.firstValue() - 1] + 1;
  }

  private long bytes(Chunk chunk) {
    int[] sizes = values.bufferSizes(chunk.firstValue(), chunk.endValue());
    long bytes =
        ByteSink.aligned((1 + levelBuffers) * Short.BYTES + sizes.length * sizeBytes, ALIGNMENT);
    bytes += (long) levelBuffers * ByteSink.aligned(levelBytes(chunk), ALIGNMENT);
    for (int size : sizes) {
      bytes += ByteSink.aligned(size, ALIGNMENT);
    }
    return bytes;
  }

  private static int levelBytes(Chunk chunk) {
    return (chunk.endLevel() - chunk.firstLevel()) * Short.BYTES;
  }

  PageLayout write(PageBuffers buffers) throws IOException {
    MiniBlockLayout.Builder layout =
        MiniBlockLayout.newBuilder()
            .setValues(values.compression())
            .addAllLayers(page.layers())
            .setValueBuffers(values.bufferSizes(0, 0).length)
            .setItems(page.valueCount())
            .setLargeChunks(sizeBytes == Integer.BYTES);
    buffers.add(chunkTable());
    FileOutput out = buffers.start();
    for (Chunk chunk : chunks) {
      write(chunk, out);
      out.drain();
    }
    buffers.end();
    if (values instanceof DictionaryValues dictionary) {
      dictionary.writeEntries(layout, buffers.start().sink());
      buffers.end();
    }
    if (page.hasDefinition()) {
      layout.setDefinition(Values.flat(Short.SIZE));
    }
    if (levels.hasRepetition()) {
      layout.setRepetition(Values.flat(Short.SIZE)).setRepetitionIndexDepth(1);
      buffers.add(repetitionIndex());
    }
    return PageLayout.newBuilder().setMiniBlock(layout).build();
  }

  private ByteSink chunkTable() {
    ByteSink table = new ByteSink();
    for (Chunk chunk : chunks) {
      int count = chunk.endValue() - chunk.firstValue();
      int log = chunk.endValue() == page.endValue() ? 0 : Integer.numberOfTrailingZeros(count);
      table.put((bytes(chunk) / ALIGNMENT - 1) << LOG_BITS | log, sizeBytes);
    }
    return table;
  }

  private void write(Chunk chunk, FileOutput file) {
    ByteSink out = file.sink();
    int[] sizes = values.bufferSizes(chunk.firstValue(), chunk.endValue());
    out.put(levelBuffers == 0 ? 0 : chunk.endLevel() - chunk.firstLevel(), Short.BYTES);
    for (int i = 0; i < levelBuffers; i++) {
      out.put(levelBytes(chunk), Short.BYTES);
    }
    for (int size : sizes) {
      out.put(size, sizeBytes);
    }
    file.align(ALIGNMENT);
    if (levels.hasRepetition()) {
      levels.writeRepetitions(chunk.firstLevel(), chunk.endLevel(), out);
      file.align(ALIGNMENT);
    }
    if (page.hasDefinition()) {
      levels.writeDefinitions(chunk.firstLevel(), chunk.endLevel(), out);
      file.align(ALIGNMENT);
    }
    for (int i = 0; i < sizes.length; i++) {
      values.writeBuffer(i, chunk.firstValue(), chunk.endValue(), out);
      file.align(ALIGNMENT);
    }
  }

  /** Gives for each chunk the rows that end in it, and the levels that are left over. */
  private ByteSink repetitionIndex() {
    ByteSink index = new ByteSink();
    for (Chunk chunk : chunks) {
      int ended = 0;
      int lastEnd = chunk.firstLevel();
      for (int level = chunk.firstLevel() + 1; level <= chunk.endLevel(); level++) {
        if (level == page.endLevel() || levels.startsRow(level)) {
          ended++;
          lastEnd = level;
        }
      }
      index.put(ended, Long.BYTES);
      index.put(chunk.endLevel() - lastEnd, Long.BYTES);
    }
    return index;
  }
}

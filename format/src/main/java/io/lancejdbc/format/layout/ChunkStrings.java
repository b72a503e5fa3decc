package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.codec.FsstTable;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.BytesFormat;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the strings of a page whose chunks each hold offsets and then bytes. */
final class ChunkStrings implements ChunkValues {
  private static final String MALFORMED = "the offsets of strings are malformed";

  private final Chunks chunks;
  private final BytesFormat format;
  private final ReadContext context;
  private final @Nullable FsstTable symbols;
  private final int offsetBytes;

  ChunkStrings(Compression compression, Chunks chunks, BytesFormat format, ReadContext context)
      throws IOException {
    this.chunks = chunks;
    this.format = format;
    this.context = context;
    symbols =
        compression.hasFsst()
            ? FsstTable.of(compression.getFsst().getSymbols().toByteArray())
            : null;
    Compression plain = compression.hasFsst() ? compression.getFsst().getValues() : compression;
    if (!plain.hasVariable()) {
      throw Compressions.misplaced(plain, "strings");
    }
    offsetBytes =
        Compressions.offsetBytes(
            Compressions.flatBits(plain.getVariable().getOffsets(), "offsets"));
    Expect.that(chunks.valueBuffers() == 1, MALFORMED);
  }

  @Override
  public HeapColumn read(int first, Rows items, boolean @Nullable [] nulls) throws IOException {
    // Expanding a few strings too many costs less than stopping at each gap.
    boolean whole = items.count() > items.span() / 2;
    int[] runs = whole ? new int[] {0, items.span()} : items.runs();
    int[] starts = new int[whole ? items.span() : items.count()];
    int[] lengths = new int[starts.length];
    byte[] bytes = OutOfLine.get(() -> read(first, runs, starts, lengths));
    if (whole) {
      items.compact(starts);
      items.compact(lengths);
    }
    return format.column(bytes, starts, lengths, items.count(), nulls);
  }

  private byte[] read(int first, int[] runs, int[] starts, int[] lengths) throws IOException {
    int used = 0;
    int done = 0;
    for (int run = 0; run < runs.length; run += 2) {
      int end = first + runs[run + 1];
      for (int item = first + runs[run]; item < end; ) {
        chunks.seek(item);
        int count = Math.min(end, chunks.end) - item;
        used = append(chunks.values(), item - chunks.start, count, starts, lengths, done, used);
        item += count;
        done += count;
      }
    }
    return Arrays.copyOf(chunks.values().scratch.text(used), used);
  }

  /** Appends consecutive strings of a chunk, and returns where they end. */
  private int append(
      Block block, int index, int count, int[] starts, int[] lengths, int at, int used)
      throws IOException {
    Block.Slice chunk = block.first();
    byte[] data = chunk.data;
    int tableBytes = (block.count + 1) * offsetBytes;
    Expect.that(tableBytes <= chunk.length, MALFORMED);
    int table = chunk.start + index * offsetBytes;
    int from = Bytes.getInt(data, table);
    int previous = from;
    int signs = from | (from - tableBytes);
    for (int i = 0; i < count; i++) {
      int next = Bytes.getInt(data, table + (i + 1) * offsetBytes);
      starts[at + i] = previous - from + used;
      lengths[at + i] = next - previous;
      signs |= next | (next - previous);
      previous = next;
    }
    Expect.that(signs >= 0 && previous <= chunk.length, MALFORMED);
    int length = previous - from;
    long needed = used + (long) length * (symbols == null ? 1 : FsstTable.MAX_GROWTH);
    byte[] text = block.scratch.text(context.allow(needed, 1));
    if (symbols == null) {
      System.arraycopy(data, chunk.start + from, text, used, length);
      return (int) needed;
    }
    int[] places = block.scratch.places(length + 1);
    symbols.expand(data, chunk.start + from, length, text, used, places);
    for (int i = at; i < at + count; i++) {
      int code = starts[i] - used;
      starts[i] = places[code];
      lengths[i] = places[code + lengths[i]] - places[code];
    }
    return places[length];
  }
}

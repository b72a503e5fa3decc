package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.column.VectorSink;
import io.lancejdbc.format.codec.Expander;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.MetadataCache;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.Layouts.FullZipLayout;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.FixedListFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a page of wide values. Each entry is a control word with its levels, and then its value. If
 * rows differ in size, a second buffer holds where each begins.
 */
final class FullZipReader implements PageReader {
  private static final int MAX_LEVEL_BITS = 16;

  /** A local read goes on through a gap of up to this many bytes. */
  private static final int MAX_GAP_BYTES = 4 << 10;

  /** So many bytes of vectors stay in the processor's cache between their copies. */
  private static final int MAX_LENT_BYTES = 128 << 10;

  private static final String MALFORMED = "the rows of a page do not fit in it";

  private final StoredPage page;
  private final FullZipLayout layout;
  private final Leaf leaf;
  private final Layers layers;
  private final ValueDecoder decoder;
  private final ByteRange zipped;
  private final int controlBytes;
  private final int lengthBytes;
  private @Nullable RowStarts starts;

  private record RowStarts(byte[] table, int bits) implements MetadataCache.Weighted {
    @Override
    public long bytes() {
      return table.length;
    }
  }

  FullZipReader(StoredPage page, FullZipLayout layout, Leaf leaf) throws IOException {
    this.page = page;
    this.layout = layout;
    this.leaf = leaf;
    layers = leaf.layers(layout.getLayersList());
    decoder = ValueDecoder.of(Compressions.checked(layout.getValues()), leaf.format(), leaf);
    zipped = page.buffer(0);
    int bits =
        Expect.atMost(layout.getRepetitionBits(), MAX_LEVEL_BITS, MALFORMED)
            + Expect.atMost(layout.getDefinitionBits(), MAX_LEVEL_BITS, MALFORMED);
    controlBytes = bits > Short.SIZE ? Integer.BYTES : (int) Bytes.holding(bits);
    if (decoder.width() == ValueDecoder.VARIABLE) {
      lengthBytes = Compressions.offsetBytes(layout.getLengthBits());
    } else {
      lengthBytes = 0;

      Expect.that(layout.hasValueBits(), ValueDecoder.WRONG_WIDTH);
    }
    Expect.that(
        !isEven() || zipped.size() == (long) page.rows() * (controlBytes + decoder.width()),
        MALFORMED);
  }

  /** Tells whether all rows have one size. */
  private boolean isEven() {
    return lengthBytes == 0 && layers.maxRepetition() == 0;
  }

  @Override
  public long rowBytes() {
    long items = Math.min(Integer.toUnsignedLong(layout.getItems()), zipped.size() + page.rows());
    long bytes = Math.max(items, page.rows()) * (leaf.format().heapBytes() + Boxed.VALUE_BYTES);
    return (bytes + (lengthBytes == 0 ? 0 : zipped.size() * Growth.of(layout.getValues())))
        / page.rows();
  }

  /** A compressed value may grow thousands of times, and only its own bytes tell. */
  @Override
  public boolean exceeds(Rows rows, long bytes) throws IOException {
    Expander expander = decoder instanceof ValueDecoder.Strings strings ? strings.expander() : null;
    if (expander == null || !layout.getValues().hasGeneral()) {
      return false;
    }
    Entries entries = entries(rows);
    long size = 0;
    for (int i = 0; i < entries.count; i++) {
      int length = entries.lengths[i];
      size += length == 0 ? 0 : expander.maxSize(entries.data, entries.starts[i], length);
    }
    return size > bytes;
  }

  @Override
  public boolean mayHaveNulls() {
    return layers.maxDefinition() > 0;
  }

  @Override
  public int pickCost() {
    return 1;
  }

  @Override
  public void plan(Rows rows) throws IOException {
    starts = starts == null ? MetadataCache.find(page, RowStarts.class) : starts;
    if (isEven() || starts != null || leaf.input().want(page.buffer(1))) {
      leaf.input().want(ranges(rows));
    }
  }

  /** Returns the bytes of each run of rows. */
  private List<ByteRange> ranges(Rows rows) throws IOException {
    int first = rows.first() - page.firstRow();
    int[] runs = rows.runs();
    List<ByteRange> ranges = new ArrayList<>(runs.length / 2);
    long end = 0;
    for (int run = 0; run < runs.length; run += 2) {
      long start = startOf(first + runs[run]);
      Expect.that(start >= end, MALFORMED);
      end = startOf(first + runs[run + 1]);
      ranges.add(zipped.part(start, end - start));
    }
    return ranges;
  }

  private long startOf(int row) throws IOException {
    if (isEven()) {
      return (long) row * (controlBytes + decoder.width());
    }
    if (starts == null) {
      starts = MetadataCache.get(page, RowStarts.class, this::readStarts);
    }
    return Bytes.word(starts.table(), 0, starts.bits(), row);
  }

  private RowStarts readStarts() throws IOException {
    long width = page.buffer(1).size() / (page.rows() + 1L);
    Expect.that(
        Long.bitCount(width) == 1
            && width <= Long.BYTES
            && width * (page.rows() + 1L) == page.buffer(1).size(),
        MALFORMED);
    return new RowStarts(leaf.input().read(page.buffer(1)), (int) width * Byte.SIZE);
  }

  @Override
  public Nested read(Rows rows) throws IOException {
    Entries entries = entries(rows);
    Nesting nesting = layers.unravel(entries.levels.build(rows.count()));
    Expect.that(entries.count == nesting.leafCount(), MALFORMED);
    leaf.context().allow(entries.count * leaf.format().heapBytes(), 1);
    Spans values =
        new Spans(
            entries.data, entries.starts, entries.lengths, entries.count, nesting.leafNulls());
    return new Nested(OutOfLine.get(() -> decoder.decode(values)), nesting);
  }

  @Override
  public boolean lendVectors(Rows rows, VectorSink sink) throws IOException {
    if (leaf.lists().length > 1
        || !isEven()
        || !(decoder instanceof FixedLists lists && lists.isPlain())
        || !(leaf.format() instanceof FixedListFormat format && format.holdsFloats())) {
      return false;
    }
    float[] vector = new float[format.size()];
    int step = Math.max(1, MAX_LENT_BYTES / decoder.width());
    int done = 0;
    for (int from = rows.first(); from < rows.end(); ) {
      int to = rows.after(from, step);
      Rows some = rows.within(from, to);
      Entries entries = entries(some);
      boolean[] nulls = layers.unravel(entries.levels.build(some.count())).leafNulls();
      Expect.that(entries.count == some.count(), MALFORMED);
      for (int i = 0; i < entries.count; i++) {
        if (nulls == null || !nulls[i]) {
          format.readFloats(entries.data, entries.starts[i], vector);
          sink.accept(done + i, vector);
        }
      }
      done += entries.count;
      from = rows.next(to);
    }
    return true;
  }

  private Entries entries(Rows rows) throws IOException {
    List<ByteRange> ranges = ranges(rows);
    int[] places = new int[ranges.size()];
    Entries entries = new Entries(read(ranges, places), rows.count());
    int[] runs = rows.runs();
    for (int i = 0; i < places.length; i++) {
      entries.unzip(
          places[i], places[i] + (int) ranges.get(i).size(), runs[2 * i + 1] - runs[2 * i]);
    }
    return entries;
  }

  /** Reads ranges into one array, and notes the place of each in it. */
  private byte[] read(List<ByteRange> ranges, int[] places) throws IOException {
    List<ByteRange> reads = new ArrayList<>();
    long maxGap = leaf.input().isRemote() ? 0 : MAX_GAP_BYTES;
    long size = 0;
    for (int i = 0; i < places.length; i++) {
      ByteRange range = ranges.get(i);
      long gap = i == 0 ? Long.MAX_VALUE : range.position() - ranges.get(i - 1).end();
      if (gap <= maxGap) {
        ByteRange last = reads.remove(reads.size() - 1);
        reads.add(new ByteRange(last.position(), range.end() - last.position()));
        size += gap;
      } else {
        reads.add(range);
      }
      places[i] = (int) size;
      size += range.size();
    }
    int length = leaf.context().allow(size, 1);
    byte[] data = lengthBytes == 0 ? leaf.scratch().stored(length) : new byte[length];
    int at = 0;
    for (ByteRange range : reads) {
      leaf.input().read(range, data, at);
      at += (int) range.size();
    }
    return data;
  }

  /** The levels and the values that have been found so far. */
  private final class Entries {
    private final byte[] data;
    private final Levels.Builder levels;
    private int[] starts;
    private int[] lengths;
    private int count;

    Entries(byte[] data, int rows) {
      this.data = data;
      levels = new Levels.Builder(layers, rows, leaf.context());
      starts = new int[rows];
      lengths = new int[rows];
    }

    void unzip(int from, int to, int rows) throws IOException {
      int definitionBits = layout.getDefinitionBits();
      int begun = 0;
      for (int position = from; isEven() ? begun < rows : position < to; ) {
        Expect.that(controlBytes <= to - position, MALFORMED);
        long control =
            controlBytes == 0 ? 0 : Bytes.word(data, position, controlBytes * Byte.SIZE, 0);
        long repetition = control >>> definitionBits;
        long definition = control & ((1 << definitionBits) - 1);
        Expect.that(
            definition <= layers.maxDefinition()
                && (position > from || repetition == layers.maxRepetition()),
            MALFORMED);
        position += controlBytes;
        levels.add(repetition, definition);
        begun += repetition == layers.maxRepetition() ? 1 : 0;
        if (definition <= layers.maxVisible()) {
          position = addValue(position, to, definition == 0);
        } else {
          Expect.that(controlBytes > 0, MALFORMED);
        }
      }
      Expect.that(begun == rows, MALFORMED);
    }

    /** A NULL has the bytes of a value only if all values have one width. */
    private int addValue(int position, int to, boolean valid) throws IOException {
      int start = position;
      long length = Math.max(0, decoder.width());
      if (lengthBytes > 0 && valid) {
        Expect.that(lengthBytes <= to - position, MALFORMED);
        length = Bytes.word(data, position, lengthBytes * Byte.SIZE, 0);
        start += lengthBytes;
      }
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, leaf.context().allow(2L * count, Integer.BYTES));
        lengths = Arrays.copyOf(lengths, starts.length);
      }
      starts[count] = start;
      lengths[count] = Expect.atMost(length, to - start, MALFORMED);
      return start + lengths[count++];
    }
  }
}

package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.ByteRange;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.MetadataCache;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.file.StoredPage;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.proto.Layouts.ConstantLayout;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.BytesFormat;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a page whose values are all the same, or all NULL. Its buffers are the value, unless that
 * is in the layout, and the repetition and definition levels, if it has any.
 */
final class ConstantReader implements PageReader {
  private static final String MALFORMED = "a page of one value is malformed";

  private final StoredPage page;
  private final ConstantLayout layout;
  private final Leaf leaf;
  private final Layers layers;
  private @Nullable Contents contents;

  private record Key(StoredPage page, DataType type) {}

  /**
   * The page's buffers.
   *
   * @param value one row
   * @param rowStarts the first entry of each row, and the end; null without lists
   */
  private record Contents(
      HeapColumn value,
      char @Nullable [] repetition,
      char @Nullable [] definition,
      int @Nullable [] rowStarts)
      implements MetadataCache.Weighted {
    @Override
    public long bytes() {
      return value.estimatedBytes()
          + (definition == null ? 0L : definition.length) * Character.BYTES
          + (repetition == null ? 0L : repetition.length) * (Character.BYTES + Integer.BYTES);
    }
  }

  ConstantReader(StoredPage page, ConstantLayout layout, Leaf leaf) throws IOException {
    this.page = page;
    this.layout = layout;
    this.leaf = leaf;
    layers = leaf.layers(layout.getLayersList());
    int buffers = page.buffers().size();
    Expect.that(buffers <= 3 && !(layout.hasValue() && buffers % 2 == 1), MALFORMED);
  }

  private Contents contents() throws IOException {
    if (contents == null) {
      contents = MetadataCache.get(key(), Contents.class, this::load);
    }
    return contents;
  }

  private Key key() {
    return new Key(page, leaf.format().type());
  }

  private Contents load() throws IOException {
    int first = page.buffers().size() % 2;
    boolean levelled = page.buffers().size() > 1;
    char[] repetition =
        levelled
            ? levels(page.buffer(first), layout.getRepetition(), layout.getRepetitionLevels())
            : null;
    char[] definition =
        levelled
            ? levels(page.buffer(first + 1), layout.getDefinition(), layout.getDefinitionLevels())
            : null;
    int entries = repetition == null ? page.rows() : repetition.length;
    Expect.that(
        (repetition != null) == layers.maxRepetition() > 0
            && (definition == null || definition.length == entries),
        MALFORMED);
    return new Contents(
        value(), repetition, definition, repetition == null ? null : rowStarts(repetition));
  }

  private char @Nullable [] levels(ByteRange buffer, Compression compression, long count)
      throws IOException {
    if (compression.getSerializedSize() == 0) {
      char[] levels =
          new char[leaf.context().allow(buffer.size() / Character.BYTES, Character.BYTES)];
      Bytes.view(leaf.input().read(buffer), 0, (int) buffer.size()).asCharBuffer().get(levels);
      return levels.length == 0 ? null : levels;
    }
    long[] words =
        BlockDecoder.words(
            Compressions.checked(compression), leaf.input().read(buffer), count, leaf.context());
    char[] levels = new char[words.length];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (char) words[i];
    }
    return levels;
  }

  private int[] rowStarts(char[] repetition) throws IOException {
    int[] starts =
        IntStream.rangeClosed(0, repetition.length)
            .filter(
                entry -> entry == repetition.length || repetition[entry] == layers.maxRepetition())
            .toArray();
    Expect.that(starts.length == page.rows() + 1L && starts[0] == 0, MALFORMED);
    return starts;
  }

  /** A buffer holds the value's Arrow buffers, after their number and their sizes. */
  private HeapColumn value() throws IOException {
    if (layout.hasValue()) {
      return fixed(layout.getValue().toByteArray(), 0);
    }
    if (page.buffers().size() % 2 == 0) {
      return HeapColumn.repeat(leaf.format().type(), null, 1);
    }
    byte[] data = leaf.input().read(page.buffer(0));
    int buffers = leaf.format() instanceof BytesFormat ? 2 : 1;
    int start = (1 + buffers) * Integer.BYTES;
    Expect.that(data.length >= start && Bytes.getInt(data, 0) == buffers, MALFORMED);
    if (!(leaf.format() instanceof BytesFormat format)) {
      return fixed(data, start);
    }
    int tableBytes =
        Expect.atMost(Bytes.getInt(data, Integer.BYTES), data.length - start, MALFORMED);
    int bits = Compressions.offsetBytes(tableBytes * (Byte.SIZE / 2L)) * Byte.SIZE;
    int end =
        Expect.atMost(
            Bytes.word(data, start, bits, 1), data.length - start - tableBytes, MALFORMED);
    int from = Expect.atMost(Bytes.word(data, start, bits, 0), end, MALFORMED);
    return format.column(
        data, new int[] {start + tableBytes + from}, new int[] {end - from}, 1, null);
  }

  private HeapColumn fixed(byte[] data, int start) throws IOException {
    Spans one = new Spans(data, new int[] {start}, new int[1], 1, null);
    return ValueDecoder.Flat.of((data.length - start) * (long) Byte.SIZE, leaf.format())
        .decode(one)
        .decode();
  }

  @Override
  public long rowBytes() throws IOException {
    char[] repetition = contents().repetition();
    long each = contents().value().estimatedBytes();
    return repetition == null ? each : (each + Boxed.VALUE_BYTES) * repetition.length / page.rows();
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
  public void plan(Rows rows) {
    if (contents == null && MetadataCache.find(key(), Contents.class) == null) {
      leaf.input().want(page.buffers());
    }
  }

  @Override
  public Nested read(Rows rows) throws IOException {
    Contents stored = contents();
    Nesting nesting = layers.unravel(levels(stored, rows));
    int[] positions = new int[nesting.leafCount()];
    boolean[] nulls = nesting.leafNulls();
    for (int i = 0; nulls != null && i < positions.length; i++) {
      positions[i] = nulls[i] ? -1 : 0;
    }
    return new Nested(stored.value().take(positions, positions.length), nesting);
  }

  private Levels levels(Contents stored, Rows rows) {
    char[] repetition = stored.repetition();
    char[] definition = stored.definition();
    int[] starts = stored.rowStarts();
    if (repetition == null && definition == null) {
      return new Levels(rows.count(), rows.count(), null, null);
    }
    Levels.Builder levels = new Levels.Builder(layers, rows.count(), leaf.context());
    int first = rows.first() - page.firstRow();
    int[] runs = rows.runs();
    for (int run = 0; run < runs.length; run += 2) {
      int from = first + runs[run];
      int to = first + runs[run + 1];
      for (int entry = starts == null ? from : starts[from];
          entry < (starts == null ? to : starts[to]);
          entry++) {
        levels.add(
            repetition == null ? 0 : repetition[entry], definition == null ? 0 : definition[entry]);
      }
    }
    return levels.build(rows.count());
  }
}

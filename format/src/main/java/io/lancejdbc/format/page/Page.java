package io.lancejdbc.format.page;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.format.Message;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The description of consecutive rows of one column. They are stored in Lance's mini-block layout,
 * as chunks of a few kilobytes, or not at all if they are all the same.
 */
final class Page {
  /** The buffers of a mini-block page. */
  static final int CHUNK_TABLE = 0;

  static final int CHUNKS = 1;
  static final int DICTIONARY = 2;

  // Field numbers in Lance's file2.proto and encodings_v2_1.proto, message by message.
  private static final int PAGE_POSITIONS = 1;
  private static final int PAGE_SIZES = 2;
  private static final int PAGE_ROWS = 3;
  private static final int PAGE_ENCODING = 4;
  private static final int PAGE_PRIORITY = 5;
  private static final int ENCODING_DIRECT = 2;
  private static final int LAYOUT_MINI_BLOCK = 1;
  private static final int LAYOUT_CONSTANT = 2;
  private static final int CONSTANT_LAYERS = 5;
  private static final int CONSTANT_VALUE = 6;
  private static final int LEVELS = 2;
  private static final int VALUES = 3;
  private static final int ENTRIES = 4;
  private static final int ENTRY_COUNT = 5;
  private static final int LAYERS = 6;
  private static final int BUFFER_COUNT = 7;
  private static final int ITEM_COUNT = 9;
  private static final int LARGE_CHUNKS = 10;
  private static final int VARIABLE = 2;
  private static final int FSST = 6;
  private static final int GENERAL = 10;
  private static final int SCHEME_LZ4 = 1;
  private static final long ALL_VALID = 1;
  private static final long NULLABLE = 3;

  /** A larger dictionary costs too much to load for each piece of a scan. */
  private static final int MAX_DICTIONARY_BYTES = 2 << 20;

  private static final int MAX_EXPANDED_DICTIONARY_BYTES = 8 << 20;
  private static final int MAX_CHUNKS_BYTES = 256 << 20;

  /** Wider rows would make batches short, and the SDK holds them outside the heap. */
  private static final int MAX_ROW_BYTES = 2 << 10;

  /** Few texts shrink by more than this under FSST. */
  private static final int USUAL_GROWTH = 4;

  final ValueFormat format;
  final int rows;
  final long[] positions;
  final long[] sizes;

  /** The one value of all rows, if there are no chunks. */
  @Nullable HeapColumn constant;

  /** Encodes a level for each row that is 0 unless the row is NULL. */
  @Nullable FixedWidthEncoding levels;

  /** Encodes numbers or positions in the dictionary; null for strings that are in the chunks. */
  @Nullable FixedWidthEncoding words;

  @Nullable FsstTable symbols;
  int offsetBits;
  int bufferCount;
  boolean largeChunks;

  /** The size of the dictionary, or 0. */
  int entryCount;

  /** Encodes the dictionary, unless it holds strings. */
  @Nullable FixedWidthEncoding entries;

  /** About how much heap a decoded row takes. */
  long rowBytes = Long.BYTES;

  /** How much heap the decoded dictionary takes. */
  long dictionaryBytes;

  private boolean compressedEntries;

  /** Fails for any layout but those that {@link PageReader} decodes. */
  Page(Message page, ValueFormat format, FileChannel file) throws IOException {
    page.only(PAGE_POSITIONS, PAGE_SIZES, PAGE_ROWS, PAGE_ENCODING, PAGE_PRIORITY);
    this.format = format;
    rows = page.number(PAGE_ROWS);
    positions = page.numbers(PAGE_POSITIONS);
    sizes = page.numbers(PAGE_SIZES);
    Message any = page.message(PAGE_ENCODING).message(ENCODING_DIRECT).message(1);
    Message.expect(any.bytes(1).toStringUtf8().equals("/lance.encodings21.PageLayout"));
    Message layout = any.message(2);
    if (layout.choice() == LAYOUT_CONSTANT) {
      readConstant(layout.message(LAYOUT_CONSTANT).only(CONSTANT_LAYERS, CONSTANT_VALUE));
    } else {
      readMiniBlock(layout.message(LAYOUT_MINI_BLOCK));
      measure(file);
    }
  }

  byte[] dictionary(FileChannel file) throws IOException {
    byte[] data = Bytes.read(file, positions[DICTIONARY], sizes[DICTIONARY]);
    return compressedEntries ? Lz4.expand(data, MAX_EXPANDED_DICTIONARY_BYTES) : data;
  }

  private void measure(FileChannel file) throws IOException {
    long fileBytes = file.size();
    for (int i = 0; i < sizes.length; i++) {
      Message.expect(sizes[i] >= 0 && positions[i] >= 0 && sizes[i] <= fileBytes - positions[i]);
    }
    Message.expect(
        rows > 0
            && sizes[CHUNK_TABLE] <= (long) rows * Integer.BYTES
            && sizes[CHUNKS] <= MAX_CHUNKS_BYTES);
    dictionaryBytes = (long) entryCount * Long.BYTES;
    if (words == null) {
      rowBytes += sizes[CHUNKS] / rows * (symbols == null ? 1 : USUAL_GROWTH);
    } else if (format.isText()) {
      // Any number of rows may have the longest string, and an operator may copy each of them.
      BytesColumn strings = ChunkStrings.dictionary(this, dictionary(file));
      rowBytes += Arrays.stream(strings.lengths()).max().orElse(0);
      dictionaryBytes += strings.data().length;
    }
    Message.expect(rowBytes <= MAX_ROW_BYTES);
  }

  private void readConstant(Message layout) throws IOException {
    boolean valued = layout.has(CONSTANT_VALUE);
    Message.expect(sizes.length == 0 && isNullable(layout, CONSTANT_LAYERS) != valued);
    if (valued) {
      byte[] value = layout.bytes(CONSTANT_VALUE).toByteArray();
      int bits = format.bits();
      Message.expect(bits > 0 && value.length == (bits + Byte.SIZE - 1) / Byte.SIZE);
      constant = format.column(new long[] {Bytes.word(value, 0, bits, 0)}, null);
    } else {
      constant = HeapColumn.repeat(format.type(), null, 1);
    }
  }

  private static boolean isNullable(Message layout, int field) throws IOException {
    long[] layers = layout.numbers(field);
    Message.expect(layers.length == 1 && (layers[0] == ALL_VALID || layers[0] == NULLABLE));
    return layers[0] == NULLABLE;
  }

  private void readMiniBlock(Message layout) throws IOException {
    layout.only(
        LEVELS, VALUES, ENTRIES, ENTRY_COUNT, LAYERS, BUFFER_COUNT, ITEM_COUNT, LARGE_CHUNKS);
    boolean coded = layout.has(ENTRIES);
    Message.expect(
        layout.number(ITEM_COUNT) == rows
            && isNullable(layout, LAYERS) == layout.has(LEVELS)
            && sizes.length == positions.length
            && sizes.length == (coded ? DICTIONARY : CHUNKS) + 1);
    if (layout.has(LEVELS)) {
      levels = FixedWidthEncoding.of(layout.message(LEVELS));
      Message.expect(levels.bits() == Short.SIZE);
    }
    Message values = layout.message(VALUES);
    if (coded || !format.isText()) {
      words = FixedWidthEncoding.of(values);
      Message.expect(coded ? words.bits() <= Long.SIZE : words.bits() == format.bits());
    } else if (values.choice() == FSST) {
      Message fsst = values.message(FSST).only(1, 2);
      symbols = FsstTable.of(fsst.bytes(1).toByteArray());
      offsetBits = offsetBits(fsst.message(2));
    } else {
      offsetBits = offsetBits(values);
    }
    if (coded) {
      readDictionary(layout);
    }
    largeChunks = layout.number(LARGE_CHUNKS) != 0;
    bufferCount = layout.number(BUFFER_COUNT);
    Message.expect(bufferCount == (words instanceof FixedWidthEncoding.Runs ? 2 : 1));
  }

  private void readDictionary(Message layout) throws IOException {
    Message encoding = layout.message(ENTRIES);
    compressedEntries = encoding.choice() == GENERAL;
    if (compressedEntries) {
      Message general = encoding.message(GENERAL).only(1, 3);
      Message.expect(general.message(1).number(1) == SCHEME_LZ4);
      encoding = general.message(3);
    }
    entryCount = layout.number(ENTRY_COUNT);
    Message.expect(
        entryCount > 0
            && entryCount <= MAX_EXPANDED_DICTIONARY_BYTES / (2 * Long.BYTES)
            && sizes[DICTIONARY] <= MAX_DICTIONARY_BYTES);
    if (format.isText()) {
      offsetBits = offsetBits(encoding);
    } else {
      entries = FixedWidthEncoding.of(encoding);
      Message.expect(
          entries.bits() == format.bits() && !(entries instanceof FixedWidthEncoding.Runs));
    }
  }

  private static int offsetBits(Message encoding) throws IOException {
    int bits =
        FixedWidthEncoding.flatBits(encoding.only(VARIABLE).message(VARIABLE).only(1).message(1));
    Message.expect(bits == Integer.SIZE || bits == Long.SIZE);
    return bits;
  }
}

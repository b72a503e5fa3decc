package io.lancejdbc.format.array;

import static io.lancejdbc.format.array.HandmadeFile.longs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.TextFormat;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.codec.FastLanes;
import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.proto.ArrayEncodings.ColumnEncoding;
import io.lancejdbc.format.table.SchemaField;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pages of version 2.0 that only old writers made, or that would take too long to write. */
class RareEncodingsTest {
  private static final SchemaField TEXT = leaf(0, ArrowType.Utf8.INSTANCE);
  private static final String LISTS = "list {ends {flat {bits: 64}} null_mark: %s items: %s}";
  private static final String ALL_NULL = "nullable {all {}}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"8, 3, true", "16, 16, true", "32, 11, false", "64, 61, true", "64, 63, false"})
  void readsPackedBits(int bits, int width, boolean signed) throws IOException {
    int unused = Long.SIZE - width;
    long[] values =
        new Random(width).longs(1001).map(n -> signed ? n >> unused : n >>> unused).toArray();
    BitSet packed = new BitSet();
    for (int bit = 0; bit < values.length * width; bit++) {
      packed.set(bit, (values[bit / width] >> (bit % width) & 1) == 1);
    }
    byte[] buffer = Arrays.copyOf(packed.toByteArray(), (values.length * width + 7) / 8);
    checkNumbers(
        bits,
        encoding("bitpacked {packed_bits: %s bits: %s signed: %s}", width, bits, signed),
        buffer,
        values);
  }

  @ParameterizedTest
  @CsvSource({"8, 0", "16, 9", "32, 31", "64, 40"})
  void readsPackedLanes(int bits, int width) throws IOException {
    int block = FastLanes.blockBytes(width);
    byte[] buffer = new byte[3 * block];
    new Random(width).nextBytes(buffer);
    long[] values = new long[2500];
    Arrays.setAll(values, i -> FastLanes.value(buffer, i / 1024 * block, bits, width, i % 1024));
    checkNumbers(
        bits, encoding("bitpacked_lanes {packed_bits: %s bits: %s}", width, bits), buffer, values);
  }

  private void checkNumbers(int bits, ArrayEncoding encoding, byte[] buffer, long[] values)
      throws IOException {
    try (HandmadeFile file = new HandmadeFile(folder, values.length)) {
      FieldReader reader =
          file.column()
              .page(values.length, encoding, buffer)
              .reader(leaf(0, new ArrowType.Int(bits, true)));
      Random random = new Random(1);
      for (int step : new int[] {1, 2, 13, 300}) {
        int[] rows =
            IntStream.range(0, values.length).filter(i -> random.nextInt(step) == 0).toArray();
        long[] expected = Arrays.stream(rows).mapToLong(row -> values[row]).toArray();
        assertThat(reader.read(Rows.at(rows)).decode().longs().values()).isEqualTo(expected);
      }
    }
  }

  @Test
  void readsStringsOfOneLengthUnderAZoneIndex() throws IOException {
    try (HandmadeFile file = new HandmadeFile(folder, 3)) {
      file.column(TextFormat.parse("zone_index {inner {values {}}}", ColumnEncoding.class))
          .page(
              3,
              encoding(
                  "nullable {some {validity {flat {bits: 1}} values {fixed_size_binary {width: 2"
                      + " content {flat {bits: 16 buffer {index: 1}}}}}}}"),
              new byte[] {0b101},
              "ab??cd".getBytes(UTF_8));
      assertThat(read(file.reader(TEXT), 0, 1, 2)).containsExactly("ab", null, "cd");
    }
  }

  @Test
  void readsStringsThatAreStoredAsLists() throws IOException {
    try (HandmadeFile file = new HandmadeFile(folder, 5)) {
      file.column()
          .page(3, encoding(LISTS, 6, 5), longs(2, 8, 5))
          .page(2, encoding(LISTS, 3, 2), longs(0, 2))
          .column()
          .page(3, encoding("flat {bits: 8}"), "abc".getBytes(UTF_8))
          .page(4, encoding("flat {bits: 8}"), "deé".getBytes(UTF_8));
      FieldReader reader = file.reader(TEXT);
      assertThat(read(reader, 0, 1, 2)).containsExactly("ab", null, "cde");
      assertThat(read(reader, 3, 4)).containsExactly("", "é");
    }
  }

  @Test
  void readsListsBeyondTwoBillionItemsAndTellsWhichAreWide() throws IOException {
    long many = 4_000_000_000L;
    try (HandmadeFile file = new HandmadeFile(folder, 3)) {
      file.column()
          .page(3, encoding(LISTS, many + 4, many + 3), longs(1, many + 1, many + 3))
          .column()
          .page(many / 2, encoding(ALL_NULL))
          .page(many / 2, encoding(ALL_NULL))
          .page(3, encoding("flat {bits: 64}"), longs(7, 8, 9));
      SchemaField item = leaf(1, new ArrowType.Int(64, true));
      Field list =
          new Field("c", FieldType.nullable(ArrowType.LargeList.INSTANCE), List.of(item.field()));
      FieldReader reader = file.reader(new SchemaField(0, list, List.of(item)));
      assertThat(read(reader, 0, 2))
          .containsExactly(Collections.singletonList(null), List.of(8L, 9L));
      assertThat(reader.exceeds(Rows.at(new int[] {0, 2}), 1000)).isFalse();
      assertThat(reader.exceeds(Rows.range(0, 2), 1000)).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"3, 2, 4", "1, 2, 11", "1, -2, 4", "1, 99, 4"})
  void refusesOffsetsThatDescendOrLeaveTheirBuffer(long first, long second, long third)
      throws IOException {
    try (HandmadeFile file = new HandmadeFile(folder, 3)) {
      file.column()
          .page(
              3,
              encoding(
                  "binary {null_mark: 5 ends {flat {bits: 64}}"
                      + " content {flat {bits: 8 buffer {index: 1}}}}"),
              longs(first, second, third),
              new byte[4]);
      FieldReader reader = file.reader(TEXT);
      assertThatThrownBy(() -> read(reader, 0, 1, 2)).isInstanceOf(MalformedFileException.class);
    }
  }

  @Test
  void namesWhatItDoesNotKnow() throws IOException {
    checkRefused(encoding("flat {bits: 64 codec {scheme: 'brotli'}}"), "compression scheme brotli");
    checkRefused(ArrayEncoding.parseFrom(new byte[] {13 << 3 | 2, 0}), "array encoding 13");
  }

  private void checkRefused(ArrayEncoding encoding, String name) throws IOException {
    try (HandmadeFile file = new HandmadeFile(folder, 1)) {
      file.column().page(1, encoding, longs(1));
      assertThatThrownBy(() -> read(file.reader(leaf(0, new ArrowType.Int(64, true))), 0))
          .isInstanceOf(UnsupportedFormatException.class)
          .hasMessage(name);
    }
  }

  private static List<Object> read(FieldReader reader, int... rows) throws IOException {
    HeapColumn values = reader.read(Rows.at(rows)).decode();
    return IntStream.range(0, values.size()).mapToObj(values::get).toList();
  }

  private static SchemaField leaf(int id, ArrowType type) {
    return new SchemaField(id, Field.nullable("c", type), List.of());
  }

  private static ArrayEncoding encoding(String text, Object... arguments) throws IOException {
    return TextFormat.parse(text.formatted(arguments), ArrayEncoding.class);
  }
}

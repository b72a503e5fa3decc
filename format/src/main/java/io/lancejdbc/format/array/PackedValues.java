package io.lancejdbc.format.array;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import io.lancejdbc.format.value.FixedFormat;
import io.lancejdbc.format.value.FixedListFormat;
import io.lancejdbc.format.value.StructFormat;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Structs whose fields of fixed width lie one after another, or one field of those.
 *
 * @param offset where the value that is read begins within the {@code width} of a struct
 */
record PackedValues(PageBuffer buffer, int width, int offset, ValueFormat format)
    implements Values {
  private static final String PLACE = "a field of a packed struct";

  static PackedValues of(ArrayEncoding encoding, ValueFormat format, Page page) throws IOException {
    check(encoding, format);
    int width = Encodings.bytes(bits(format));
    return new PackedValues(page.buffer(encoding.getPackedStruct().getBuffer()), width, 0, format);
  }

  /**
   * The encodings of the fields only tell their widths: the buffers that they name do not exist.
   */
  private static void check(ArrayEncoding wrapped, ValueFormat format) throws IOException {
    ArrayEncoding encoding = Encodings.bare(wrapped);
    if (format instanceof StructFormat struct && encoding.hasPackedStruct()) {
      List<ArrayEncoding> fields = encoding.getPackedStruct().getFieldsList();
      if (fields.size() != struct.fields().size()) {
        throw new UnsupportedFormatException("a packed struct whose fields have changed");
      }
      for (int i = 0; i < fields.size(); i++) {
        check(fields.get(i), struct.fields().get(i));
        Expect.that(bits(struct.fields().get(i)) % Byte.SIZE == 0, Encodings.WRONG_WIDTH);
      }
    } else if (format instanceof FixedListFormat list && encoding.hasFixedSizeList()) {
      Expect.that(encoding.getFixedSizeList().getSize() == list.size(), Encodings.WRONG_WIDTH);
      check(encoding.getFixedSizeList().getItems(), list.element());
    } else if (!(format instanceof FixedFormat fixed)
        || Encodings.flat(encoding, fixed.bits(), PLACE).hasCodec()) {
      throw Encodings.misplaced(encoding, PLACE);
    }
  }

  private static long bits(ValueFormat format) {
    return format instanceof StructFormat struct
        ? struct.fields().stream().mapToLong(PackedValues::bits).reduce(0, LongMath::saturatedAdd)
        : ((FixedFormat) format).bits();
  }

  /** Returns the values of one field of these structs. */
  PackedValues field(int index) {
    List<ValueFormat> fields = ((StructFormat) format).fields();
    long before = fields.stream().limit(index).mapToLong(PackedValues::bits).sum();
    return new PackedValues(buffer, width, offset + (int) (before / Byte.SIZE), fields.get(index));
  }

  @Override
  public long valueBytes() {
    return Math.max(width, format.heapBytes());
  }

  @Override
  public boolean mayHaveNulls() {
    return false;
  }

  @Override
  public void plan(Runs values) throws IOException {
    buffer.plan(values.times(width));
  }

  @Override
  public Column read(Runs values, boolean @Nullable [] nulls) throws IOException {
    return decode(buffer.borrow(values.times(width)), (int) values.count(), nulls);
  }

  /** Returns the column of each field of some structs. */
  List<Column> readFields(Runs values) throws IOException {
    return fields(buffer.borrow(values.times(width)), (int) values.count(), null);
  }

  private Column decode(byte[] data, int count, boolean @Nullable [] nulls) throws IOException {
    if (format instanceof FixedFormat fixed) {
      int[] starts = new int[count];
      Arrays.setAll(starts, i -> offset + i * width);
      return fixed.at(data, starts, count, nulls);
    }
    return NestedColumn.structs(format.type(), count, nulls, fields(data, count, nulls));
  }

  private List<Column> fields(byte[] data, int count, boolean @Nullable [] nulls)
      throws IOException {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < ((StructFormat) format).fields().size(); i++) {
      columns.add(field(i).decode(data, count, nulls));
    }
    return columns;
  }
}

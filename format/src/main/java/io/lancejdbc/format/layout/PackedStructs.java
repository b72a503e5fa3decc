package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.StructFormat;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Decodes structs whose fields lie one after another, each string after its length.
 *
 * @param lengthBytes for each field, the width of that length, or 0
 */
record PackedStructs(
    DataType type, List<ValueDecoder> fields, int[] lengthBytes, @Override int width)
    implements ValueDecoder {
  private static final String MALFORMED = "the fields of a packed struct do not fit in it";

  static PackedStructs of(Compression compression, StructFormat format, Leaf leaf)
      throws IOException {
    List<Compression.PackedField> variable = compression.getVariablePackedStruct().getFieldsList();
    List<Long> fixed = compression.getPackedStruct().getFieldBitsList();
    int count = format.fields().size();
    if (!compression.hasPackedStruct() && !compression.hasVariablePackedStruct()) {
      throw Compressions.misplaced(compression, "a packed struct");
    }
    if (variable.size() + fixed.size() != count) {
      throw new UnsupportedFormatException("a packed struct whose fields have changed");
    }
    List<ValueDecoder> fields = new ArrayList<>();
    int[] lengthBytes = new int[count];
    long width = 0;
    for (int i = 0; i < count; i++) {
      ValueFormat own = format.fields().get(i);
      ValueDecoder field =
          fixed.isEmpty()
              ? ValueDecoder.of(variable.get(i).getValues(), own, leaf)
              : Flat.of(fixed.get(i), own);
      if (field.width() == VARIABLE) {
        lengthBytes[i] = Compressions.offsetBytes(variable.get(i).getLengthBits());
      }
      fields.add(field);
      width += field.width();
    }
    if (!fixed.isEmpty()) {
      Expect.that(
          Compressions.flatBits(compression.getPackedStruct().getValues(), "a packed struct")
              == width * Byte.SIZE,
          WRONG_WIDTH);
    }
    return new PackedStructs(
        format.type(), fields, lengthBytes, compression.hasPackedStruct() ? (int) width : VARIABLE);
  }

  @Override
  public Column decode(Spans values) throws IOException {
    int count = values.count();
    int[] used = new int[count];
    List<Column> columns = new ArrayList<>();
    for (int field = 0; field < fields.size(); field++) {
      int[] starts = new int[count];
      int[] lengths = new int[count];
      int prefix = lengthBytes[field];
      for (int i = 0; i < count; i++) {
        if (!values.isNull(i)) {
          int left = (width == VARIABLE ? values.lengths()[i] : width) - used[i] - prefix;
          Expect.that(left >= 0, MALFORMED);
          starts[i] = values.starts()[i] + used[i] + prefix;
          long length =
              prefix == 0
                  ? fields.get(field).width()
                  : Bytes.word(values.data(), starts[i] - prefix, prefix * Byte.SIZE, 0);
          lengths[i] = Expect.atMost(length, left, MALFORMED);
          used[i] += prefix + lengths[i];
        }
      }
      columns.add(
          fields
              .get(field)
              .decode(new Spans(values.data(), starts, lengths, count, values.nulls())));
    }
    return NestedColumn.structs(type, count, values.nulls(), columns);
  }
}

package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.NestedColumn;
import io.lancejdbc.engine.column.PackedColumn;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseLargeVariableWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Copies columns into Arrow vectors. */
public final class ArrowVectors {
  private ArrowVectors() {}

  /** Replaces the rows of a root by a batch that has a column for each of its fields. */
  public static void fill(VectorSchemaRoot root, Batch batch) {
    for (int i = 0; i < batch.columns().size(); i++) {
      fill(root.getVector(i), batch.column(i));
    }
    root.setRowCount(batch.size());
  }

  /**
   * Replaces the values of a vector by those of a column whose values are boxed as those of the
   * vector's SQL type. A value that the vector cannot hold is an error.
   */
  public static void fill(FieldVector vector, Column column) {
    Field field = vector.getField();
    if (field.getDictionary() != null) {
      throw SqlState.NOT_SUPPORTED.error(
          "Cannot write the dictionary-encoded column " + SqlText.name(field.getName()));
    }
    Column values = column.load();
    vector.clear();
    if (values instanceof PackedColumn packed && isLaidOutAs(vector, packed)) {
      fillPacked(vector, packed);
    } else if (vector instanceof BaseFixedWidthVector fixed) {
      fixed.allocateNew(values.size());
      FixedWidthEncoder.fill(fixed, values.decode());
    } else if (vector instanceof VariableWidthFieldVector variable) {
      fillBytes(variable, values.decode());
    } else if (vector instanceof StructVector struct) {
      fillStruct(
          struct,
          values.type().kind() == TypeKind.BLOB ? blobStructs(values.decode()) : nested(values));
    } else if (vector instanceof FixedSizeListVector fixed && values.type().isList()) {
      fillFixedList(fixed, values.decode());
    } else if (values.type().isList() || values.type().kind() == TypeKind.MAP) {
      fillList(vector, nested(values));
    } else if (!(vector instanceof NullVector)) {
      throw SqlState.NOT_SUPPORTED.error(
          "Cannot write " + values.type() + " to column " + SqlText.name(field.getName()));
    }
    vector.setValueCount(values.size());
  }

  private static boolean isLaidOutAs(FieldVector vector, PackedColumn values) {
    int count = vector instanceof FixedSizeListVector lists ? lists.getListSize() : 1;
    return numbersOf(vector) instanceof BaseFixedWidthVector numbers
        && count * numbers.getTypeWidth() == values.width()
        && ArrowTypes.of(vector.getField()).equals(values.type());
  }

  private static FieldVector numbersOf(FieldVector vector) {
    return vector instanceof FixedSizeListVector lists ? lists.getDataVector() : vector;
  }

  private static void fillPacked(FieldVector vector, PackedColumn values) {
    allocate(vector, values.size(), values.nulls());
    numbersOf(vector).getDataBuffer().setBytes(0, values.data());
    if (vector instanceof FixedSizeListVector lists) {
      Bitmaps.setValidity(
          lists.getDataVector().getValidityBuffer(), null, values.size() * lists.getListSize());
    }
  }

  private static NestedColumn nested(Column values) {
    return values instanceof NestedColumn nested ? nested : NestedColumn.of(values.decode());
  }

  private static void fillBytes(VariableWidthFieldVector vector, HeapColumn values) {
    boolean large = vector instanceof BaseLargeVariableWidthVector;
    if (values instanceof BytesColumn bytes
        && (large || vector instanceof BaseVariableWidthVector)) {
      fillEndToEnd(vector, bytes, large);
      return;
    }
    vector.allocateNew(Math.max(1, values.estimatedBytes()), values.size());
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        continue;
      }
      if (values instanceof BytesColumn bytes) {
        vector.setSafe(row, bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
      } else {
        vector.setSafe(row, ((BlobValue) Objects.requireNonNull(values.get(row))).readAll());
      }
    }
  }

  private static void fillEndToEnd(
      VariableWidthFieldVector vector, BytesColumn values, boolean large) {
    int count = values.size();
    int[] starts = values.starts();
    int[] offsets = new int[count + 1];
    long total = 0;
    boolean adjacent = true;
    for (int row = 0; row < count; row++) {
      adjacent &= starts[row] - starts[0] == total;
      total += values.isNull(row) ? 0 : values.lengths()[row];
      offsets[row + 1] = (int) total;
    }
    int size = Decoder.arrayLength(total);
    byte[] bytes = adjacent ? values.data() : new byte[size];
    for (int row = 0; !adjacent && row < count; row++) {
      System.arraycopy(
          values.data(), starts[row], bytes, offsets[row], offsets[row + 1] - offsets[row]);
    }
    vector.allocateNew(Math.max(1, size), count);
    vector.getDataBuffer().setBytes(0, bytes, adjacent && count > 0 ? starts[0] : 0, size);
    setOffsets(vector, offsets, count, large);
    Bitmaps.setValidity(vector.getValidityBuffer(), values.nulls(), count);
    vector.setLastSet(count - 1);
  }

  private static void setOffsets(FieldVector vector, int[] offsets, int count, boolean large) {
    ByteBuffer target =
        Decoder.view(
            vector.getOffsetBuffer(), 0, (count + 1L) * (large ? Long.BYTES : Integer.BYTES));
    if (large) {
      Arrays.stream(offsets, 0, count + 1).forEach(target::putLong);
    } else {
      target.asIntBuffer().put(offsets, 0, count + 1);
    }
  }

  /** A blob is stored as its bytes and an address that is left NULL. */
  private static NestedColumn blobStructs(HeapColumn blobs) {
    Column addresses = HeapColumn.repeat(DataType.VARCHAR, null, blobs.size());
    return NestedColumn.structs(
        blobs.type(), blobs.size(), blobs.nulls(), List.of(blobs, addresses));
  }

  private static void fillStruct(StructVector vector, NestedColumn values) {
    allocate(vector, values.size(), values.nulls());
    List<FieldVector> children = vector.getChildrenFromFields();
    for (int i = 0; i < children.size(); i++) {
      fill(children.get(i), values.parts().get(i));
    }
  }

  private static void fillList(FieldVector vector, NestedColumn values) {
    allocate(vector, values.size(), values.nulls());
    setOffsets(vector, values.offsets(), values.size(), vector instanceof LargeListVector);
    if (vector instanceof LargeListVector large) {
      large.setLastSet(values.size() - 1);
    } else {
      ((ListVector) vector).setLastSet(values.size() - 1);
    }
    fill(vector.getChildrenFromFields().get(0), values.parts().get(0));
  }

  private static void allocate(FieldVector vector, int count, boolean @Nullable [] nulls) {
    vector.setInitialCapacity(Math.max(1, count));
    vector.allocateNew();
    Bitmaps.setValidity(vector.getValidityBuffer(), nulls, count);
  }

  private static void fillFixedList(FixedSizeListVector vector, HeapColumn values) {
    allocate(vector, values.size(), values.nulls());
    if (fillFloats(vector, values)) {
      return;
    }
    int size = vector.getListSize();
    ColumnBuilder elements = ColumnBuilder.of(values.type().element(), values.size());
    for (int row = 0; row < values.size(); row++) {
      List<?> list = values.get(row) instanceof List<?> own ? own : Collections.nCopies(size, null);
      if (list.size() != size) {
        throw wrongLength(vector, size, list.size(), "elements");
      }
      list.forEach(elements::appendValue);
    }
    fill(vector.getDataVector(), elements.build());
  }

  /** Copies vectors of floats without boxing, and returns false at a value of any other form. */
  private static boolean fillFloats(FixedSizeListVector vector, HeapColumn values) {
    FieldVector elements = vector.getDataVector();
    if (!(elements instanceof Float4Vector || elements instanceof Float2Vector)) {
      return false;
    }
    int size = vector.getListSize();
    FixedWidthEncoder encoder =
        new FixedWidthEncoder((BaseFixedWidthVector) elements, values.size() * size);
    for (int row = 0; row < values.size(); row++) {
      if (values.get(row) instanceof VectorValue.Floats floats && floats.size() == size) {
        encoder.setFloats(row * size, floats.values());
      } else if (!values.isNull(row)) {
        return false;
      }
    }
    Bitmaps.setValidity(elements.getValidityBuffer(), null, values.size() * size);
    return true;
  }

  static QueryException wrongLength(FieldVector vector, int expected, int actual, String unit) {
    return SqlState.BAD_VALUE.error(
        "Column "
            + SqlText.name(vector.getName())
            + " takes "
            + expected
            + " "
            + unit
            + ", not "
            + actual);
  }
}

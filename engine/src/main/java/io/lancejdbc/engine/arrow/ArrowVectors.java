package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.Field;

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
    HeapColumn values = column.decode();
    vector.clear();
    if (vector instanceof BaseFixedWidthVector fixed) {
      fixed.allocateNew(values.size());
      FixedWidthEncoder.fill(fixed, values);
    } else if (vector instanceof VariableWidthFieldVector variable) {
      fillBytes(variable, values);
    } else if (vector instanceof StructVector struct) {
      fillStruct(struct, values);
    } else if (values.type().isList() || values.type().kind() == TypeKind.MAP) {
      fillList(vector, values);
    } else if (!(vector instanceof NullVector)) {
      throw SqlState.NOT_SUPPORTED.error(
          "Cannot write " + values.type() + " to column " + SqlText.name(field.getName()));
    }
    vector.setValueCount(values.size());
  }

  private static void fillBytes(VariableWidthFieldVector vector, HeapColumn values) {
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

  private static void fillStruct(StructVector vector, HeapColumn values) {
    vector.setInitialCapacity(values.size());
    vector.allocateNew();
    List<FieldVector> children = vector.getChildrenFromFields();
    for (int i = 0; i < children.size(); i++) {
      boolean blob = values.type().kind() == TypeKind.BLOB;
      DataType blobPart = i == 0 ? DataType.BLOB : DataType.VARCHAR;
      ColumnBuilder field =
          ColumnBuilder.of(blob ? blobPart : values.type().fields().get(i).type(), values.size());
      for (int row = 0; row < values.size(); row++) {
        Object value = values.get(row);
        // A blob is stored as its bytes and an address that is left NULL.
        field.appendValue(value instanceof List<?> fields ? fields.get(i) : i == 0 ? value : null);
      }
      fill(children.get(i), field.build());
    }
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        vector.setIndexDefined(row);
      }
    }
  }

  private static void fillList(FieldVector vector, HeapColumn values) {
    vector.setInitialCapacity(Math.max(1, values.size()));
    vector.allocateNew();
    if (vector instanceof FixedSizeListVector fixed && fillFloats(fixed, values)) {
      return;
    }
    ColumnBuilder elements = ColumnBuilder.of(values.type().element(), values.size());
    for (int row = 0; row < values.size(); row++) {
      List<?> list = (List<?>) values.get(row);
      if (vector instanceof FixedSizeListVector fixed) {
        if (list == null) {
          list = Collections.nCopies(fixed.getListSize(), null);
        } else if (list.size() == fixed.getListSize()) {
          fixed.setNotNull(row);
        } else {
          throw wrongLength(vector, fixed.getListSize(), list.size(), "elements");
        }
      } else if (list == null) {
        continue;
      } else if (vector instanceof LargeListVector large) {
        large.startNewValue(row);
        large.endValue(row, list.size());
      } else {
        ((ListVector) vector).startNewValue(row);
        ((ListVector) vector).endValue(row, list.size());
      }
      list.forEach(elements::appendValue);
    }
    fill(vector.getChildrenFromFields().get(0), elements.build());
  }

  /** Copies vectors of floats without boxing, and returns false at a value of any other form. */
  private static boolean fillFloats(FixedSizeListVector vector, HeapColumn values) {
    if (!(vector.getDataVector() instanceof Float4Vector elements)) {
      return false;
    }
    int size = vector.getListSize();
    for (int row = 0; row < values.size(); row++) {
      if (values.get(row) instanceof VectorValue.Floats floats && floats.size() == size) {
        long offset = (long) row * size * Float.BYTES;
        ByteBuffer bytes = elements.getDataBuffer().nioBuffer(offset, size * Float.BYTES);
        bytes.order(ByteOrder.nativeOrder()).asFloatBuffer().put(floats.values());
      } else if (!values.isNull(row)) {
        return false;
      }
    }
    elements.getValidityBuffer().setOne(0L, VectorRange.validityBytes(values.size() * size));
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        vector.setNotNull(row);
      }
    }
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

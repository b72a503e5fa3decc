package io.lancejdbc.format.value;

import com.google.common.base.Utf8;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.UnsupportedFormatException;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The stored form of the values of a field that one column of a file holds whole. */
public sealed interface ValueFormat permits FixedFormat, BytesFormat, StructFormat {
  DataType type();

  /** Returns about how much heap a decoded value takes, besides bytes of variable length. */
  long heapBytes();

  /** Returns the format of a field that is no list of variable length, and holds none. */
  static ValueFormat of(Field field) throws UnsupportedFormatException {
    DataType type = ArrowTypes.of(field);
    ArrowType stored = ArrowTypes.storage(field);
    if (type.kind() != TypeKind.OTHER) {
      switch (stored.getTypeID()) {
        case Utf8, LargeUtf8, Utf8View, Binary, LargeBinary, BinaryView -> {
          boolean binary = !stored.getTypeID().name().contains("Utf8");
          return new BytesFormat(type, binary && type.kind() == TypeKind.JSON);
        }
        case Struct -> {
          List<ValueFormat> fields = new ArrayList<>();
          for (Field child : field.getChildren()) {
            fields.add(of(child));
          }
          return new StructFormat(type, fields);
        }
        case FixedSizeList -> {
          if (of(field.getChildren().get(0)) instanceof FixedFormat element) {
            return new FixedListFormat(
                type, ((ArrowType.FixedSizeList) stored).getListSize(), element);
          }
        }
        default -> {
          FixedFormat scalar = ScalarFormats.of(stored, type);
          if (scalar != null) {
            return scalar;
          }
        }
      }
    }
    throw new UnsupportedFormatException("the stored type of " + SqlText.name(field.getName()));
  }
}

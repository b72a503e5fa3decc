package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.LargeVarBinaryVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** Chooses the decoder for a vector's layout. */
final class Decoders {
  private Decoders() {}

  static Decoder of(FieldVector vector, DataType type, DictionaryProvider dictionaries) {
    if (vector instanceof ExtensionTypeVector<?> extension) {
      return of(extension.getUnderlyingVector(), type, dictionaries);
    }
    DictionaryEncoding encoding = vector.getField().getDictionary();
    if (encoding != null && vector instanceof BaseFixedWidthVector codes) {
      FieldVector entries = dictionaries.lookup(encoding.getId()).getVector();
      return new DictionaryDecoder(
          codes, plain(entries, type, dictionaries), entries.getValueCount());
    }
    return plain(vector, type, dictionaries);
  }

  private static Decoder plain(FieldVector vector, DataType type, DictionaryProvider dictionaries) {
    return switch (type.kind()) {
      case NULL, OTHER ->
          new BoxedDecoder(type, vector::isNull, index -> text(vector.getObject(index)));
      case REAL, DOUBLE -> new DoubleDecoder((BaseFixedWidthVector) vector, type);
      case DECIMAL -> new DecimalDecoder((BaseFixedWidthVector) vector, type);
      case JSON -> json(vector);
      case BLOB -> vector instanceof StructVector ? blobs(vector) : bytes(vector, type);
      case VARCHAR, VARBINARY, UUID -> bytes(vector, type);
      case ARRAY, VECTOR, MAP -> list(vector, type, dictionaries);
      case STRUCT -> struct(vector, type, dictionaries);
      default -> new LongDecoder((BaseFixedWidthVector) vector, type);
    };
  }

  private static Decoder json(FieldVector vector) {
    if (vector instanceof LargeVarBinaryVector binary) {
      return new BoxedDecoder(
          DataType.JSON,
          binary::isNull,
          index -> ArrowTypes.EXTENSIONS.jsonText(binary.get(index)));
    }
    return bytes(vector, DataType.JSON);
  }

  /** Reads blobs that are each either their bytes or an address. */
  private static Decoder blobs(FieldVector struct) {
    LargeVarBinaryVector data = (LargeVarBinaryVector) struct.getChildrenFromFields().get(0);
    return new BoxedDecoder(
        DataType.BLOB,
        struct::isNull,
        index -> {
          if (data.isNull(index)) {
            throw SqlState.NOT_SUPPORTED.error(
                "Column " + SqlText.name(struct.getName()) + " has a blob without its bytes");
          }
          return BlobValue.of(data.get(index));
        });
  }

  private static Decoder bytes(FieldVector vector, DataType type) {
    return vector instanceof BaseVariableWidthViewVector views
        ? new BoxedDecoder(type, views::isNull, index -> BytesDecoder.box(type, views.get(index)))
        : new BytesDecoder(vector, type);
  }

  private static String text(@Nullable Object value) {
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }

  private static Decoder list(FieldVector vector, DataType type, DictionaryProvider dictionaries) {
    Decoder elements = of(vector.getChildrenFromFields().get(0), type.element(), dictionaries);
    Offsets offsets = Offsets.of(vector);
    return new Decoder(vector, type) {
      @Override
      Object value(int index) {
        int start = arrayLength(offsets.at(index));
        int count = arrayLength(offsets.at(index + 1)) - start;
        if (type.kind() == TypeKind.VECTOR && elements instanceof DoubleDecoder numbers) {
          VectorValue whole = numbers.vector(start, count);
          if (whole != null) {
            return whole;
          }
        }
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
          values[i] = elements.get(start + i);
        }
        return BoxedValues.listOf(values);
      }
    };
  }

  private static Decoder struct(
      FieldVector vector, DataType type, DictionaryProvider dictionaries) {
    List<FieldVector> children = vector.getChildrenFromFields();
    Decoder[] fields = new Decoder[children.size()];
    Arrays.setAll(fields, i -> of(children.get(i), type.fields().get(i).type(), dictionaries));
    return new Decoder(vector, type) {
      @Override
      Object value(int index) {
        @Nullable Object[] values = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
          values[i] = fields[i].get(index);
        }
        return BoxedValues.listOf(values);
      }
    };
  }
}

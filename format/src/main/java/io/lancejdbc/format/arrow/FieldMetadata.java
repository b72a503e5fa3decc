package io.lancejdbc.format.arrow;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.arrow.ArrowExtensions;
import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.cast.Decimals;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The extension names and metadata keys by which a Lance field says more than its Arrow type. */
public final class FieldMetadata implements ArrowExtensions {
  /** The key for a declared length or precision, or for the scale that a quotient must keep. */
  public static final String PRECISION_KEY = "lance-jdbc:precision";

  /** The key for a logical type that this driver does not know. It is never stored. */
  public static final String UNKNOWN_TYPE_KEY = "lance-jdbc:unknown-type";

  public static final String BLOB_KEY = "lance-encoding:blob";
  private static final String STRUCT_BLOB = "lance.blob.v2";

  /** As {@link ArrowFields#of}, with the lengths and precisions that Arrow's types lack. */
  public static Field declared(String name, DataType type, boolean nullable) {
    return withPrecision(ArrowFields.of(name, type, nullable), type);
  }

  /** Returns the field of a blob in the file versions that store it as its bytes or address. */
  public static Field structBlob(String name, boolean nullable) {
    Map<String, String> metadata =
        Map.of(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME, STRUCT_BLOB);
    return new Field(
        name,
        new FieldType(nullable, ArrowType.Struct.INSTANCE, null, metadata),
        List.of(
            Field.nullable("data", ArrowType.LargeBinary.INSTANCE),
            Field.nullable("uri", ArrowType.Utf8.INSTANCE)));
  }

  /** Tells whether a field is or contains a blob that is stored as a struct. */
  public static boolean hasStructBlob(Field field) {
    return ArrowTypes.extension(field).equals(STRUCT_BLOB)
        || field.getChildren().stream().anyMatch(FieldMetadata::hasStructBlob);
  }

  @Override
  public DataType type(Field field, DataType plain) {
    if (field.getMetadata().containsKey(UNKNOWN_TYPE_KEY)) {
      return DataType.OTHER;
    }
    String extension = ArrowTypes.extension(field);
    if (extension.equals(STRUCT_BLOB) || field.getMetadata().containsKey(BLOB_KEY)) {
      return DataType.BLOB;
    }
    if (extension.equals("lance.bfloat16")
        && ArrowTypes.storage(field) instanceof ArrowType.FixedSizeBinary binary
        && binary.getByteWidth() == Short.BYTES) {
      return DataType.REAL;
    }
    return extension.equals("lance.json") ? DataType.JSON : declaredType(field, plain);
  }

  @Override
  public Map<String, String> blobMetadata() {
    return Map.of(BLOB_KEY, "true");
  }

  @Override
  public String jsonText(byte[] stored) {
    return Jsonb.text(stored);
  }

  /** Applies a declared length or precision, unless another program has changed the type since. */
  private static DataType declaredType(Field field, DataType type) {
    Integer declared = Ints.tryParse(field.getMetadata().getOrDefault(PRECISION_KEY, ""));
    if (declared == null || declared <= 0) {
      return type;
    }
    if (type.kind() == TypeKind.DECIMAL && declared < type.scale()) {
      return new DataType(
          type.kind(), type.precision(), type.scale(), List.of(), type.scale() - declared);
    }
    boolean applies =
        switch (type.kind()) {
          case VARCHAR, VARBINARY -> true;
          case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
              declared < type.precision() && declared > type.precision() - 3;
          default -> false;
        };
    return applies ? new DataType(type.kind(), declared, 0, List.of()) : type;
  }

  private static Field withPrecision(Field field, DataType type) {
    Map<String, String> metadata = new HashMap<>(field.getMetadata());
    boolean needed =
        switch (type.kind()) {
          case VARCHAR, VARBINARY -> type.hasLength();
          case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> type.precision() % 3 != 0;
          default -> false;
        };
    if (needed) {
      metadata.put(PRECISION_KEY, String.valueOf(type.precision()));
    } else if (type.spareDigits() > 0) {
      metadata.put(PRECISION_KEY, String.valueOf(Decimals.minScale(type)));
    }
    List<Field> children = new ArrayList<>();
    for (Field child : field.getChildren()) {
      DataType childType =
          type.kind() == TypeKind.STRUCT
              ? type.fields().get(children.size()).type()
              : type.element();
      children.add(withPrecision(child, childType));
    }
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), field.getType(), null, metadata),
        children);
  }
}

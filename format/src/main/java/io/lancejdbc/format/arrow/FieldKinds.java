package io.lancejdbc.format.arrow;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The fields that Lance stores otherwise than their Arrow types say. */
public final class FieldKinds {
  public static final String PRIMARY_KEY = "lance-schema:unenforced-primary-key";
  public static final String KEY_POSITION = PRIMARY_KEY + ":position";
  public static final String BINARY_JSON = "lance.json";
  public static final String BFLOAT16 = "lance.bfloat16";

  private static final String PACKED_KEY = "lance-encoding:packed";
  private static final String OLD_PACKED_KEY = "packed";

  private FieldKinds() {}

  /** Tells whether a field is a blob of either kind. */
  public static boolean isBlob(Field field) {
    return ArrowTypes.of(field).kind() == TypeKind.BLOB;
  }

  /** Tells whether a field is a struct whose fields lie side by side in one column of a file. */
  public static boolean isPacked(Field field) {
    Map<String, String> metadata = field.getMetadata();
    return field.getType() instanceof ArrowType.Struct
        && (Boolean.parseBoolean(metadata.get(PACKED_KEY))
            || Boolean.parseBoolean(metadata.get(OLD_PACKED_KEY)));
  }

  /** Returns a field of JSON as it is stored, and any other as it is. */
  public static Field withBinaryJson(Field field) {
    if (!field.getChildren().isEmpty() || ArrowTypes.of(field).kind() != TypeKind.JSON) {
      return field;
    }
    Map<String, String> metadata = new HashMap<>(field.getMetadata());
    metadata.put(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME, BINARY_JSON);
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), ArrowType.LargeBinary.INSTANCE, null, metadata),
        List.of());
  }

  /** Returns the struct by which a data file of version 2.2 says where a blob lies. */
  public static Field blobDescription(String name, boolean nullable) {
    Map<String, String> metadata = Map.of(FieldMetadata.BLOB_KEY, "true", PACKED_KEY, "true");
    return new Field(
        name,
        new FieldType(nullable, ArrowType.Struct.INSTANCE, null, metadata),
        List.of(
            Field.notNullable("kind", new ArrowType.Int(Byte.SIZE, false)),
            Field.notNullable("position", new ArrowType.Int(Long.SIZE, false)),
            Field.notNullable("size", new ArrowType.Int(Long.SIZE, false)),
            Field.notNullable("blob_id", new ArrowType.Int(Integer.SIZE, false)),
            Field.notNullable("blob_uri", ArrowType.Utf8.INSTANCE)));
  }
}

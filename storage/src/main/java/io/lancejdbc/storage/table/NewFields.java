package io.lancejdbc.storage.table;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.TableColumn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** The Arrow fields of new columns, which are checked first because Lance checks almost nothing. */
public final class NewFields {
  public static final String STABLE_VERSION = "2.1";

  /** The first file version that has maps, and the first that lacks the older kind of blob. */
  static final String MAP_VERSION = "2.2";

  private static final Set<String> RESERVED =
      Set.of(
          "_rowid",
          "_rowaddr",
          "_fragid",
          "_rowoffset",
          "_row_created_at_version",
          "_row_last_updated_at_version");

  /** No scan can name a field with a backtick, and JNI garbles NUL and emoji. */
  private static final Pattern UNNAMEABLE =
      Pattern.compile("^$|[`\\x00\\x{10000}-\\x{10FFFF}\\p{Cs}]");

  private NewFields() {}

  public static Field of(TableColumn column, String fileVersion) {
    checkName(column.name());
    checkType(column.name(), column.type(), fileVersion);
    Field field =
        column.type().kind() == TypeKind.BLOB && fileVersion.compareTo(MAP_VERSION) >= 0
            ? FieldMetadata.structBlob(column.name(), column.nullable())
            : FieldMetadata.declared(column.name(), column.type(), column.nullable());
    field = with(field, ColumnMetadata.COMMENT, column.comment());
    Identity identity = column.identity();
    field = with(field, ColumnMetadata.IDENTITY, identity == null ? null : identity.toJson());
    return with(field, ColumnMetadata.DEFAULT, column.defaultValue());
  }

  /** Returns a field with one entry of metadata set, or removed if the value is null. */
  public static Field with(Field field, String key, @Nullable String value) {
    Map<String, String> metadata = new HashMap<>(field.getMetadata());
    metadata.compute(key, (unused, old) -> value);
    return withMetadata(field, metadata);
  }

  public static Field withMetadata(Field field, Map<String, String> metadata) {
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), field.getType(), field.getDictionary(), metadata),
        field.getChildren());
  }

  public static boolean isLegacy(String fileVersion) {
    return fileVersion.startsWith("0.");
  }

  static String usualVersion(List<TableColumn> columns) {
    return columns.stream().anyMatch(column -> hasMap(column.type()))
        ? MAP_VERSION
        : STABLE_VERSION;
  }

  private static boolean hasMap(DataType type) {
    return type.kind() == TypeKind.MAP
        || type.fields().stream().anyMatch(field -> hasMap(field.type()));
  }

  public static void checkName(String name) {
    if (RESERVED.contains(name)) {
      throw unusable(name, "Lance reserves it");
    }
    if (name.contains(".")) {
      throw unusable(name, "Lance reads a dot as a path");
    }
    checkFieldName(name);
  }

  private static void checkFieldName(String name) {
    if (UNNAMEABLE.matcher(name).find()) {
      throw unusable(name, "Lance cannot read one that is empty or has a backtick, NUL or emoji");
    }
  }

  private static QueryException unusable(String name, String reason) {
    return SqlState.UNUSABLE_NAME.error(
        "A column cannot be named "
            + SqlText.quotedName(name)
            + ": "
            + reason
            + "; give it another name");
  }

  private static void checkType(String column, DataType type, String fileVersion) {
    TypeKind kind = type.kind();
    if (kind == TypeKind.OTHER
        || kind == TypeKind.INTERVAL_MONTHS
        || (kind == TypeKind.STRUCT && type.fields().isEmpty())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot store the type "
              + type
              + " of column "
              + SqlText.name(column)
              + "; cast it to another, such as VARCHAR");
    }
    if (kind == TypeKind.MAP && fileVersion.compareTo(MAP_VERSION) < 0) {
      throw SqlState.NOT_SUPPORTED.error(
          "Column "
              + SqlText.name(column)
              + " has a MAP, which needs a table WITH (file_version = '"
              + MAP_VERSION
              + "'), not "
              + fileVersion);
    }
    Set<String> names = new HashSet<>();
    for (StructField field : type.fields()) {
      checkFieldName(field.name());
      if (!names.add(field.name())) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "Column "
                + SqlText.name(column)
                + " has two fields named "
                + SqlText.name(field.name()));
      }
      checkType(column, field.type(), fileVersion);
    }
  }
}

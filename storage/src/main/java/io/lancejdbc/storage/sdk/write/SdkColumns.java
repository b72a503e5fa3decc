package io.lancejdbc.storage.sdk.write;

import com.google.common.base.Strings;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.table.NewFields;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Which columns lance-core writes, and in what form it is given them. */
final class SdkColumns {
  /** The metadata from which Lance takes a field's id. */
  private static final String ID_KEY = "lance:field_id";

  private static final String LAYOUT_KEY = "lance-encoding:structural-encoding";

  /** Compression pays when at least one part in so many of the bytes may shrink. */
  private static final int MIN_COMPRESSIBLE_SHARE = 4;

  private SdkColumns() {}

  /**
   * Returns the positions of the columns to compress in a large fragment.
   *
   * @param rows its first rows
   * @param dense tells whether a column of lists is free of {@link SparseLists}
   */
  static List<Integer> toCompress(List<Field> columns, Batch rows, IntPredicate dense) {
    List<Integer> safe =
        IntStream.range(0, columns.size())
            .filter(i -> isSafe(columns.get(i)) || (isSimpleList(columns.get(i)) && dense.test(i)))
            .boxed()
            .toList();
    long bytes = RowEncoder.bytes(Batches.select(rows, safe));
    return bytes * MIN_COMPRESSIBLE_SHARE >= RowEncoder.bytes(rows) ? safe : List.of();
  }

  /**
   * Tells whether lance-core 7 stores every value of a field faithfully. It turns NULL blobs into
   * empty ones and NULLs in packed structs into zeros, garbles dictionaries that outgrow their
   * codes, loses vectors whose elements are all NULL, and aborts on values that do not suit a
   * prescribed layout. Lists inside other types get levels that Lance's readers misread.
   */
  private static boolean isSafe(Field field) {
    if (field.getType() instanceof ArrowType.Null
        || field.getDictionary() != null
        || field.getMetadata().containsKey(LAYOUT_KEY)
        || FieldKinds.isBlob(field)
        || FieldKinds.isPacked(field)) {
      return false;
    }
    return field.getType() instanceof ArrowType.Struct
        ? field.getChildren().stream().allMatch(SdkColumns::isSafe)
        : field.getChildren().isEmpty();
  }

  /** Lance gives sparse pages of lists a layout that cannot hold booleans. */
  private static boolean isSimpleList(Field field) {
    ArrowType type = field.getType();
    if (!(type instanceof ArrowType.List || type instanceof ArrowType.LargeList)
        || field.getMetadata().containsKey(LAYOUT_KEY)) {
      return false;
    }
    Field element = field.getChildren().get(0);
    return isSafe(element) && !ArrowTypes.of(element).contains(TypeKind.BOOLEAN);
  }

  /** Returns a field for a file's own schema, in which Lance cannot parse a zone such as +00:00. */
  static Field field(SchemaField column) {
    return inUtc(withIds(column));
  }

  /** Returns a field that, with all below it, tells Lance its id. */
  private static Field withIds(SchemaField numbered) {
    Field field = NewFields.with(numbered.field(), ID_KEY, String.valueOf(numbered.id()));
    return numbered.children().isEmpty()
        ? field
        : new Field(
            field.getName(),
            field.getFieldType(),
            numbered.children().stream().map(SdkColumns::withIds).toList());
  }

  private static Field inUtc(Field field) {
    ArrowType type = field.getType();
    if (type instanceof ArrowType.Timestamp timestamp
        && Strings.nullToEmpty(timestamp.getTimezone()).contains(":")) {
      type = new ArrowType.Timestamp(timestamp.getUnit(), "UTC");
    }
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), type, field.getDictionary(), field.getMetadata()),
        field.getChildren().stream().map(SdkColumns::inUtc).toList());
  }
}

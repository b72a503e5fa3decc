package io.lancejdbc.storage.filter;

import com.google.common.base.Strings;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a version.
 *
 * @param fields one for each column; a dictionary-encoded field has the type of its values
 * @param pathsById the names that lead to each field; empty if the fields have no ids
 */
public record StoredSchema(
    List<Field> fields,
    List<TableColumn> columns,
    List<String> primaryKey,
    Constraints constraints,
    @Nullable String comment,
    Map<Integer, List<String>> pathsById) {

  /** Describes the fields of a served table, which have no ids. */
  public static StoredSchema of(List<Field> fields, Map<String, String> metadata) {
    return new StoredSchema(
        fields,
        ColumnMetadata.columnsOf(fields),
        declaredKey(fields),
        Constraints.read(metadata, fields),
        Strings.emptyToNull(metadata.get(ColumnMetadata.COMMENT)),
        Map.of());
  }

  private static List<String> declaredKey(List<Field> fields) {
    return fields.stream()
        .filter(
            field ->
                field
                    .getMetadata()
                    .getOrDefault(ColumnMetadata.PRIMARY_KEY, "")
                    .matches("(?i)true|1|yes"))
        .sorted(Comparator.comparing(StoredSchema::keyPosition))
        .map(Field::getName)
        .toList();
  }

  private static int keyPosition(Field field) {
    String position = field.getMetadata().getOrDefault(ColumnMetadata.KEY_POSITION, "");
    return position.matches("[1-9]\\d{0,8}") ? Integer.parseInt(position) : Integer.MAX_VALUE;
  }

  /** Returns the type of the column or the struct's field that some names lead to, or null. */
  public @Nullable DataType typeAt(List<String> names) {
    return columns.stream()
        .filter(column -> !names.isEmpty() && column.name().equals(names.get(0)))
        .findFirst()
        .map(column -> column.type().typeAt(names.subList(1, names.size())))
        .orElse(null);
  }
}

package io.lancejdbc.storage.filter;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a field inside struct columns, that Lance can read alone.
 *
 * @param field null for a hidden column
 */
public record StoredPath(List<String> names, DataType type, @Nullable Field field) {
  public static final StoredPath ROW_ID = hidden(0);
  public static final StoredPath ROW_ADDRESS = hidden(1);
  public static final StoredPath FRAGMENT_ID = hidden(2);

  private static StoredPath hidden(int position) {
    TableColumn column = TableSnapshot.HIDDEN_COLUMNS.get(position);
    return new StoredPath(List.of(column.name()), column.type(), null);
  }

  /** Returns the values of {@link #FRAGMENT_ID} for some addresses. */
  public static Column fragmentIds(Column addresses) {
    long[] ids = new long[addresses.size()];
    Arrays.setAll(ids, row -> RowAddress.fragment(addresses.getLong(row)));
    return new LongColumn(DataType.BIGINT, ids.length, ids, null);
  }

  public static StoredPath column(int index, StoredSchema schema) {
    if (index >= schema.columns().size()) {
      return hidden(index - schema.columns().size());
    }
    TableColumn column = schema.columns().get(index);
    return new StoredPath(List.of(column.name()), column.type(), schema.fields().get(index));
  }

  /** Returns what an expression reads, if it does nothing else. */
  static @Nullable StoredPath of(Expression expression, StoredSchema schema) {
    if (expression instanceof ColumnRef column) {
      return column(column.index(), schema);
    }
    if (expression instanceof Call call
        && call.name().equals("field")
        && call.argument(1) instanceof Constant constant
        && constant.value() instanceof String name) {
      StoredPath parent = of(call.argument(0), schema);
      return parent == null ? null : parent.child(name);
    }
    return null;
  }

  /** Returns the names that lead to what an expression reads; null if Lance cannot index that. */
  public static @Nullable List<String> indexableNames(Expression expression, StoredSchema schema) {
    StoredPath path = of(expression, schema);
    return path == null || path.field == null || !path.isNameable() ? null : path.names;
  }

  public boolean isNameable() {
    return names.stream().allMatch(LanceText::isNameable);
  }

  /**
   * Tells whether a server's filtered scan may return this. Lance ends the process if one returns a
   * struct blob, as it would among all columns if a name cannot be passed. And where a struct, or a
   * list of structs, is NULL in all matching rows of a batch, it returns a struct of NULLs or an
   * empty list.
   */
  public boolean survivesFilter(StoredSchema schema) {
    return field == null
        || (!holdsStruct(type)
            && (isNameable() ? Stream.of(field) : schema.fields().stream())
                .noneMatch(FieldMetadata::hasStructBlob));
  }

  private static boolean holdsStruct(DataType type) {
    return type.kind() == TypeKind.STRUCT
        || type.fields().stream().anyMatch(part -> holdsStruct(part.type()));
  }

  public boolean holdsAny(List<StoredPath> others) {
    return others.stream().anyMatch(other -> other.equals(this) || other.isInside(this));
  }

  boolean isInside(StoredPath other) {
    return other.field != null
        && names.size() > other.names.size()
        && names.subList(0, other.names.size()).equals(other.names);
  }

  private @Nullable StoredPath child(String name) {
    if (field == null || field.getDictionary() != null || type.kind() != TypeKind.STRUCT) {
      return null;
    }
    for (int i = 0; i < type.fields().size(); i++) {
      StructField child = type.fields().get(i);
      if (child.name().equals(name)) {
        List<String> path = ImmutableList.<String>builder().addAll(names).add(name).build();
        StoredPath found = new StoredPath(path, child.type(), field.getChildren().get(i));
        return found.isNameable() ? found : null;
      }
    }
    return null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredPath that
        && names.equals(that.names)
        && (field == null) == (that.field == null);
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }

  @Override
  public String toString() {
    return SqlText.qualifiedName(names);
  }
}

package io.lancejdbc.storage.table;

import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.filter.StoredSchema;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** A table whose definition is that of one stored version. */
public interface StoredVersion extends Table {
  StoredSchema schema();

  @Override
  default List<TableColumn> columns() {
    return schema().columns();
  }

  @Override
  default List<Field> arrowFields() {
    return schema().fields();
  }

  @Override
  default @Nullable String comment() {
    return schema().comment();
  }

  @Override
  default List<String> primaryKey() {
    return schema().primaryKey();
  }

  @Override
  default Constraints constraints() {
    return schema().constraints();
  }

  @Override
  default boolean isComputed(int column) {
    return ColumnMetadata.isComputed(arrowFields().get(column));
  }
}

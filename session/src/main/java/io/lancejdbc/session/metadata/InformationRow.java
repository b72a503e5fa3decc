package io.lancejdbc.session.metadata;

import io.lancejdbc.command.Columns;
import io.lancejdbc.session.metadata.CatalogMetadata.TableName;
import io.lancejdbc.storage.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Values for a view of {@code information_schema}, by the names of its columns. The view takes
 * those that it has.
 */
final class InformationRow {
  private final Map<String, @Nullable Object> values = new HashMap<>();

  /** Sets a value; a boolean is shown as YES or NO. */
  InformationRow set(String column, @Nullable Object value) {
    if (value instanceof Boolean flag) {
      values.put(column, Columns.yesOrNo(flag));
    } else {
      values.put(column, value instanceof Integer number ? Long.valueOf(number) : value);
    }
    return this;
  }

  InformationRow table(TableName table) {
    return set("table_schema", table.schema()).set("table_name", table.name());
  }

  /** Tells whether a column has its value. */
  boolean has(String column) {
    return values.containsKey(column) || isCatalog(column);
  }

  List<@Nullable Object> valuesFor(InformationView view) {
    List<@Nullable Object> row = new ArrayList<>();
    for (TableColumn column : view.columns()) {
      row.add(isCatalog(column.name()) ? InformationView.CATALOG : values.get(column.name()));
    }
    return row;
  }

  private static boolean isCatalog(String column) {
    return column.contains("catalog");
  }
}

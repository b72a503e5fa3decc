package io.lancejdbc.plan;

import com.google.common.base.Ascii;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result.
 *
 * @param origin the stored column that it shows unchanged, if it does
 */
public record ResultColumn(String label, DataType type, boolean nullable, @Nullable Origin origin) {
  /** A nullable column that is computed. */
  public ResultColumn(String label, DataType type) {
    this(label, type, true, null);
  }

  /** A stored column, with its schema's JDBC name. */
  public record Origin(String schema, String table, String column, boolean autoIncrement) {
    public static Origin of(String schema, String table, TableColumn column) {
      String value = column.defaultValue();
      boolean counts =
          column.identity() != null
              || (value != null && Ascii.toLowerCase(value).startsWith("nextval("));
      return new Origin(schema, table, column.name(), counts);
    }
  }
}

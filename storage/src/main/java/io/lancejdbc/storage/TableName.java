package io.lancejdbc.storage;

import io.lancejdbc.engine.type.SqlText;
import org.jspecify.annotations.Nullable;

/**
 * The exact name of a table within its catalog, which holds wherever the catalog lies.
 *
 * @param schema null for a temporary table
 */
public record TableName(@Nullable SchemaPath schema, String name) {
  /** The schema in which temporary objects are shown. */
  public static final String TEMP = "temp";

  public boolean isTemporary() {
    return schema == null;
  }

  public boolean means(TableLocation table) {
    return name.equals(table.name()) && shownSchema().equals(table.schema());
  }

  private String shownSchema() {
    return schema == null ? TEMP : schema.jdbcName();
  }

  @Override
  public String toString() {
    return shownSchema() + "." + SqlText.name(name);
  }
}

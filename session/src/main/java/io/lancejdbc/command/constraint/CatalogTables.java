package io.lancejdbc.command.constraint;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.table.ForeignKeys;
import io.lancejdbc.storage.table.Table;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the tables that foreign keys name. */
public record CatalogTables(
    Catalog catalog, LocalObjects locals, Function<TableLocation, Table> opener)
    implements ForeignKeys.Finder {
  @Override
  public @Nullable Table find(TableName name) {
    try {
      TableLocation location = locate(name);
      return location == null ? null : opener.apply(location);
    } catch (QueryException e) {
      if (e.state() == SqlState.NO_SUCH_TABLE || e.state() == SqlState.NO_SUCH_SCHEMA) {
        return null;
      }
      throw e;
    }
  }

  private @Nullable TableLocation locate(TableName name) {
    SchemaPath schema = name.schema();
    if (schema != null) {
      return catalog.locate(schema, name.name());
    }
    return locals.in(null).stream()
        .filter(object -> object.view() == null && object.name().equals(name.name()))
        .map(LocalObject::location)
        .findFirst()
        .orElse(null);
  }

  /** Returns null for a dataset that is named by its path. */
  @Nullable TableName nameOf(TableLocation table) {
    if (locals.isTemporary(table)) {
      return new TableName(null, table.name());
    }
    SchemaPath schema = SchemaPath.parse(table.schema());
    return schema == null ? null : new TableName(schema, table.name());
  }
}

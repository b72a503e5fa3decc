package io.lancejdbc.schema;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or view that only one connection knows.
 *
 * @param schema the stored schema in which an external table is shown; null if it is temporary
 * @param view null for a table that is a whole dataset
 */
public record LocalObject(
    @Nullable SchemaPath schema, TableLocation location, @Nullable View view) {
  /** The schema in which temporary objects are shown, and by which SQL may name them. */
  public static final String TEMP = "temp";

  public static boolean isTemp(List<String> qualifier) {
    return qualifier.size() == 1 && qualifier.get(0).equalsIgnoreCase(TEMP);
  }

  public String name() {
    return location.name();
  }

  public boolean isTemporary() {
    return schema == null;
  }

  /** Tells whether SQL calls it a view. */
  public boolean isView() {
    return isTemporary() && view != null;
  }

  /** Returns the error for a new object that would take this name. */
  public QueryException alreadyExists() {
    return SqlState.TABLE_EXISTS.error(location + " already exists").about(name());
  }

  public LocalObject renamed(@Nullable SchemaPath newSchema, String name) {
    String shown = newSchema == null ? TEMP : newSchema.jdbcName();
    TableLocation renamed =
        new TableLocation(shown, name, location.uri(), location.storageOptions());
    return new LocalObject(newSchema, renamed, view == null ? null : view.at(renamed));
  }
}

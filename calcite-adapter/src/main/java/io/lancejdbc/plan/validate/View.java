package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query with a name, which the planner reads in the name's place.
 *
 * @param labels the query's own name for each of the columns
 * @param tables what each table name in the query meant when the view was made
 * @param text the query as it was written; null for the column list of an external table
 */
public record View(
    @Override TableLocation location,
    @Override List<TableColumn> columns,
    SqlStatement.Query query,
    List<String> labels,
    Map<TableReference, TableReference> tables,
    @Nullable String text)
    implements Relation {

  /** Returns the error for a statement that needs stored rows. */
  public QueryException notATable() {
    return SqlState.WRONG_OBJECT_TYPE.error(
        location
            + (text == null ? " shows some columns of a dataset" : " is a view")
            + ", and has no rows or versions of its own");
  }
}

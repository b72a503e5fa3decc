package io.lancejdbc.schema;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query with a name, which the planner reads in the name's place. It passes for a table wherever
 * only its columns matter.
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
    implements TableSnapshot {

  /** Returns the error for a statement that needs a stored table. */
  public QueryException notATable() {
    return SqlState.WRONG_OBJECT_TYPE.error(
        location
            + (text == null ? " shows some columns of a dataset" : " is a view")
            + ", and has no rows or versions of its own");
  }

  @Override
  public long version() {
    throw notATable();
  }

  /** The plan of a query that reads a view also holds the view's tables, and their sizes. */
  @Override
  public long rowCount() {
    return 0;
  }

  @Override
  public PlanNode scan(ScanRequest request, PushdownMode pushdown) {
    throw notATable();
  }

  @Override
  public PlanNode count(@Nullable Expression filter, PushdownMode pushdown) {
    throw notATable();
  }

  @Override
  public void close() {}
}

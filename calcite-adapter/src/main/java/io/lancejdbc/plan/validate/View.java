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
 * @param text the query as it was written; null unless SQL calls it a view
 */
public record View(
    Kind kind,
    @Override TableLocation location,
    @Override List<TableColumn> columns,
    SqlStatement.Query query,
    List<String> labels,
    Map<TableReference, Binding> tables,
    @Nullable String text,
    @Override @Nullable String comment)
    implements Relation {

  /** What the name stands for. */
  public enum Kind {
    TEMPORARY("is a view"),
    STORED("is a view"),
    EXTERNAL("shows some columns of a dataset"),
    SEQUENCE("is a sequence");

    private final String predicate;

    Kind(String predicate) {
      this.predicate = predicate;
    }
  }

  /**
   * The table of a name in the query.
   *
   * @param columns maps the names of the only columns that the query knows to those of now
   */
  public record Binding(TableReference table, Map<String, String> columns) {}

  /** Returns a query without names of its own to bind, whose labels are its columns' names. */
  public static View of(
      Kind kind, TableLocation location, List<TableColumn> columns, SqlStatement.Query query) {
    List<String> names = columns.stream().map(TableColumn::name).toList();
    return new View(kind, location, columns, query, names, Map.of(), null, null);
  }

  public View at(TableLocation other) {
    return new View(kind, other, columns, query, labels, tables, text, comment);
  }

  /** Returns the error for a statement that needs stored rows. */
  public QueryException notATable() {
    return SqlState.WRONG_OBJECT_TYPE.error(
        location + " " + kind.predicate + ", and has no rows or versions of its own");
  }
}

package io.lancejdbc.storage.search;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a table's indexes are listed, asked and changed. The defaults suit a table without any. */
public interface IndexAccess {
  IndexAccess NONE = new IndexAccess() {};

  /** Returns the indexes, ordered by name. */
  default List<IndexState> indexes() {
    return List.of();
  }

  /** Returns the names that lead to what an expression reads; null if that cannot be indexed. */
  default @Nullable List<String> path(Expression column) {
    return null;
  }

  /** Tells whether searches can ask the indexes. They cannot once rows have uncommitted changes. */
  default boolean isCurrent() {
    return false;
  }

  /** Tells whether searches name rows by {@code _rowid}, and not by {@code _rowaddr}. */
  default boolean usesRowIds() {
    return false;
  }

  /** Returns null unless the rows are known to stay the same after this statement. */
  default @Nullable VersionMemo memo() {
    return null;
  }

  /** Returns the settings of a text index's tokenizer. */
  default JsonNode textSettings(IndexState index, Cancellation cancellation) {
    return index.stored().details();
  }

  /** Returns the metric of a vector index over a column, or null if that is not known. */
  default @Nullable Metric metric(IndexState index, Expression column, SearchScope scope) {
    return Metric.of(index);
  }

  /** Returns null unless single rows can be read by key about as cheaply as an index finds them. */
  default @Nullable RowLookup lookup() {
    return null;
  }

  /** Returns the table with only the rows of some keys, or null if it has no such form. */
  default @Nullable SearchableTable only(long[] keys) {
    return null;
  }

  /** Returns the keys of the rows among which the nearest are, or null if any row may be. */
  default long @Nullable [] narrow(
      SearchScope scope,
      NearestRequest request,
      float[] query,
      @Nullable Expression filter,
      long count) {
    return null;
  }

  /** Tells whether {@link #words} is worth asking, for usable indexes over a request's columns. */
  default boolean servesWords(TextRequest request, List<IndexState> indexes) {
    return false;
  }

  /**
   * Returns the best hits outside the indexes' unindexed fragments, or null if it might miss some.
   *
   * @param indexes one for each column of the query
   */
  default @Nullable List<Hit> words(
      SearchScope scope,
      List<IndexState> indexes,
      TextQuery query,
      @Nullable Expression filter,
      long count) {
    return null;
  }

  /** Returns what was asked for of an index; null if it was made without a declaration. */
  default @Nullable IndexDeclaration declarationOf(IndexState index) {
    return null;
  }

  /** Declares an index whose options are checked, and builds it if that can be done now. */
  default void create(IndexDeclaration index, SearchScope scope) {
    throw cannotIndex(scope.table());
  }

  /** Builds some indexes anew. */
  default void rebuild(List<IndexState> indexes, SearchScope scope) {
    throw onlyCreatesAndDrops(scope.table());
  }

  default void rename(String index, String newName, SearchScope scope) {
    throw onlyCreatesAndDrops(scope.table());
  }

  /** Has indexes that are due updated in the background, as a commit would. */
  default void resumeUpkeep(ExecutionContext context) {}

  private static QueryException onlyCreatesAndDrops(TableSnapshot table) {
    return SqlState.NOT_SUPPORTED
        .error("An index of table " + table.location() + " cannot be changed here")
        .withRemedy("drop it, and create it again");
  }

  default void drop(String index, SearchScope scope) {
    throw cannotIndex(scope.table());
  }

  static QueryException cannotIndex(TableSnapshot table) {
    return SqlState.NOT_SUPPORTED.error(
        table.location() + " is not a Lance table, and so cannot have an index");
  }

  /** Returns this access for the same table with uncommitted changes. */
  default IndexAccess outdated() {
    IndexAccess stored = this;
    return new IndexAccess() {
      @Override
      public List<IndexState> indexes() {
        return stored.indexes();
      }

      @Override
      public @Nullable List<String> path(Expression column) {
        return stored.path(column);
      }

      @Override
      public @Nullable IndexDeclaration declarationOf(IndexState index) {
        return stored.declarationOf(index);
      }

      @Override
      public JsonNode textSettings(IndexState index, Cancellation cancellation) {
        return stored.textSettings(index, cancellation);
      }
    };
  }
}

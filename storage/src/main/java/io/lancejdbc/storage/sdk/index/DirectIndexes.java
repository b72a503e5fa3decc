package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexDefinition;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.version.IndexFiles;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.search.Hit;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextQuery;
import io.lancejdbc.storage.search.TextRequest;
import io.lancejdbc.storage.table.Conflicts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The indexes of a table that the SDK reads itself. */
public record DirectIndexes(LanceSnapshot table) implements IndexAccess {
  @Override
  public List<IndexState> indexes() {
    return lookup().indexes();
  }

  @Override
  public @Nullable List<String> path(Expression column) {
    return StoredPath.indexableNames(column, table.schema());
  }

  @Override
  public boolean isCurrent() {
    return true;
  }

  @Override
  public boolean usesRowIds() {
    return lookup().hasStableRowIds();
  }

  @Override
  public VersionMemo memo() {
    return lookup().memo();
  }

  /** Only the files of an index know its own list of stop words. */
  @Override
  public JsonNode textSettings(IndexState index, Cancellation cancellation) {
    IndexFiles files = new IndexFiles(table.location(), table.manifest(), index.name());
    JsonNode stored =
        memo()
            .get(
                List.of(IndexFiles.class, index.name()),
                JsonNode.class,
                () -> files.textSettings(cancellation));
    return stored.isEmpty() ? index.stored().details() : stored;
  }

  @Override
  public SnapshotSearch lookup() {
    return new SnapshotSearch(table);
  }

  @Override
  public boolean servesWords(TextRequest request, List<IndexState> indexes) {
    return indexes.size() == request.columns().size()
        && indexes.stream()
            .allMatch(
                index ->
                    !index.indexedFragments().isEmpty()
                        && index.unindexedRows() <= TextIndex.MAX_UNINDEXED_ROWS);
  }

  @Override
  public @Nullable List<Hit> words(
      SearchScope scope,
      List<IndexState> indexes,
      TextQuery query,
      @Nullable Expression filter,
      long count) {
    TextIndexQuery lance = new TextIndexQuery(indexes, query);
    return lance.findsAll() ? new TextIndex(scope, lookup(), lance).hits(filter, count) : null;
  }

  @Override
  public void create(IndexDefinition index, IndexOptions written, SearchScope scope) {
    NativeRuntime.checkLibrary("build an index of table " + table.location());
    checkNoneHidden();
    table.checkFiles(index.path().get(0)::equals, scope.cancellation());
    scope.cancellation().progress().beginPhase("Building the index", 0);
    TableCommit.onLatest(
        table,
        scope.cancellation(),
        dataset -> {
          if (dataset.listIndexes().contains(index.name())) {
            throw Conflicts.conflict(table.location(), "created the same index");
          }
          IndexBuilds.build(index, dataset);
          return index;
        });
  }

  @Override
  public void drop(String index, SearchScope scope) {
    NativeRuntime.checkLibrary("drop an index of table " + table.location());
    checkNoneHidden();
    TableCommit.onUnchanged(
        table,
        scope.cancellation(),
        dataset -> {
          dataset.dropIndex(index);
          return index;
        });
  }

  /** Refuses a commit that would erase an index which the SDK does not even list. */
  private void checkNoneHidden() {
    List<String> hidden = table.hiddenIndexes();
    if (!hidden.isEmpty()) {
      throw SqlState.NOT_SUPPORTED
          .error(
              "This would erase index "
                  + SqlText.name(hidden.get(0))
                  + " of table "
                  + table.location()
                  + ", which a newer Lance built")
          .withRemedy("use that Lance instead");
    }
  }
}

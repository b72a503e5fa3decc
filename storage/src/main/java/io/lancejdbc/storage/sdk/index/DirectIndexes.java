package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexDefinition;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.search.Hit;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.search.RowLookup;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextQuery;
import io.lancejdbc.storage.search.TextRequest;
import io.lancejdbc.storage.search.VectorProbe;
import io.lancejdbc.storage.table.Conflicts;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lance.ipc.Query;
import org.lance.ipc.ScanOptions;

/** The indexes of a table that the SDK reads itself. */
public record DirectIndexes(SnapshotSearch table) implements IndexAccess, RowLookup {
  @Override
  public List<IndexState> indexes() {
    return table.indexes();
  }

  @Override
  public @Nullable List<String> path(Expression column) {
    return StoredPath.indexableNames(column, table.snapshot().schema());
  }

  @Override
  public boolean isCurrent() {
    return true;
  }

  @Override
  public boolean usesRowIds() {
    return table.hasStableRowIds();
  }

  @Override
  public VersionMemo memo() {
    return table.memo();
  }

  /** Only the files of an index know its own list of stop words. */
  @Override
  public JsonNode textSettings(IndexState index, Cancellation cancellation) {
    return index.policy().update() == IndexPolicy.Update.NEVER
        ? index.stored().details()
        : table.statistics(index, cancellation).path("params");
  }

  @Override
  public RowLookup lookup() {
    return this;
  }

  @Override
  public Prefilter split(@Nullable Expression filter, PushdownMode mode) {
    FilterSplit split = table.split(filter, mode);
    return new Prefilter(
        split.text() == null ? null : split.text().text(), split.recheck(), split.residual());
  }

  @Override
  public long width(List<Integer> columns) {
    return table.width(columns);
  }

  @Override
  public PlanNode fetch(PlanNode input, int keyPosition, List<Integer> columns) {
    return table.fetch(input, keyPosition, columns, false);
  }

  @Override
  public PlanNode fetchExisting(PlanNode input, int keyPosition, List<Integer> columns) {
    return table.fetch(input, keyPosition, columns, true);
  }

  @Override
  public boolean returns(int column) {
    return table.returns(column);
  }

  @Override
  public List<Batch> nearest(
      VectorProbe probe,
      float[] key,
      int count,
      Prefilter filter,
      List<Integer> columns,
      Cancellation cancellation) {
    Query.Builder query =
        new Query.Builder()
            .setColumn(LanceText.path(probe.indexes().get(0).path()))
            .setKey(key)
            .setK(count)
            .setDistanceType(IndexBuilds.distance(probe.request().metric()))
            .setMinimumNprobes(probe.probes());
    probe.refinement(count).ifPresent(query::setRefineFactor);
    probe.ef(count).ifPresent(query::setEf);
    return search(
        new ScanOptions.Builder().nearest(query.build()),
        VectorProbe.SCORE,
        filter,
        columns,
        cancellation);
  }

  List<Batch> search(
      ScanOptions.Builder search,
      String score,
      Prefilter filter,
      List<Integer> columns,
      Cancellation cancellation) {
    return table.search(
        search.useScalarIndex(!filter.recheck().isEmpty()),
        score,
        filter.text(),
        columns,
        cancellation);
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
    return lance.findsAll() ? new TextIndex(scope, this, lance).hits(filter, count) : null;
  }

  @Override
  public void create(IndexDefinition index, IndexOptions written, SearchScope scope) {
    checkNoneHidden(scope);
    table.snapshot().checkFiles(index.path().get(0)::equals, scope.cancellation());
    scope.cancellation().progress().beginPhase("Building the index", 0);
    TableCommit.onLatest(
        table.snapshot(),
        scope.cancellation(),
        dataset -> {
          if (dataset.listIndexes().contains(index.name())) {
            throw Conflicts.conflict(scope.table().location(), "created the same index");
          }
          IndexBuilds.build(index, dataset);
          return index;
        });
  }

  @Override
  public void drop(String index, SearchScope scope) {
    checkNoneHidden(scope);
    TableCommit.onUnchanged(
        table.snapshot(),
        scope.cancellation(),
        dataset -> {
          dataset.dropIndex(index);
          return index;
        });
  }

  /** Refuses a commit that would erase an index which the SDK does not even list. */
  private void checkNoneHidden(SearchScope scope) {
    List<String> hidden = table.snapshot().hiddenIndexes(scope.cancellation());
    if (!hidden.isEmpty()) {
      throw SqlState.NOT_SUPPORTED
          .error(
              "This would erase index "
                  + SqlText.name(hidden.get(0))
                  + " of table "
                  + scope.table().location()
                  + ", which a newer Lance built")
          .withRemedy("use that Lance instead");
    }
  }
}

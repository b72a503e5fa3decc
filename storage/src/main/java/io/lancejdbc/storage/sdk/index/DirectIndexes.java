package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.FoldPause;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.define.LongWork;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexDefinition;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.version.IndexFiles;
import io.lancejdbc.storage.search.Hit;
import io.lancejdbc.storage.search.IndexAccess;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextQuery;
import io.lancejdbc.storage.search.TextRequest;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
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
    return lance.findsAll() && !new TextIndexGaps(table, scope).affect(indexes, query)
        ? new TextIndex(scope, lookup(), lance).hits(filter, count)
        : null;
  }

  @Override
  public boolean canBuild() {
    return table.canOpenDataset();
  }

  @Override
  public void create(IndexDefinition index, IndexOptions written, SearchScope scope) {
    TableManifest base = table.manifest();
    Committer committer = Committer.of(table.location(), scope.context());
    committer.checkWritable(base);
    NativeRuntime.checkLibrary("build an index of table " + table.location());
    LongWork.run(
        committer,
        table,
        () -> {
          try (FoldPause unused = FoldPause.of(base.store())) {
            return Objects.requireNonNull(build(index, committer, scope).run());
          }
        });
  }

  private Commit build(IndexDefinition index, Committer committer, SearchScope scope) {
    TableManifest base = table.manifest();
    table.checkFiles(index.path(), scope.cancellation());
    scope.cancellation().progress().beginPhase("Building the index", 0);
    NewSegments built =
        ScratchTable.run(
            table.location(),
            base,
            List.of(),
            scope.context(),
            dataset -> IndexBuilds.build(index, dataset));
    Committer.Edit edit =
        (draft, others) -> {
          if (!segments(others.latest(), index.name()).isEmpty()) {
            throw new CommitConflictException("created the same index");
          }
          checkMostlyInPlace(base, others.latest());
          built.commitTo(draft);
        };
    return committer.onLatest(base, edit).orElse(built::discard);
  }

  /** An index covers no row that has moved since, so it is built again if most have. */
  private static void checkMostlyInPlace(TableManifest base, TableManifest latest)
      throws IOException {
    long lead = 0;
    for (Fragment fragment : base.fragments()) {
      lead += latest.fragment(fragment.id()) == null ? -fragment.liveRows() : fragment.liveRows();
    }
    if (lead < 0) {
      throw new CommitConflictException("moved most of its rows");
    }
  }

  @Override
  public void drop(String index, SearchScope scope) {
    Committer.Edit edit =
        (draft, others) -> {
          List<IndexEntry> segments = segments(others.latest(), index);
          if (segments.isEmpty()) {
            throw new CommitConflictException("dropped the same index");
          }
          for (IndexEntry segment : segments) {
            draft.indexes().remove(segment);
          }
        };
    Committer.of(table.location(), scope.context()).onLatest(table.manifest(), edit).run();
  }

  private static List<IndexEntry> segments(TableManifest version, String index) {
    return version.indexes().stream().filter(segment -> segment.getName().equals(index)).toList();
  }
}

package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.FoldPause;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.define.LongWork;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexDeclarations;
import io.lancejdbc.storage.index.IndexDefinition;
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
import io.lancejdbc.storage.search.TrainingVectors;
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
    if (index.isPending()) {
      return index.stored().details();
    }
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
  public @Nullable IndexDeclaration declarationOf(IndexState index) {
    return table.declarations().stream()
        .filter(declared -> declared.describes(index))
        .findFirst()
        .orElse(null);
  }

  @Override
  public void create(IndexDeclaration index, SearchScope scope) {
    TableManifest base = table.manifest();
    Committer committer = Committer.of(table.location(), scope.context());
    committer.checkWritable(base);
    IndexDeclaration measured =
        table.rowCount() > 0 && NativeRuntime.hasLibrary()
            ? TrainingVectors.measure(scope, index)
            : null;
    IndexDefinition definition =
        measured == null
            ? null
            : measured.define(TableColumn.expression(table.columns(), index.path()).type());
    if (measured == null || definition == null) {
      committer.onLatest(base, (draft, others) -> declare(index, draft)).run();
      return;
    }
    LongWork.run(
        committer,
        table,
        () -> {
          try (FoldPause unused = FoldPause.of(base.store())) {
            NewSegments built = build(definition, scope);
            Committer.Edit edit =
                (draft, others) -> {
                  declare(measured, draft);
                  checkMostlyInPlace(base, others.latest());
                  built.commitTo(draft);
                };
            return Objects.requireNonNull(
                committer.onLatest(base, edit).orElse(built::discard).run());
          }
        });
  }

  private void declare(IndexDeclaration index, ManifestDraft draft) throws CommitConflictException {
    if (!segments(draft.previous(), index.name()).isEmpty()
        || !declared(draft.previous(), index.name())
            .equals(declared(table.manifest(), index.name()))) {
      throw new CommitConflictException("created the same index");
    }
    IndexDeclarations.edit(
        draft,
        all -> {
          // One whose column is gone may still have the name.
          all.removeIf(old -> old.name().equals(index.name()));
          all.add(index);
        });
  }

  private NewSegments build(IndexDefinition index, SearchScope scope) {
    table.checkFiles(index.path(), scope.cancellation());
    scope.cancellation().progress().beginPhase("Building the index", 0);
    return ScratchTable.run(
        table.location(),
        table.manifest(),
        List.of(),
        scope.context(),
        dataset -> IndexBuilds.build(index, dataset));
  }

  @Override
  public void rebuild(List<IndexState> indexes, SearchScope scope) {
    IndexRefresh.rebuild(table, indexes, scope.context());
  }

  /** An index covers no row that has moved since, so it is built again if most have. */
  static void checkMostlyInPlace(TableManifest base, TableManifest latest) throws IOException {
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
          if (segments.isEmpty() && declared(others.latest(), index).isEmpty()) {
            throw new CommitConflictException("dropped the same index");
          }
          IndexDeclarations.edit(draft, all -> all.removeIf(old -> old.name().equals(index)));
          for (IndexEntry segment : segments) {
            draft.indexes().remove(segment);
          }
        };
    Committer.of(table.location(), scope.context()).onLatest(table.manifest(), edit).run();
  }

  @Override
  public void rename(String index, String newName, SearchScope scope) {
    Committer.Edit edit =
        (draft, others) -> {
          TableManifest latest = others.latest();
          if (!IndexDeclarations.of(latest).equals(IndexDeclarations.of(table.manifest()))
              || !latest.indexes().equals(table.manifest().indexes())) {
            throw new CommitConflictException("changed its indexes");
          }
          IndexDeclarations.edit(
              draft,
              all -> {
                all.removeIf(old -> old.name().equals(newName) && !newName.equals(index));
                all.replaceAll(old -> old.name().equals(index) ? old.named(newName) : old);
              });
          for (IndexEntry segment : segments(latest, index)) {
            draft.indexes().remove(segment);
            draft.indexes().add(segment.toBuilder().setName(newName).build(), latest);
          }
        };
    Committer.of(table.location(), scope.context()).onLatest(table.manifest(), edit).run();
  }

  @Override
  public void resumeUpkeep(ExecutionContext context) {
    Committer.of(table.location(), context).watcher().accept(table.manifest());
  }

  static List<IndexDeclaration> declared(TableManifest version, String index) {
    return IndexDeclarations.of(version).stream()
        .filter(each -> each.name().equals(index))
        .toList();
  }

  static List<IndexEntry> segments(TableManifest version, String index) {
    return version.indexes().stream().filter(segment -> segment.getName().equals(index)).toList();
  }
}

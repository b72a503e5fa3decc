package io.lancejdbc.storage.sdk.history;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.index.IndexDefinition;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexPolicy.Update;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.index.VectorSettings;
import io.lancejdbc.storage.sdk.index.IndexBuilds;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.StoredIndexes;
import io.lancejdbc.storage.search.NewerEnglish;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextAnalyzer;
import io.lancejdbc.storage.search.TrainingVectors;
import io.lancejdbc.storage.table.Conflicts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.index.Index;
import org.lance.index.OptimizeOptions;

/** Brings the indexes of a table up to date around one compaction, each as its policy allows. */
final class IndexMaintenance {
  private final SearchScope scope;
  private final SnapshotSearch search;
  private final Runnable beforeRisk;
  private final List<IndexState> indexes;
  private final Map<String, Update> updates = new HashMap<>();

  /** These count the vectors, and so are prepared before the work on the dataset. */
  private final Map<String, IndexDefinition> vectorBuilds = new HashMap<>();

  private final List<String> warnings = new ArrayList<>();

  /**
   * Plans the work.
   *
   * @param toCompact the fragments that are worth rewriting
   * @param renumbered those whose rows an index would lose in the rewrite
   * @param beforeRisk runs before an index is emptied, from when on the work must be seen through
   */
  IndexMaintenance(
      LanceSnapshot table,
      Set<Integer> toCompact,
      Set<Integer> renumbered,
      Runnable beforeRisk,
      ExecutionContext context) {
    search = new SnapshotSearch(table);
    this.beforeRisk = beforeRisk;
    scope = SearchScope.of(table, context);
    indexes = search.indexes();
    for (IndexState index : indexes) {
      boolean lags = index.unindexedRows() > 0 || index.stored().segments().size() > 1;
      boolean loses = !Collections.disjoint(renumbered, index.indexedFragments());
      Update update = index.policy().update();
      if (lags || !Collections.disjoint(toCompact, index.indexedFragments())) {
        String obstacle = prepare(index, lags, loses);
        if (obstacle != null) {
          update = Update.NEVER;
          warnings.add(
              "Index "
                  + SqlText.name(index.name())
                  + " was left as it is, and so were the fragments that it covers. "
                  + obstacle);
        }
      }
      updates.put(index.name(), update);
    }
  }

  /** Returns what keeps an index from being updated, or null. */
  private @Nullable String prepare(IndexState index, boolean lags, boolean loses) {
    if (index.policy().update() == Update.NEVER) {
      return "The driver cannot change it safely; update it with the program that wrote it";
    }
    Expression column = TableColumn.expression(scope.table().columns(), index.path());
    if (index.isText()) {
      String word =
          index.stored().writer() == IndexPolicy.Writer.NEWER
              ? wordStemmedOtherwise(index, column)
              : null;
      return word == null
          ? null
          : "The newer Lance that wrote it would no longer find words such as "
              + SqlText.string(word)
              + "; update it with that Lance";
    }
    if (!index.isVector()) {
      return null;
    }
    IndexPolicy.checkColumnName(index.method(), index.path());
    if (index.indexedFragments().isEmpty()) {
      return "It has not been trained; train it with the program that declared it";
    }
    boolean merges = index.policy().update() == Update.MERGE;
    try {
      if (loses
          || (lags
              && (!merges
                  || (!index.method().endsWith("FLAT")
                      && TrainingVectors.haveDrifted(scope, column, index))))) {
        vectorBuilds.put(index.name(), vectorDefinition(index, column));
      }
      return null;
    } catch (QueryException e) {
      if (e.state() != SqlState.NOT_READY) {
        throw e;
      }
      return merges && !loses ? null : e.getMessage();
    }
  }

  /** Fails with {@code 55000} if the rows do not suit the index's options. */
  private IndexDefinition vectorDefinition(IndexState index, Expression column) {
    long vectors =
        TrainingVectors.count(
            scope, column, Objects.requireNonNullElse(Metric.of(index), Metric.L2));
    JsonNode stored = search.statistics(index, scope.cancellation());
    IndexOptions options =
        VectorSettings.optionsOf(index, Math.min(vectors, stored.path("num_partitions").asLong(1)));
    return new IndexDefinition(
        index.name(),
        index.method(),
        index.path(),
        VectorSettings.choose(index.method(), column.type().precision(), vectors, options));
  }

  private @Nullable String wordStemmedOtherwise(IndexState index, Expression column) {
    TextAnalyzer analyzer = new TextAnalyzer(scope.tokenizerOf(index));
    if (!NewerEnglish.isStemmedBy(analyzer.tokenizer())) {
      return null;
    }
    ScanRequest texts = ScanRequest.of(List.of(column), null);
    try (Operator rows = scope.table().scan(texts, scope.pushdown()).open(scope.context())) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        Column values = batch.column(0).decode();
        Set<String> words = new HashSet<>();
        for (int row = 0; row < batch.size(); row++) {
          TextAnalyzer.texts(values.get(row)).forEach(text -> words.addAll(analyzer.words(text)));
        }
        for (String word : words) {
          if (NewerEnglish.stemsOtherwise(analyzer.tokenizer(), analyzer.normalize(word))) {
            return word;
          }
        }
      }
    }
    return null;
  }

  List<String> warnings() {
    return warnings;
  }

  /** Returns the vector indexes that are to be built again. */
  Set<String> rebuiltVectorIndexes() {
    return vectorBuilds.keySet();
  }

  /** Tells whether a fragment must stay as it is, for the sake of an index that does. */
  boolean isFrozen(int fragment) {
    return indexes.stream()
        .filter(index -> updates.get(index.name()) == Update.NEVER)
        .flatMap(index -> index.stored().segments().stream())
        .anyMatch(segment -> segment.mayCover(fragment));
  }

  /**
   * Updates the indexes, and has a dataset compacted meanwhile.
   *
   * @param rewritten whether this statement has moved rows already, which may drop a vector index
   * @param compaction null if the SDK is not to compact
   */
  void run(Dataset dataset, boolean rewritten, @Nullable FragmentCompaction compaction) {
    boolean unchanged = isUnchanged(dataset);
    List<String> merged = new ArrayList<>();
    for (IndexState index : indexes) {
      Update update = updates.get(index.name());
      IndexDefinition vectors = vectorBuilds.get(index.name());
      boolean exists = !segments(dataset, index).isEmpty();
      if (vectors != null && (exists ? unchanged : rewritten)) {
        build(vectors, dataset);
      } else if (unchanged && exists && update == Update.MERGE && lags(dataset, index)) {
        merged.add(index.name());
      } else if (unchanged
          && exists
          && update == Update.REBUILD
          && !index.isVector()
          && (lags(dataset, index) || (compaction != null && hasDeletedRows(dataset, index)))) {
        build(IndexBuilds.definition(index, dataset, scope.table().location()), dataset);
      }
    }
    if (!unchanged) {
      throw Conflicts.conflict(scope.table().location(), "changed its indexes");
    }
    if (!merged.isEmpty()) {
      scope.cancellation().progress().beginPhase("Updating indexes", 0);
      dataset.optimizeIndices(
          OptimizeOptions.builder()
              .indexNames(merged)
              .numIndicesToMerge(dataset.getIndexes().size())
              .build());
    }
    scope.cancellation().check();
    rebuildAround(dataset, compaction);
  }

  private void rebuildAround(Dataset dataset, @Nullable FragmentCompaction compaction) {
    Set<Integer> moving =
        compaction == null ? Set.of() : compaction.candidates(Fragments.of(dataset));
    List<IndexDefinition> due = new ArrayList<>();
    try {
      for (IndexState index : indexes) {
        List<StoredIndex.Segment> segments = segments(dataset, index);
        if (updates.get(index.name()) != Update.REBUILD_LAST || segments.isEmpty()) {
          continue;
        }
        boolean moves =
            segments.stream().anyMatch(segment -> moving.stream().anyMatch(segment::mayCover));
        if (moves || lags(dataset, index)) {
          IndexDefinition build = IndexBuilds.definition(index, dataset, scope.table().location());
          if (moves) {
            beforeRisk.run();
            IndexBuilds.empty(build, dataset);
          }
          due.add(build);
        }
      }
      if (compaction != null && !moving.isEmpty()) {
        // Each commit may have brought in another writer's changes, so the indexes are read again.
        List<StoredIndex.Segment> fixed =
            dataset.getIndexes().stream()
                .filter(segment -> !isCarried(segment))
                .map(StoredIndexes::segment)
                .toList();
        compaction.run(dataset, id -> fixed.stream().anyMatch(segment -> segment.mayCover(id)));
      }
    } finally {
      // Neither a conflict nor a cancellation may leave an index empty.
      buildAll(due, dataset);
    }
  }

  /** Builds the others even if one fails. */
  private void buildAll(List<IndexDefinition> due, Dataset dataset) {
    if (!due.isEmpty()) {
      try {
        build(due.get(0), dataset);
      } finally {
        buildAll(due.subList(1, due.size()), dataset);
      }
    }
  }

  private boolean isCarried(Index segment) {
    Update update = updates.getOrDefault(segment.name(), Update.NEVER);
    return update == Update.MERGE || update == Update.REBUILD || StoredIndexes.isRemapping(segment);
  }

  private void build(IndexDefinition build, Dataset dataset) {
    scope.cancellation().progress().beginPhase("Updating indexes", 0);
    IndexBuilds.build(build, dataset);
  }

  /** The policy was decided for the planned segments, and holds for no others. */
  private boolean isUnchanged(Dataset dataset) {
    Set<UUID> planned = new HashSet<>();
    indexes.forEach(index -> index.stored().segments().forEach(part -> planned.add(part.id())));
    return dataset.getIndexes().stream()
        .allMatch(segment -> segment.fields().isEmpty() || planned.contains(segment.uuid()));
  }

  private static List<StoredIndex.Segment> segments(Dataset dataset, IndexState index) {
    return dataset.getIndexes().stream()
        .filter(part -> part.name().equals(index.name()))
        .map(StoredIndexes::segment)
        .toList();
  }

  /** Tells whether an index is by now anything but one segment over every fragment. */
  private static boolean lags(Dataset dataset, IndexState index) {
    List<StoredIndex.Segment> segments = segments(dataset, index);
    return segments.size() > 1
        || !dataset.getFragments().stream()
            .map(Fragment::getId)
            .allMatch(segments.get(0)::mayCover);
  }

  /** A compaction leaves the ids of deleted rows in an index, with nothing to mark them. */
  private boolean hasDeletedRows(Dataset dataset, IndexState index) {
    Set<Integer> covered = Set.copyOf(index.indexedFragments());
    return Fragments.of(dataset).stream()
        .anyMatch(
            part ->
                part.getDeletionFile() != null
                    && covered.contains(part.getId())
                    && !isFrozen(part.getId()));
  }
}

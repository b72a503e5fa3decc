package io.lancejdbc.storage.sdk.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.commit.IndexEdits;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Manifests.Uuid;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.Uuids;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexDefinition;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexPolicy.Update;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.VectorSettings;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.version.TableManifests;
import io.lancejdbc.storage.search.NewerEnglish;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextAnalyzer;
import io.lancejdbc.storage.search.TrainingVectors;
import io.lancejdbc.storage.table.Warnings;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.index.OptimizeOptions;
import org.roaringbitmap.RoaringBitmap;

/**
 * Has the SDK bring one index up to date. New rows are merged only into an index of which every
 * entry is still right. Any other is made anew, so it cannot keep the entry of a row that is gone.
 */
final class IndexUpdate {
  /** An index that has under one in so many of the usual partitions is trained anew. */
  private static final int MAX_CROWDING = 16;

  private final LanceSnapshot table;
  private final IndexState index;
  private final SearchScope scope;
  private final List<IndexEntry> segments;
  private final RoaringBitmap covered = new RoaringBitmap();

  /** What was asked for of the index; null if it was made without a declaration. */
  private final @Nullable IndexDeclaration declared;

  /** The same as it will be after the update. */
  private @Nullable IndexDeclaration updated;

  /** How the index is built without a look at its files; null if those tell, or are kept. */
  private @Nullable IndexDefinition training;

  private boolean anew;

  /**
   * Plans nothing yet.
   *
   * @param rows the table, or those of its fragments that the index is to cover
   */
  IndexUpdate(LanceSnapshot table, IndexState index, LanceSnapshot rows, ExecutionContext context) {
    this.table = table;
    this.index = index;
    scope = SearchScope.of(rows, context);
    segments = DirectIndexes.segments(table.manifest(), index.name());
    index.indexedFragments().forEach(covered::add);
    declared = table.indexAccess().declarationOf(index);
    updated = declared;
  }

  String name() {
    return index.name();
  }

  /** Tells whether nobody has dropped or changed the index since the update began. */
  boolean appliesTo(TableManifest latest) {
    return ids(DirectIndexes.segments(latest, name())).equals(ids(segments))
        && DirectIndexes.declared(latest, name())
            .equals(DirectIndexes.declared(table.manifest(), name()));
  }

  private static Set<Uuid> ids(List<IndexEntry> entries) {
    return Set.copyOf(Lists.transform(entries, IndexEntry::getId));
  }

  /** Notes in the index's declaration what it has learnt from. */
  void noteIn(List<IndexDeclaration> declarations) {
    declarations.replaceAll(old -> updated != null && old.equals(declared) ? updated : old);
  }

  /** Tells whether the index has entries of fragments whose rows were all deleted. */
  boolean holdsRemovedFragments() throws IOException {
    RoaringBitmap live = fragmentsOf(table.manifest());
    return !live.isEmpty() && !live.contains(covered);
  }

  /**
   * Returns what keeps the index from being updated, or null.
   *
   * @param fromNothing whether it is built again even if it could be extended
   */
  @Nullable String prepare(boolean fromNothing) throws IOException {
    if (!table.canOpenDataset()) {
      return "Updating it takes Lance's native library, which is missing or cannot read the table";
    }
    if (index.policy().update() == Update.NEVER) {
      return "The driver cannot change it safely; update it with the program that wrote it";
    }
    boolean hasFiles = !index.isPending() && hasFiles(segments.get(0));
    if (!covered.isEmpty() && !hasFiles && !(fromNothing && declared != null)) {
      return "Its files are gone; "
          + (declared == null ? "drop it and create it again" : "run REINDEX");
    }
    anew = fromNothing || index.isPending();
    try {
      table.checkFiles(index.path(), scope.cancellation());
    } catch (QueryException e) {
      if (e.state() != SqlState.NOT_SUPPORTED) {
        throw e;
      }
      return e.getMessage();
    }
    Expression column = TableColumn.expression(table.columns(), index.path());
    if (index.isVector()) {
      return prepareVectors(column, hasFiles);
    }
    String word =
        index.isText() && index.stored().writer() == IndexPolicy.Writer.NEWER
            ? wordStemmedOtherwise(column)
            : null;
    if (word != null) {
      return "The newer Lance that wrote it would no longer find words such as "
          + SqlText.string(word)
          + "; update it with that Lance";
    }
    if (declared != null && (!hasFiles || (anew && isOwnBuild()))) {
      training = declared.over(index.path()).define(column.type());
    }
    return null;
  }

  /** Another program may have built an index of the same name and kind with other settings. */
  private boolean isOwnBuild() {
    return index.stored().writer() == IndexPolicy.Writer.SAME;
  }

  private @Nullable String prepareVectors(Expression column, boolean hasFiles) throws IOException {
    IndexPolicy.checkColumnName(index.method(), index.path());
    if (declared == null && covered.isEmpty() && !hasFiles) {
      return "It has not been trained; train it with the program that declared it";
    }
    boolean extensible = merges() && !anew;
    try {
      if (!extensible || hasOutgrownItsTraining(column)) {
        train(column);
      }
    } catch (QueryException e) {
      if (e.state() != SqlState.NOT_READY) {
        throw e;
      }
      if (!extensible) {
        return e.getMessage();
      }
    }
    if (training == null && declared != null) {
      updated = declared.extendedBy(index.unindexedRows());
    }
    return null;
  }

  private boolean merges() {
    return index.policy().update() == Update.MERGE;
  }

  private boolean hasFiles(IndexEntry segment) throws IOException {
    Store folder =
        table.manifest().folder(segment.hasBaseId() ? segment.getBaseId() : null, "_indices");
    return !folder.list(Uuids.of(segment.getId()).toString()).isEmpty();
  }

  private boolean hasOutgrownItsTraining(Expression column) throws IOException {
    return !RoaringBitmap.intersects(covered, fragmentsOf(table.manifest()))
        || (declared != null ? declared.isOutgrownBy(index.unindexedRows()) : isCrowded())
        || (index.unindexedRows() > 0
            && !index.method().endsWith("FLAT")
            && TrainingVectors.haveDrifted(scope, column, index));
  }

  /** Without a declaration, only the size of its partitions shows that an index is outgrown. */
  private boolean isCrowded() {
    return storedPartitions() * MAX_CROWDING
        < VectorSettings.partitions(index.method(), table.rowCount());
  }

  private long storedPartitions() {
    JsonNode stored = new SnapshotSearch(table).statistics(index, scope.cancellation());
    return stored.path("num_partitions").asLong(1);
  }

  /** Fails with {@code 55000} if the rows do not suit the index's options. */
  private void train(Expression column) {
    long vectors =
        TrainingVectors.count(
            scope, column, Objects.requireNonNullElse(Metric.of(index), Metric.L2));
    IndexOptions options =
        declared != null
            ? declared.readOptions()
            : VectorSettings.optionsOf(
                index,
                isCrowded()
                    ? VectorSettings.partitions(index.method(), vectors)
                    : storedPartitions());
    training =
        new IndexDefinition(
            index.name(),
            index.method(),
            index.path(),
            VectorSettings.choose(index.method(), column.type().precision(), vectors, options));
    updated = declared == null ? null : declared.trainedOn(vectors);
  }

  private @Nullable String wordStemmedOtherwise(Expression column) {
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

  /** Returns what replaces all segments, for a later version; null if nothing needs to. */
  @Nullable NewSegments build(TableManifest version) throws IOException {
    RoaringBitmap live = fragmentsOf(version);
    if (live.isEmpty() || (!anew && live.equals(covered) && segments.size() == 1)) {
      return null;
    }
    scope.cancellation().progress().beginPhase("Updating indexes", 0);

    IndexDefinition definition = training;
    NewSegments built;
    if (definition != null) {
      built = run(version, List.of(), dataset -> IndexBuilds.build(definition, dataset));
    } else if (!anew && merges() && onlyLacksRows(version, live)) {
      built = run(version, segments, dataset -> extend(dataset, segments.size()));
    } else if (index.isVector()) {
      // Told that it covers no fragment, the SDK encodes them all by the index's own centroids.
      IndexEntry model =
          IndexEdits.covering(segments.get(0), RoaringBitmap.bitmapOf(live.last() + 1));
      built = run(version, List.of(model), dataset -> extend(dataset, 0));
    } else {
      built =
          run(
              version,
              segments,
              dataset ->
                  IndexBuilds.build(
                      IndexBuilds.definition(index, dataset, table.location()), dataset));
    }
    RoaringBitmap reached = new RoaringBitmap();
    for (IndexEntry segment : built.added()) {
      reached.or(Objects.requireNonNullElseGet(IndexEdits.covered(segment), RoaringBitmap::new));
    }
    if (!reached.equals(live)) {
      built.discard();
      Warnings.of(scope.context())
          .accept(
              "Lance could not update index "
                  + SqlText.name(index.name())
                  + "; drop it and create it again");
      return null;
    }
    return new NewSegments(version, built.added(), segments);
  }

  private NewSegments run(TableManifest version, List<IndexEntry> shown, Consumer<Dataset> work) {
    return ScratchTable.run(table.location(), version, shown, scope.context(), work);
  }

  /** Indexes the rows that no segment covers, together with those of so many segments. */
  private void extend(Dataset dataset, int merged) {
    dataset.optimizeIndices(
        OptimizeOptions.builder()
            .indexNames(List.of(index.name()))
            .numIndicesToMerge(merged)
            .build());
  }

  /** A fragment whose column was written anew is uncovered, but keeps its entries in the index. */
  private boolean onlyLacksRows(TableManifest version, RoaringBitmap live) throws IOException {
    if (covered.isEmpty() || !live.contains(covered)) {
      return false;
    }
    long builtOn = segments.stream().mapToLong(IndexEntry::getTableVersion).max().orElseThrow();
    TableManifest then = TableManifests.version(table.location(), table.manifest(), builtOn);
    for (Fragment fragment : version.fragments()) {
      boolean isLater =
          then == null
              ? fragment.entry().getFilesCount() == 1
                  || table.manifest().fragment(fragment.id()) == null
              : fragment.id() > then.proto().getMaxFragmentId();
      if (!covered.contains(fragment.id()) && !(isLater && fragment.id() > covered.last())) {
        return false;
      }
    }
    return true;
  }

  private static RoaringBitmap fragmentsOf(TableManifest version) throws IOException {
    RoaringBitmap ids = new RoaringBitmap();
    version.fragments().forEach(fragment -> ids.add(fragment.id()));
    return ids;
  }
}

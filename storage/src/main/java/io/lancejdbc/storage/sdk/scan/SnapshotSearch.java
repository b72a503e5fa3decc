package io.lancejdbc.storage.sdk.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.IntMath;
import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.Scanners;
import io.lancejdbc.storage.sdk.version.StoredIndexes;
import io.lancejdbc.storage.sdk.version.TableVersion;
import io.lancejdbc.storage.search.FoundRows;
import io.lancejdbc.storage.search.NearestRequest;
import io.lancejdbc.storage.search.RowLookup;
import io.lancejdbc.storage.search.Sketches;
import io.lancejdbc.storage.search.VectorProbe;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.index.DistanceType;
import org.lance.ipc.Query;
import org.lance.ipc.ScanOptions;

/** Asks the indexes of a snapshot, and reads rows by key. Columns are numbered as in a scan. */
public record SnapshotSearch(LanceSnapshot table) implements RowLookup {
  private record Indexes(List<IndexState> states) {}

  public boolean hasStableRowIds() {
    return table.handle().get().hasStableRowIds();
  }

  @Override
  public long width(List<Integer> columns) {
    return RowWidths.of(paths(columns), table);
  }

  public List<IndexState> indexes() {
    Supplier<Indexes> read =
        () ->
            new Indexes(
                table.allIndexes().stream().map(index -> state(index, table.fragments())).toList());
    return table.allIndexes().isEmpty()
        ? List.of()
        : memo().get(Indexes.class, Indexes.class, read).states();
  }

  /** Reads an index's statistics from its files. Its policy must allow an update. */
  public JsonNode statistics(IndexState index, Cancellation cancellation) {
    Supplier<JsonNode> read =
        () ->
            call(
                cancellation,
                version -> {
                  new DamageGuard(table.location(), version, cancellation)
                      .beforeOpening(index.stored());
                  return StoredIndexes.statistics(version.dataset(), index.name());
                });
    return memo().get(List.of(IndexSettings.class, index.name()), JsonNode.class, read);
  }

  private static IndexState state(StoredIndex index, Fragments fragments) {
    Set<Integer> covered = new HashSet<>();
    index
        .segments()
        .forEach(part -> covered.addAll(Objects.requireNonNullElse(part.fragments(), Set.of())));
    List<Integer> ids = fragments.ids();
    List<Integer> missing = new ArrayList<>();
    long rows = 0;
    for (int position = 0; position < ids.size(); position++) {
      if (!covered.contains(ids.get(position))) {
        missing.add(ids.get(position));
        rows += fragments.start(position + 1) - fragments.start(position);
      }
    }
    return new IndexState(index, List.copyOf(covered), rows, List.copyOf(missing));
  }

  public VersionMemo memo() {
    return table.handle().get().derived();
  }

  @Override
  public FilterSplit split(@Nullable Expression filter, PushdownMode mode) {
    List<Expression> terms = filter == null ? List.of() : Expressions.terms(filter, "and");
    if (terms.isEmpty() || mode == PushdownMode.NEVER || table.handle().get().isLegacy()) {
      return FilterSplit.none(terms);
    }
    FilterSplit split =
        FilterSplit.maximal(terms, table.schema(), new IndexTrust(table.storedIndexes()), false);
    return split.impossible() ? FilterSplit.none(terms) : split;
  }

  @Override
  public PlanNode fetch(PlanNode input, int keyPosition, List<Integer> columns, boolean lenient) {
    return columns.isEmpty()
        ? input
        : new FetchNode(input, keyPosition, StoredPath.ROW_ID, table, paths(columns), lenient);
  }

  @Override
  public long outdatedEntries(List<IndexState> indexes) {
    long most = 0;
    for (IndexState index : hasStableRowIds() ? indexes : List.<IndexState>of()) {
      Object key = List.of(OutdatedEntries.class, index.name());
      most = Math.max(most, memo().get(key, Long.class, () -> OutdatedEntries.count(table, index)));
    }
    return most;
  }

  @Override
  public List<Batch> nearest(
      VectorProbe probe, float[] key, int count, FilterSplit filter, Cancellation cancellation) {
    Query.Builder query =
        new Query.Builder()
            .setColumn(LanceText.path(probe.indexes().get(0).path()))
            .setKey(key)
            .setDistanceType(distance(probe.request().metric()))
            .setMinimumNprobes(probe.probes());
    Optional<Integer> refinement = probe.refinement(count);
    int outdated = (int) outdatedEntries(probe.indexes());
    int k = count + outdated;
    int factor = IntMath.divide(count * refinement.orElse(1) + outdated, k, RoundingMode.CEILING);
    if (IndexState.unindexedFragments(probe.indexes()).isEmpty()) {
      // The caller ranks every candidate by its true distance, so Lance need not read the vectors.
      query.setK(k * factor);
    } else {
      query.setK(k);
      refinement.ifPresent(unused -> query.setRefineFactor(factor));
    }
    probe.ef(count).ifPresent(ef -> query.setEf(Math.max(ef, k * factor)));
    Function<Query.Builder, List<Batch>> run =
        each ->
            search(
                new ScanOptions.Builder().nearest(each.build()),
                probe.indexes(),
                VectorProbe.SCORE,
                filter,
                cancellation);
    if (probe.hasChosenProbes()) {
      // Without a maximum Lance adds each partition within 7 times the nearest one's distance.
      List<Batch> found = run.apply(query.setMaximumNprobes(probe.probes()));
      if (found.stream().mapToLong(Batch::size).sum() >= k) {
        return found;
      }
      query.setMaximumNprobes(Integer.MAX_VALUE);
    }
    return run.apply(query);
  }

  @Override
  public PlanNode undefined(NearestRequest request, ExecutionContext context) {
    FragmentVectors column = new FragmentVectors(table, request.vector(), context);
    PlanNode rows =
        FoundRows.ofKeys(UndefinedVectors.addresses(column, request.metric() == Metric.COSINE));
    return new ProjectNode(
        new FetchNode(rows, 0, StoredPath.ROW_ADDRESS, table, List.of(StoredPath.ROW_ID), true),
        List.of(new ColumnRef(1, DataType.BIGINT)));
  }

  @Override
  public @Nullable Sketches sketches(Expression vector, ExecutionContext context) {
    return StoredPath.indexableNames(vector, table.schema()) == null
        ? null
        : new SketchCache(new FragmentVectors(table, vector, context));
  }

  public static DistanceType distance(Metric metric) {
    return switch (metric) {
      case L2 -> DistanceType.L2;
      case COSINE -> DistanceType.Cosine;
      case DOT -> DistanceType.Dot;
    };
  }

  /**
   * Runs a search.
   *
   * @param score the name of the column that the search adds
   * @return rows of the key and the REAL score
   */
  public List<Batch> search(
      ScanOptions.Builder search,
      List<IndexState> indexes,
      String score,
      FilterSplit split,
      Cancellation cancellation) {
    String filter = split.pushedText();
    search
        .columns(List.of(score))
        .withRowId(true)
        .prefilter(true)
        .useScalarIndex(!split.recheck().isEmpty());
    if (filter != null) {
      search.filter(filter);
    }
    List<Integer> fragments = table.fragments().ids();
    ScanOptions options = search.build();
    return call(
        cancellation,
        version -> {
          new DamageGuard(table.location(), version, cancellation)
              .beforeSearch(fragments, indexes, split.text());
          return drain(version.dataset(), options, score);
        });
  }

  private static List<Batch> drain(Dataset dataset, ScanOptions search, String score)
      throws IOException {
    List<Batch> batches = new ArrayList<>();
    try (ArrowReader reader = Scanners.open(dataset, search)) {
      while (reader.loadNextBatch()) {
        VectorSchemaRoot root = reader.getVectorSchemaRoot();
        if (root.getRowCount() > 0) {
          Column keys =
              ArrowColumn.of(
                  root.getVector(StoredPath.ROW_ID.names().get(0)), DataType.BIGINT, reader);
          Column scores = ArrowColumn.of(root.getVector(score), DataType.REAL, reader);
          batches.add(new Batch(List.of(keys, scores), root.getRowCount()).decode());
        }
      }
    }
    return batches;
  }

  private <T> T call(Cancellation cancellation, NativeCalls.Work<TableVersion, T> work) {
    return NativeCalls.call(table.handle(), table.location(), cancellation, work);
  }

  private List<StoredPath> paths(List<Integer> columns) {
    List<StoredPath> paths = new ArrayList<>();
    columns.forEach(column -> paths.add(StoredPath.column(column, table.schema())));
    return paths;
  }
}

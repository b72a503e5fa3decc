package io.lancejdbc.storage.sdk.scan;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.FilterText;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.damage.DamageGuard;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ipc.ScanOptions;

/**
 * The Lance side of a snapshot, for the code that searches it. Columns are numbered as in a {@link
 * ScanRequest}.
 */
public final class SearchableTable {
  private final LanceSnapshot table;

  /**
   * A filter divided between Lance, which applies its part before it ranks, and the caller.
   *
   * @param text in Lance's dialect
   * @param recheck the conditions that an index answers, which the caller tests again
   */
  public record Prefilter(
      @Nullable String text, List<Expression> recheck, List<Expression> residual) {
    static final Prefilter NONE = new Prefilter(null, List.of(), List.of());
  }

  private record Indexes(List<IndexState> states) {}

  private SearchableTable(LanceSnapshot table) {
    this.table = table;
  }

  /** Returns null for a snapshot that is not a version as Lance stores it. */
  public static @Nullable SearchableTable of(TableSnapshot table) {
    return table instanceof LanceSnapshot stored ? new SearchableTable(stored) : null;
  }

  /** Returns a name as Lance's dialect spells it, or null if it has no spelling. */
  public static @Nullable String spell(List<String> path) {
    return path.stream().allMatch(LanceText::isNameable) ? LanceText.path(path) : null;
  }

  /** Returns the hidden column whose values Lance's searches give, and {@link #fetch} takes. */
  public int key() {
    return table.columns().size() + (table.handle().get().hasStableRowIds() ? 0 : 1);
  }

  /** Returns the names that lead to what an expression reads, if it does nothing else. */
  public @Nullable List<String> path(Expression stored) {
    StoredPath path = StoredPath.of(stored, table.schema());
    return path == null || path.field() == null || !path.isNameable() ? null : path.names();
  }

  /** Returns about how many bytes one row of some columns takes. */
  public long width(List<Integer> columns) {
    return RowWidths.of(paths(columns), table);
  }

  public List<IndexState> indexes() {
    Supplier<Indexes> read =
        () ->
            new Indexes(
                table.storedIndexes().stream()
                    .map(index -> IndexState.of(index, table.fragments()))
                    .toList());
    return table.storedIndexes().isEmpty()
        ? List.of()
        : derived(Indexes.class, Indexes.class, read).states();
  }

  /** Returns what only the files of an index tell of it. Its policy must allow an update. */
  public JsonNode settings(IndexState index, Cancellation cancellation) {
    Supplier<JsonNode> read =
        () ->
            call(
                cancellation,
                version -> {
                  new DamageGuard(table.location(), version, List.of(), null)
                      .beforeOpening(index.path().get(0));
                  return IndexSettings.stored(version.dataset(), index.name());
                });
    return derived(List.of(IndexSettings.class, index.name()), JsonNode.class, read);
  }

  /** Returns a value that is kept with the version, and closed with it if it is a shared state. */
  public <T> T derived(Object key, Class<T> type, Supplier<T> factory) {
    return table.handle().get().derived().get(key, type, factory);
  }

  /** Divides a filter whose parameters are bound. */
  public Prefilter split(@Nullable Expression filter, PushdownMode mode) {
    if (filter == null) {
      return Prefilter.NONE;
    }
    List<Expression> terms = Expressions.terms(filter, "and");
    if (mode == PushdownMode.NEVER || table.handle().get().isLegacy()) {
      return new Prefilter(null, List.of(), terms);
    }
    FilterSplit split = FilterSplit.most(terms, table, false);
    FilterText text = split.text();
    return text == null
        ? new Prefilter(null, List.of(), split.impossible() ? terms : split.residual())
        : new Prefilter(text.text(), split.recheck(), split.residual());
  }

  /** Appends columns to rows of which no two have one key. */
  public PlanNode fetch(PlanNode input, int keyPosition, List<Integer> columns) {
    return columns.isEmpty()
        ? input
        : new FetchNode(input, keyPosition, table, paths(columns), false);
  }

  /** Is {@link #fetch} for keys from an index, and drops those of rows that are gone. */
  public PlanNode fetchExisting(PlanNode input, int keyPosition, List<Integer> columns) {
    return new FetchNode(input, keyPosition, table, paths(columns), true);
  }

  /** Tells whether a search can return a column itself, or must leave it to {@link #fetch}. */
  public boolean returns(int column) {
    StoredPath path = StoredPath.column(column, table.schema());
    return path.field() != null && path.isNameable() && path.survivesFilter(table.schema());
  }

  /**
   * Runs a search.
   *
   * @param score the name of the column that the search adds
   * @return rows of the key, the columns and the REAL score
   */
  public List<Batch> search(
      ScanOptions.Builder search,
      String score,
      Prefilter filter,
      List<Integer> columns,
      Cancellation cancellation) {
    List<StoredPath> read = paths(columns);
    List<String> names = new ArrayList<>();
    read.forEach(path -> names.add(LanceText.path(path.names())));
    names.add(score);
    read.add(0, StoredPath.ROW_ID);
    search
        .columns(names)
        .withRowId(true)
        .prefilter(true)
        .useScalarIndex(!filter.recheck().isEmpty());
    if (filter.text() != null) {
      search.filter(filter.text());
    }
    ScanProjection projection = ScanProjection.ofSearch(read, table);
    List<Integer> fragments = table.fragments().ids();
    ScanOptions options = search.build();
    return call(
        cancellation,
        version -> {
          new DamageGuard(table.location(), version, read, filter.text())
              .beforeSearch(fragments, options);
          return drain(version.dataset(), options, projection, score);
        });
  }

  private static List<Batch> drain(
      Dataset dataset, ScanOptions search, ScanProjection projection, String score)
      throws IOException {
    List<Batch> batches = new ArrayList<>();
    try (ArrowReader reader = NativeStream.open(dataset, search)) {
      while (reader.loadNextBatch()) {
        VectorSchemaRoot root = reader.getVectorSchemaRoot();
        if (root.getRowCount() > 0) {
          List<Column> columns = new ArrayList<>(projection.view(root, reader));
          columns.add(ArrowColumn.of(root.getVector(score), DataType.REAL, reader));
          batches.add(new Batch(columns, root.getRowCount()).decode());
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

package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.index.Tokenizer;
import io.lancejdbc.storage.sdk.scan.SearchableTable;
import io.lancejdbc.storage.sdk.scan.VersionMemo;
import io.lancejdbc.storage.server.ServerSearch;
import io.lancejdbc.storage.server.ServerTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The table of one search, and the execution that it is part of.
 *
 * @param exact whether vector indexes are ignored
 * @param repeated if not null, identifies a search that runs often over the same filtered rows
 */
public record SearchScope(
    TableSnapshot table,
    PushdownMode pushdown,
    boolean exact,
    @Nullable Object repeated,
    Consumer<String> warnings,
    ExecutionContext context) {

  /** Returns null where Lance's indexes do not describe the rows, as with uncommitted changes. */
  public @Nullable SearchableTable stored() {
    return SearchableTable.of(table);
  }

  /** Returns the stored version beneath any uncommitted changes, or null if there is none. */
  @Nullable SearchableTable base() {
    return SearchableTable.of(table instanceof UncommittedTable changed ? changed.base() : table);
  }

  /** Returns the indexes over a column or a struct's field, whatever is uncommitted. */
  List<IndexState> indexesOn(Expression column, Predicate<IndexState> kind) {
    if (table instanceof ServerTable served) {
      return served.indexStates().stream()
          .filter(index -> kind.test(index) && index.path().equals(served.path(column)))
          .toList();
    }
    SearchableTable base = base();
    List<String> path = base == null ? null : base.path(column);
    return base == null || path == null
        ? List.of()
        : base.indexes().stream()
            .filter(index -> kind.test(index) && index.path().equals(path))
            .toList();
  }

  /** Returns null unless a server reads the rows. */
  public @Nullable ServerSearch server() {
    return table instanceof ServerTable served ? new ServerSearch(this, served) : null;
  }

  /** Returns the scope of the same search among some of the rows. */
  public SearchScope over(TableSnapshot rows) {
    return new SearchScope(rows, pushdown, exact, null, warnings, context);
  }

  /** Returns the metric of an index over a column, or null if that is not known. */
  @Nullable Metric metricOf(IndexState index, Expression column) {
    Metric recorded = Metric.of(index);
    ServerSearch server = server();
    return recorded != null || server == null ? recorded : server.metricOf(index, column);
  }

  /** Returns how a text index makes its terms. Only its files know its own list of stop words. */
  public Tokenizer tokenizerOf(IndexState index) {
    SearchableTable base = base();
    return Tokenizer.of(
        base == null || index.policy().update() == IndexPolicy.Update.NEVER
            ? index.stored().details()
            : base.settings(index, cancellation()).path("params"));
  }

  /** Returns a value that is kept for as long as the rows are known to be unchanged. */
  <T> T derived(Object key, Class<T> type, Supplier<T> factory) {
    SearchableTable stored = stored();
    if (stored != null) {
      return stored.derived(key, type, factory);
    }
    return table instanceof ServerTable served
        ? served.derived(key, type, factory)
        : context.shared(table, VersionMemo.class, VersionMemo::new).get(key, type, factory);
  }

  /** Tells whether a stored column has a name that Lance gives to a search's score. */
  public boolean hasColumn(String name) {
    return table.columns().stream().anyMatch(column -> column.name().equals(name));
  }

  public Cancellation cancellation() {
    return context.cancellation();
  }

  int address() {
    return table.columns().size() + 1;
  }

  /** Returns the hidden column by which searches name rows. */
  int key() {
    SearchableTable stored = stored();
    return stored != null
        ? stored.key()
        : table instanceof ServerTable ? table.columns().size() : address();
  }

  ColumnRef column(int index) {
    int count = table.columns().size();
    TableColumn column =
        index < count
            ? table.columns().get(index)
            : TableSnapshot.HIDDEN_COLUMNS.get(index - count);
    return new ColumnRef(index, column.type(), column.name());
  }

  public PlanNode scan(
      List<Integer> columns, @Nullable Expression filter, @Nullable Expression limit) {
    List<Expression> outputs = columns.stream().<Expression>map(this::column).toList();
    return table.scan(new ScanRequest(outputs, filter, List.of(), null, limit), pushdown);
  }

  public long count(Expression filter) {
    return collect(table.count(filter, pushdown)).get(0).column(0).getLong(0);
  }

  /** Returns all the rows of a plan, in a form that may be kept. */
  public List<Batch> collect(PlanNode plan) {
    List<Batch> batches = new ArrayList<>();
    Streams.drain(context, plan.open(context), batch -> batches.add(batch.decode()));
    return batches;
  }
}

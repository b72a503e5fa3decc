package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Tokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The table of one search, and the execution that it is part of.
 *
 * @param exact whether vector indexes are ignored
 * @param repeated if not null, identifies a search that runs often over the same filtered rows
 */
public record SearchScope(
    SearchableTable table,
    PushdownMode pushdown,
    boolean exact,
    @Nullable Object repeated,
    Consumer<String> warnings,
    ExecutionContext context) {

  /** Returns the scope for work on a table's indexes. */
  public static SearchScope of(SearchableTable table, ExecutionContext context) {
    return new SearchScope(table, PushdownMode.AUTO, false, null, warning -> {}, context);
  }

  IndexAccess access() {
    return table.indexAccess();
  }

  /** Returns the indexes over a column or a struct's field, whatever is uncommitted. */
  List<IndexState> indexesOn(Expression column, Predicate<IndexState> kind) {
    IndexAccess access = access();
    List<String> path = access.path(column);
    if (path == null) {
      return List.of();
    }
    List<IndexState> all =
        access.indexes().stream()
            .filter(index -> kind.test(index) && index.path().equals(path))
            .toList();
    List<IndexState> built = all.stream().filter(index -> !index.isPending()).toList();
    return built.isEmpty() ? all : built;
  }

  /** Returns the scope of the same search among some of the rows. */
  public SearchScope over(SearchableTable rows) {
    return new SearchScope(rows, pushdown, exact, null, warnings, context);
  }

  public Tokenizer tokenizerOf(IndexState index) {
    return Tokenizer.of(access().textSettings(index, cancellation()));
  }

  /** Returns what is kept for as long as the rows are known to be unchanged. */
  VersionMemo memo() {
    VersionMemo memo = access().memo();
    return memo != null ? memo : context.shared(table, VersionMemo.class, VersionMemo::new);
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
  public int key() {
    return access().usesRowIds() ? table.columns().size() : address();
  }

  /** Returns the condition that a row lies in one of some fragments. */
  public Expression inFragments(List<Integer> fragments) {
    List<Expression> operands =
        new ArrayList<>(List.of(table.column(address() + 1), Constant.of(-1)));
    fragments.forEach(fragment -> operands.add(Constant.of(fragment)));
    return Functions.call("in", operands);
  }

  public PlanNode scan(
      List<Integer> columns, @Nullable Expression filter, @Nullable Expression limit) {
    List<Expression> outputs = table.columnsAt(columns);
    return table.scan(new ScanRequest(outputs, filter, List.of(), null, limit), pushdown);
  }

  /** Passes on the key of each row that meets a filter. */
  public void forEachKey(@Nullable Expression filter, LongConsumer keys) {
    Streams.drain(
        context,
        scan(List.of(key()), filter, null).open(context),
        batch -> Arrays.stream(batch.column(0).longs().values(), 0, batch.size()).forEach(keys));
  }

  /** Returns a test of whether the row of one of some keys exists, and meets a filter. */
  LongPredicate passing(LongStream candidates, @Nullable Expression filter) {
    long[] keys = candidates.toArray();
    Arrays.sort(keys);
    BitSet passes = new BitSet();
    if (keys.length > 0) {
      // An absent key has a negative position, and so marks the spare bit 0.
      forEachKey(filter, key -> passes.set(Math.max(0, Arrays.binarySearch(keys, key) + 1)));
    }
    return key -> passes.get(Arrays.binarySearch(keys, key) + 1);
  }

  long count(Expression filter) {
    return collect(table.count(filter, pushdown)).get(0).column(0).getLong(0);
  }

  /** Returns all the rows of a plan, in a form that may be kept. */
  public List<Batch> collect(PlanNode plan) {
    return FoundRows.of(plan, context).batches();
  }
}

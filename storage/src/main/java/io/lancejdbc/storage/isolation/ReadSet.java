package io.lancejdbc.storage.isolation;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns and the conditions by which a transaction has read tables. Any thread may call. */
public final class ReadSet {
  /** For each committed version and each choice of its columns, the rows. */
  private final Map<Table, Map<BitSet, Filters>> reads = new LinkedHashMap<>();

  /** The rows that pass any of some conditions. */
  private static final class Filters {
    /** Beyond this many operators and operands, all rows count as read. */
    private static final int MAX_NODES = 10_000;

    private final Set<Expression> any = new LinkedHashSet<>();
    private int nodes;

    void add(Expression filter) {
      if (any.contains(Constant.TRUE) || !any.add(filter)) {
        return;
      }
      Expressions.forEach(filter, node -> nodes++);
      if (nodes > MAX_NODES || filter.equals(Constant.TRUE)) {
        any.clear();
        any.add(Constant.TRUE);
      }
    }

    @Nullable Expression condition() {
      if (any.size() > 1) {
        return Functions.call("or", List.copyOf(any));
      }
      return any.contains(Constant.TRUE) ? null : any.iterator().next();
    }
  }

  /** Returns the set of one scan. Its limit is left out, so more rows may count than it gave. */
  public static ReadSet of(Table table, ScanRequest request, ExecutionContext context) {
    int stored = table.columns().size();
    List<Expression> terms = new ArrayList<>();
    if (request.filter() != null) {
      terms.addAll(Expressions.terms(Evaluators.bind(request.filter(), context), "and"));
      // These would choose other rows when they are tested again.
      terms.removeIf(
          term -> Expressions.isVolatile(term) || Expressions.columns(term).length() > stored);
    }
    ReadSet one = new ReadSet();
    one.add(
        table.base(),
        request.columns().get(0, stored),
        Set.of(Objects.requireNonNullElse(FilterSplit.allOf(terms), Constant.TRUE)));
    return one;
  }

  public void addAll(ReadSet other) {
    addAll(other, UnaryOperator.identity());
  }

  private void addAll(ReadSet other, UnaryOperator<Table> version) {
    other.reads.forEach(
        (table, byColumns) ->
            byColumns.forEach(
                (columns, filters) -> add(version.apply(table), columns, filters.any)));
  }

  private synchronized void add(Table table, BitSet columns, Set<Expression> filters) {
    Filters known =
        reads
            .computeIfAbsent(table, unused -> new HashMap<>())
            .computeIfAbsent(columns, unused -> new Filters());
    filters.forEach(known::add);
  }

  /** Returns the versions that were read. */
  public synchronized List<Table> tables() {
    return List.copyOf(reads.keySet());
  }

  /** Counts the reads as those of later versions, in which they must be unchanged. */
  public synchronized void moveTo(UnaryOperator<Table> later) {
    ReadSet moved = new ReadSet();
    moved.addAll(this, later);
    reads.clear();
    reads.putAll(moved.reads);
  }

  /** Tells whether the reads of a version would give other rows in a later one. */
  public synchronized boolean differs(Table read, Table later, ExecutionContext context) {
    if (read.isSameVersion(later)) {
      return false;
    }
    VersionPair versions = new VersionPair(read, later, context);
    try {
      return !versions.hasSameColumns()
          || reads.getOrDefault(read, Map.of()).entrySet().stream()
              .anyMatch(each -> differs(versions, each.getKey(), each.getValue().condition()));
    } catch (QueryException e) {
      // A condition fails on a row that it has not met before.
      if (e.state().isDataError()) {
        return true;
      }
      throw e;
    }
  }

  private static boolean differs(VersionPair versions, BitSet read, @Nullable Expression filter) {
    if (read.isEmpty()) {
      return versions.before().rowCount() != versions.after().rowCount();
    }
    List<Integer> columns = read.stream().boxed().toList();
    return versions.lostRows(columns, filter, UnaryOperator.identity())
        || versions.reversed().lostRows(columns, filter, UnaryOperator.identity());
  }
}

package io.lancejdbc.plan.algebra;

import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.window.WindowSpec;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.isolation.LockMode;
import io.lancejdbc.storage.search.NearestRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a node does for which Calcite's algebra has no operator with the engine's meaning. */
public sealed interface Step {
  /** Returns the expressions that the step evaluates. */
  default List<Expression> expressions() {
    return List.of();
  }

  /**
   * Returns the column of the first input that an output column repeats, if a filter on it may run
   * before this step; else -1.
   */
  default int filterableSource(int column, int inputWidth) {
    return -1;
  }

  /**
   * Reads a table. The request's outputs are the node's columns.
   *
   * @param addressed whether the table has the hidden columns, which a data file lacks
   */
  record Scan(TableReference table, long rowCount, boolean addressed, ScanRequest request)
      implements Step {
    @Override
    public List<Expression> expressions() {
      return present(request.filter(), request.offset(), request.limit());
    }

    public Scan with(ScanRequest changed) {
      return new Scan(table, rowCount, addressed, changed);
    }

    public boolean isLimited() {
      return request.limit() != null || request.offset() != null;
    }
  }

  /** Gives a table's nearest rows: the columns of its scan, and then the distance. */
  record Nearest(TableReference table, NearestRequest request) implements Step {
    @Override
    public List<Expression> expressions() {
      return request.expressions();
    }
  }

  /**
   * Gives the rows that a function finds: the columns of the table's scan, and then the scores. A
   * filter is either text or a condition over those columns.
   */
  record Search(TableReference table, SearchFunction function, Map<String, Expression> arguments)
      implements Step {
    @Override
    public List<Expression> expressions() {
      return List.copyOf(arguments.values());
    }
  }

  /** Gives rows of expressions. */
  record Values(List<List<Expression>> rows) implements Step {
    @Override
    public List<Expression> expressions() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /** Gives a row for each statement of a JDBC batch: its ordinal, and then its parameters. */
  record ParameterRows() implements Step {}

  /** Counts from a start to a stop. */
  record Series(Expression start, Expression stop, Expression step, boolean inclusive)
      implements Step {
    @Override
    public List<Expression> expressions() {
      return List.of(start, stop, step);
    }
  }

  /** Sorts, and then keeps a range of the rows. Either part may be absent. */
  record Order(List<SortKey> keys, @Nullable Expression offset, @Nullable Expression limit)
      implements Step {
    @Override
    public List<Expression> expressions() {
      return present(offset, limit);
    }

    @Override
    public int filterableSource(int column, int inputWidth) {
      return isLimited() ? -1 : column;
    }

    public boolean isLimited() {
      return offset != null || limit != null;
    }
  }

  /** Groups rows: gives the keys, the ordinal of the grouping set if any, and the aggregates. */
  record Group(List<Integer> keys, @Nullable List<List<Integer>> sets, List<AggregateSpec> calls)
      implements Step {
    @Override
    public int filterableSource(int column, int inputWidth) {
      return sets == null && column < keys.size() ? keys.get(column) : -1;
    }
  }

  /** Appends window functions of one partitioning and order. */
  record Window(List<Integer> partitionBy, List<SortKey> orderBy, List<WindowSpec> calls)
      implements Step {
    @Override
    public int filterableSource(int column, int inputWidth) {
      return partitionBy.contains(column) ? column : -1;
    }
  }

  /** Repeats each row for the elements of its collections, which it appends. */
  record Unnest(List<Expression> collections, boolean ordinality, boolean keepEmpty)
      implements Step {
    @Override
    public List<Expression> expressions() {
      return collections;
    }

    @Override
    public int filterableSource(int column, int inputWidth) {
      return column < inputWidth ? column : -1;
    }
  }

  /** Appends to each row of the first input whether a row of the second meets the condition. */
  record Mark(Expression condition) implements Step {
    @Override
    public List<Expression> expressions() {
      return List.of(condition);
    }

    @Override
    public int filterableSource(int column, int inputWidth) {
      return column < inputWidth ? column : -1;
    }
  }

  /** Joins each row of the first input with what the second gives for that row's values. */
  record Lateral(
      boolean outer, List<Expression> outerValues, List<Integer> parameters, Expression condition)
      implements Step {
    @Override
    public List<Expression> expressions() {
      return Stream.concat(outerValues.stream(), Stream.of(condition)).toList();
    }

    @Override
    public int filterableSource(int column, int inputWidth) {
      return column < inputWidth ? column : -1;
    }
  }

  /**
   * Gives the first input's rows, then runs the second on the newest rows until it gives no rows.
   */
  record Recursion(Object id, boolean all) implements Step {}

  /** Gives the newest rows of a recursion. */
  record WorkTable(Object id) implements Step {}

  /** Gives the rows of a WITH query. */
  record CommonTableScan(CommonTable table) implements Step {}

  /**
   * Locks the stored rows from which its rows come.
   *
   * @param firstKey from this column on, the input has the key of each table in turn
   */
  record Lock(List<Target> tables, int firstKey) implements Step {
    /** A table, with the columns by which its rows are known. */
    public record Target(TableReference table, List<Integer> key, LockMode mode) {}

    @Override
    public int filterableSource(int column, int inputWidth) {
      return column;
    }

    public List<Integer> keyColumns() {
      int count = tables.stream().mapToInt(each -> each.key().size()).sum();
      return IntStream.range(firstKey, firstKey + count).boxed().toList();
    }

    public boolean skips() {
      return tables.stream().anyMatch(each -> each.mode().waits() == LockMode.Wait.SKIP_LOCKED);
    }
  }

  /** Passes rows on, and keeps every rule from moving an expression across it. */
  record Fence() implements Step {}

  private static List<Expression> present(@Nullable Expression... expressions) {
    List<Expression> present = new ArrayList<>();
    for (Expression expression : expressions) {
      if (expression != null) {
        present.add(expression);
      }
    }
    return present;
  }
}

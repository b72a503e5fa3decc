package io.lancejdbc.storage.rows;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.join.JoinKey;
import io.lancejdbc.engine.join.JoinNode;
import io.lancejdbc.engine.join.JoinType;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ValuesNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.FilterSplit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keys to be looked for in tables, each with any further values. A key with a NULL equals no other,
 * and is left out. Any number of them fit, through a spool.
 */
public final class KeySet implements AutoCloseable {
  /** Up to this many keys are asked for by value, which a look-up can answer. */
  private static final int MAX_LISTED = 1_000;

  /** One change may hold a set for each of its table's constraints. */
  private static final int SHARE_OF_LIMIT = 32;

  private final List<DataType> types;
  private final int width;
  private SpooledRows rows;
  private long count;
  private KeyRange range = KeyRange.EMPTY;

  /** Begins with no keys. */
  public KeySet(List<DataType> types, ExecutionSettings settings) {
    this(types, types.size(), settings);
  }

  /** Begins with no rows, of which the first so many columns are the key. */
  public KeySet(List<DataType> types, int width, ExecutionSettings settings) {
    this.types = types;
    this.width = width;
    this.rows = SpooledRows.empty(types, settings, SHARE_OF_LIMIT);
  }

  /** Returns the keys that a plan gives, for the caller to close. */
  public static KeySet of(PlanNode keys, ExecutionContext context) {
    KeySet set = new KeySet(keys.outputTypes(), context.settings());
    try {
      set.addAll(keys, context);
      return set;
    } catch (RuntimeException | Error e) {
      set.close();
      throw e;
    }
  }

  /** Returns the rows that pass a test. */
  public static Batch filter(Batch rows, IntPredicate test) {
    int[] kept = IntStream.range(0, rows.size()).filter(test).toArray();
    return kept.length == rows.size() ? rows : rows.take(kept, kept.length);
  }

  /** Returns the id of each key in a table, which gets the new ones; -1 for a key with a NULL. */
  public static int[] idsOf(Batch keys, KeyTable ids) {
    List<HeapColumn> columns = Batches.heapColumns(keys.decode());
    int[] found = new int[keys.size()];
    ids.findOrAdd(columns, found.length, found);
    for (HeapColumn column : columns) {
      for (int row = 0; column.nulls() != null && row < found.length; row++) {
        found[row] = column.isNull(row) ? -1 : found[row];
      }
    }
    return found;
  }

  public void add(Batch keys) {
    Batch whole = keys.decode();
    for (int i = 0; i < width; i++) {
      HeapColumn values = whole.column(i).decode();
      if (values.nulls() != null) {
        whole = filter(whole, row -> !values.isNull(row)).decode();
      }
    }
    if (whole.size() > 0) {
      rows = rows.plus(whole, UnaryOperator.identity());
      count += whole.size();
      range = types.get(0).isInteger() ? range.with(whole.column(0).longs()) : range;
    }
  }

  public void addAll(PlanNode keys, ExecutionContext context) {
    Streams.drain(context, keys.open(context), this::add);
  }

  public boolean isEmpty() {
    return count == 0;
  }

  public long size() {
    return count;
  }

  public PlanNode rows() {
    return rows;
  }

  /** Returns the keys that occur more than once. */
  public PlanNode repeated() {
    if (count < 2 || ascends()) {
      return new ValuesNode(types, List.of());
    }
    List<String> names = Lists.transform(upTo(width), String::valueOf);
    return new FilterNode(
        new AggregateNode(rows, upTo(width), List.of(AggregateSpec.countOfRows()), names),
        Functions.call(">", new ColumnRef(width, DataType.BIGINT), Constant.of(1)));
  }

  /** Tells whether the first column rises from row to row, as generated keys do. */
  private boolean ascends() {
    boolean first = true;
    long previous = 0;
    try (Operator keys = rows.read()) {
      for (Batch batch = keys.next(); batch != null; batch = keys.next()) {
        if (!(batch.column(0).decode() instanceof LongColumn column)) {
          return false;
        }
        for (int row = 0; row < batch.size(); row++) {
          if (!first && column.values()[row] <= previous) {
            return false;
          }
          first = false;
          previous = column.values()[row];
        }
      }
    }
    return true;
  }

  /**
   * Returns the rows of a table that have one of the keys: that key, some outputs, and the further
   * values of this set. With such values, a row comes once for each time that its key was added.
   */
  public PlanNode rowsIn(
      TableSnapshot table, RowKey key, List<Expression> outputs, ExecutionContext context) {
    List<Expression> read = ImmutableList.copyOf(Iterables.concat(key.parts(), outputs));
    Candidates stored = candidates(table, key, read, context);
    boolean further = types.size() > width;
    if (stored.exact() && !further) {
      return stored.rows();
    }
    List<Integer> shown = new ArrayList<>(upTo(read.size()));
    IntStream.range(width, types.size()).forEach(i -> shown.add(read.size() + i));
    return join(
        further ? JoinType.INNER : JoinType.SEMI,
        stored.rows(),
        rows,
        table.rowCount() < count,
        shown);
  }

  /** Returns the keys that no row of a table has. */
  public PlanNode missingFrom(TableSnapshot table, RowKey key, ExecutionContext context) {
    Candidates stored = candidates(table, key, key.parts(), context);
    if (count == 0 || (count == 1 && stored.exact())) {
      try (Operator found = stored.rows().open(context)) {
        return found.next() == null ? rows : new ValuesNode(types, List.of());
      }
    }
    boolean buildKeys = count > MAX_LISTED && count < table.rowCount();
    return join(JoinType.ANTI, rows, stored.rows(), buildKeys, upTo(types.size()));
  }

  private PlanNode join(
      JoinType type, PlanNode left, PlanNode right, boolean buildLeft, List<Integer> shown) {
    List<JoinKey> equal = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      Expression one = new ColumnRef(i, left.outputTypes().get(i));
      Expression other = new ColumnRef(i, right.outputTypes().get(i));
      DataType common = Coercion.comparisonKeyType(one.type(), other.type());
      if (common == null) {
        throw SqlState.TYPE_MISMATCH.error(
            "A key of type " + one.type() + " cannot be compared with one of " + other.type());
      }
      equal.add(new JoinKey(Casts.cast(one, common), Casts.cast(other, common), false));
    }
    return new JoinNode(type, left, right, equal, null, buildLeft, shown);
  }

  /** At least the rows that have one of the keys, and if it is exact no others. */
  private record Candidates(PlanNode rows, boolean exact) {}

  private Candidates candidates(
      TableSnapshot table, RowKey key, List<Expression> read, ExecutionContext context) {
    Candidates none = new Candidates(new ValuesNode(Expressions.types(read), List.of()), true);
    if (count == 0 || table.rowCount() == 0) {
      return none;
    }
    TableSnapshot pruned =
        (count > MAX_LISTED || (count > 1 && width > 1))
                && types.get(0).isInteger()
                && key.parts().get(0) instanceof ColumnRef first
                && first.type().isInteger()
            ? table.pruned(first, range, context)
            : table;
    if (pruned == null) {
      return none;
    }
    List<Expression> terms = new ArrayList<>();
    boolean exact = count == 1 || width == 1;
    for (int i = 0; i < width; i++) {
      DataType type = key.parts().get(i).type();
      if (count > MAX_LISTED
          || !(key.parts().get(i) instanceof ColumnRef stored)
          || type.storage() == TypeKind.Storage.OBJECT
          || type.isFloating() != types.get(i).isFloating()) {
        exact = false;
        continue;
      }
      List<Expression> operands = new ArrayList<>(List.of(stored));
      operands.addAll(valuesAs(type, i, context));
      if (operands.size() == 1) {
        return none;
      }
      terms.add(Functions.call(operands.size() == 2 ? "=" : "in", operands));
      exact &= type.equals(types.get(i)) || (type.isInteger() && types.get(i).isInteger());
    }
    Stream.ofNullable(key.where()).forEach(terms::add);
    return new Candidates(RowKey.read(pruned, read, FilterSplit.allOf(terms)), exact);
  }

  /** A value that another type can hold exactly is the same after a cast; others may be rounded. */
  private Set<Constant> valuesAs(DataType type, int column, ExecutionContext context) {
    Expression own = new ColumnRef(column, types.get(column));
    Evaluator cast =
        Evaluators.compile(type.equals(own.type()) ? own : Casts.tryCast(own, type), context);
    Set<Constant> values = new LinkedHashSet<>();
    Streams.drain(
        context,
        rows.read(),
        batch -> {
          Column converted = cast.evaluate(batch);
          for (int row = 0; row < batch.size(); row++) {
            if (!converted.isNull(row)) {
              values.add(new Constant(converted.get(row), type));
            }
          }
        });
    return values;
  }

  private static List<Integer> upTo(int end) {
    return IntStream.range(0, end).boxed().toList();
  }

  @Override
  public void close() {
    rows.release();
  }
}

package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.join.JoinKey;
import io.lancejdbc.engine.join.JoinNode;
import io.lancejdbc.engine.join.JoinType;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.filter.FilterSplit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The primary keys of the rows that a change adds. Any number of them fit, through a spool. */
public final class NewKeys implements AutoCloseable {
  /** Up to this many keys are asked for by value, which an index can answer. */
  private static final int MAX_LISTED = 1_000;

  private final TableLocation table;
  private final ExecutionContext context;
  private final List<Integer> positions = new ArrayList<>();
  private final List<TableColumn> key = new ArrayList<>();
  private SpooledRows rows;
  private long count;
  private KeyRange range = KeyRange.EMPTY;

  /** Begins with no keys. A key that lies inside a struct, or has no columns, is never checked. */
  public NewKeys(
      TableLocation table,
      List<TableColumn> columns,
      List<String> names,
      ExecutionContext context) {
    this.table = table;
    this.context = context;
    List<String> all = columns.stream().map(TableColumn::name).toList();
    for (String name : all.containsAll(names) ? names : List.<String>of()) {
      positions.add(all.indexOf(name));
      key.add(columns.get(all.indexOf(name)));
    }
    rows = SpooledRows.empty(key.stream().map(TableColumn::type).toList(), context.settings());
  }

  public void add(Batch wholeRows) {
    if (!key.isEmpty()) {
      rows = rows.plus(Batches.select(wholeRows, positions), UnaryOperator.identity());
      count += wholeRows.size();
      range = hasRange() ? range.with(wholeRows.column(positions.get(0)).longs()) : range;
    }
  }

  private boolean hasRange() {
    return !key.isEmpty() && key.get(0).type().isInteger();
  }

  /** Fails if two of the keys are equal. */
  public void checkDistinct() {
    if (count < 2 || ascends()) {
      return;
    }
    List<Integer> all = IntStream.range(0, key.size()).boxed().toList();
    PlanNode groups =
        new AggregateNode(
            rows,
            all,
            List.of(AggregateSpec.countOfRows()),
            key.stream().map(TableColumn::name).toList());
    Expression repeats =
        Functions.call(">", new ColumnRef(key.size(), DataType.BIGINT), Constant.of(1));
    refuse(first(new FilterNode(groups, repeats)));
  }

  /** Fails if a table has one of the keys, in a row that is not being deleted. */
  public void checkAbsent(TableSnapshot snapshot, AddressSet deleted) {
    refuse(findIn(snapshot, deleted));
  }

  /** Returns the text of a key that a table has in a row that is not being deleted, or null. */
  public @Nullable String findIn(TableSnapshot snapshot, AddressSet deleted) {
    PlanNode found = rowsIn(snapshot, deleted);
    return found == null ? null : first(found);
  }

  /** Returns how many rows of a table have one of the keys. */
  public long countIn(TableSnapshot snapshot) {
    PlanNode found = rowsIn(snapshot, new AddressSet());
    return found == null ? 0 : SourceNode.count(found.open(context));
  }

  private @Nullable PlanNode rowsIn(TableSnapshot snapshot, AddressSet deleted) {
    if (count == 0 || snapshot.rowCount() == 0) {
      return null;
    }
    TableSnapshot candidates =
        hasRange() && (count > MAX_LISTED || (count > 1 && key.size() > 1))
            ? snapshot.pruned(snapshot.column(positions.get(0)), range, context)
            : snapshot;
    if (candidates == null) {
      return null;
    }
    List<Expression> outputs = new ArrayList<>();
    List<JoinKey> equal = new ArrayList<>();
    List<Expression> terms = new ArrayList<>();
    for (int i = 0; i < key.size(); i++) {
      Expression stored = snapshot.column(positions.get(i));
      Expression read = new ColumnRef(i, stored.type());
      outputs.add(stored);
      equal.add(new JoinKey(read, read, false));
      terms.addAll(narrowing(stored, i));
    }
    outputs.add(snapshot.rowAddress());
    ScanRequest request = ScanRequest.of(outputs, FilterSplit.allOf(terms));
    PlanNode stored = MappedNode.without(candidates.scan(request, PushdownMode.AUTO), deleted);
    if (terms.size() == key.size() && (count == 1 || key.size() == 1)) {
      // The conditions admit exactly the keys.
      return stored;
    }
    List<Integer> shown = IntStream.range(0, key.size()).boxed().toList();
    boolean buildStored = snapshot.rowCount() < count;
    return new JoinNode(JoinType.SEMI, stored, rows, equal, null, buildStored, shown);
  }

  /** Returns conditions that every row with one of the keys meets in one column. */
  private List<Expression> narrowing(Expression stored, int column) {
    if (count > MAX_LISTED || stored.type().storage() == TypeKind.Storage.OBJECT) {
      return List.of();
    }
    Set<Expression> arguments = new LinkedHashSet<>(List.of(stored));
    Streams.drain(
        context,
        rows.read(),
        batch -> {
          for (int row = 0; row < batch.size(); row++) {
            arguments.add(new Constant(batch.column(column).get(row), stored.type()));
          }
        });
    return List.of(Functions.call(arguments.size() == 2 ? "=" : "in", List.copyOf(arguments)));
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

  private @Nullable String first(PlanNode keys) {
    try (Operator found = keys.open(context)) {
      Batch batch = found.next();
      if (batch == null) {
        return null;
      }
      List<String> parts = new ArrayList<>();
      for (TableColumn column : key) {
        Object value = batch.column(parts.size()).get(0);
        parts.add(
            SqlText.name(column.name())
                + " = "
                + ExpressionText.of(new Constant(value, column.type())));
      }
      return String.join(", ", parts);
    }
  }

  private void refuse(@Nullable String duplicate) {
    if (duplicate != null) {
      throw SqlState.DUPLICATE_KEY
          .error("Table " + table + " would have two rows with the primary key " + duplicate)
          .about(table.toString());
    }
  }

  @Override
  public void close() {
    rows.release();
  }
}

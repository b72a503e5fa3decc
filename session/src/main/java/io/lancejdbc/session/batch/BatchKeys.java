package io.lancejdbc.session.batch;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.sort.SortNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.storage.rows.SpooledRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows that the statements of a batch give back as keys. */
final class BatchKeys implements AutoCloseable {
  private List<ResultColumn> columns = List.of();
  private @Nullable SpooledRows empty;
  private State state = new State(null, 0, true);

  /**
   * What has been collected, to which a failed attempt returns.
   *
   * @param rows each has the position of its statement as its last column
   * @param ordered whether no row has come after one of a later statement
   */
  record State(@Nullable SpooledRows rows, long lastStatement, boolean ordered) {}

  State state() {
    return state;
  }

  void restore(State earlier) {
    state = earlier;
  }

  /** Says which columns the next rows have. */
  void expect(List<ResultColumn> given, ExecutionSettings settings) {
    List<DataType> types = new ArrayList<>(Lists.transform(given, ResultColumn::type));
    types.add(DataType.BIGINT);
    if (empty == null) {
      columns = given;
      empty = SpooledRows.empty(types, settings);
    } else if (!empty.outputTypes().equals(types)) {
      throw SqlState.TYPE_MISMATCH
          .error("The statements of the batch return keys of different types")
          .withRemedy("run them in separate batches");
    }
  }

  /** Adds rows, given the position of each row's statement. */
  void add(Batch keys, IntToLongFunction statementOfRow) {
    long[] statements = new long[keys.size()];
    Arrays.setAll(statements, statementOfRow);
    long last = state.lastStatement();
    boolean ordered = state.ordered();
    for (long statement : statements) {
      ordered &= statement >= last;
      last = statement;
    }
    Column positions = new LongColumn(DataType.BIGINT, keys.size(), statements, null);
    Batch rows = Batches.beside(keys, new Batch(List.of(positions), keys.size()));
    state = new State(rows().plus(rows.decode(), UnaryOperator.identity()), last, ordered);
  }

  private SpooledRows rows() {
    return Objects.requireNonNullElse(state.rows(), empty);
  }

  /** Hands the keys over, in the order of their statements; null if no statement gives any. */
  @Nullable Cursor open(Session session) {
    if (empty == null) {
      return null;
    }
    SpooledRows rows = rows();
    empty = null;
    List<SortKey> order = List.of(new SortKey(columns.size(), false, false));
    PlanNode sorted = state.ordered() ? rows : new SortNode(rows, order, List.of());
    return session.hold(columns, sorted, rows::release);
  }

  @Override
  public void close() {
    if (empty != null) {
      empty.release();
    }
  }
}

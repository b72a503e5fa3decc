package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.condition.Condition;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins probe batches with a table, on one thread.
 *
 * @param boundSides the probe side of each of the layout's bounds
 */
record Prober(
    JoinLayout layout,
    @Nullable Condition residual,
    List<Evaluator> boundSides,
    ExecutionContext context) {
  static Prober of(JoinLayout layout, ExecutionContext context) {
    Expression residual = layout.residual();
    return new Prober(
        layout,
        residual == null ? null : Condition.compile(residual, context),
        layout.bounds().stream().map(bound -> Evaluators.compile(bound.probe(), context)).toList(),
        context);
  }

  Cancellation cancellation() {
    return context.cancellation();
  }

  /**
   * Streams the result for one batch. A build side that exceeds memory is several tables, against
   * which the batch is probed in turn.
   *
   * @param matched flags the rows that have a match in earlier tables, and is updated
   * @param lastTable whether a row that has no match by now has none at all
   */
  Operator probe(JoinTable table, Batch batch, boolean[] matched, boolean lastTable) {
    cancellation().check();
    if (layout.type().pairsRows()) {
      return Streams.generate(new PairCursor(this, table, batch, matched, lastTable)::next);
    }
    MatchFinder finder = new MatchFinder(this, table, batch);
    if (layout.buildLeft()) {
      finder.flagBuildRows();
      return Streams.of(List.of());
    }
    finder.flagProbeRows(matched);
    if (!lastTable) {
      return Streams.of(List.of());
    }
    Batch result = layout.type() == JoinType.MARK ? mark(batch, matched) : filter(batch, matched);
    return Streams.of(result.size() == 0 ? List.of() : List.of(layout.output(result)));
  }

  /** Streams the result for all probe rows against the only table. */
  Operator probeAll(JoinTable table, Operator rows) {
    return Streams.flatMap(
        rows, batch -> OutOfLine.get(() -> probe(table, batch, new boolean[batch.size()], true)));
  }

  private static Batch mark(Batch batch, boolean[] matched) {
    long[] marks = new long[batch.size()];
    for (int row = 0; row < marks.length; row++) {
      marks[row] = matched[row] ? 1 : 0;
    }
    Column column = new LongColumn(DataType.BOOLEAN, marks.length, marks, null);
    return Batches.beside(batch, new Batch(List.of(column), marks.length));
  }

  private Batch filter(Batch batch, boolean[] matched) {
    boolean wanted = layout.type() == JoinType.SEMI;
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += matched[row] == wanted ? 1 : 0;
    }
    return count == rows.length ? batch : batch.take(rows, count);
  }
}

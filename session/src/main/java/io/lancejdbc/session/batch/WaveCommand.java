package io.lancejdbc.session.batch;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.change.ChangeRows;
import io.lancejdbc.command.change.ChangeShape;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.plan.BatchParameters;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.session.OneTable;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Map;

/**
 * Runs the statements of one wave as a single change.
 *
 * @param counts receives the number of rows that each statement changed
 */
@SuppressWarnings("ArrayRecordComponent")
// Commands are never compared.
record WaveCommand(BatchPlan batch, BatchWaves.Wave wave, long[] counts) implements Command {
  @Override
  public Effect effect() {
    return Effect.change(batch.change().table()).withoutRetry();
  }

  @Override
  public Result run(CommandContext context) {
    ChangeShape shape = ChangeShape.of(batch.change());
    Table table = context.tables().resolve(batch.change().table());
    // A changed row is stored as a new one, so a wave that only revisits can skip the committed
    // rows.
    Table read = wave.revisits() ? table.onlyInserted() : table;
    ExecutionContext execution =
        context.newExecution(
            Map.of(
                BatchParameters.class,
                batch.arguments().select(wave.statements()),
                TableResolver.class,
                new OneTable(read, context.tables().pushdown())));
    Operator rows =
        Streams.map(batch.plan().root().open(execution), execution.cancellation(), this::tally);
    Table keyed = shape.upsertsBy(table.primaryKey()) ? read : table;
    return new Count(
        ChangeRows.write(keyed, shape.changes(rows, table.primaryKey()), context, execution),
        List.of());
  }

  private Batch tally(Batch rows) {
    long[] ordinals = rows.column(rows.columns().size() - 1).longs().values();
    for (int row = 0; row < rows.size(); row++) {
      counts[(int) ordinals[row]]++;
    }
    return rows;
  }
}

package io.lancejdbc.command.change;

import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.PlainChange;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.server.ServerStatements;
import io.lancejdbc.storage.server.ServerTable;
import io.lancejdbc.storage.table.RowChanges;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code INSERT}, {@code UPDATE}, {@code DELETE} or {@code MERGE}. */
public record ChangeRows(SqlStatement.Change change) implements Command {
  @Override
  public Effect effect() {
    return Effect.change(change.table());
  }

  @Override
  public Result run(CommandContext context) {
    TableSnapshot table = context.tables().resolve(change.table());
    QueryPlan plan = context.plan(change.query());
    ExecutionContext execution = context.bind(plan);
    ChangeShape shape = ChangeShape.of(change);
    Long served = context.transaction() == null ? byServer(shape, table, plan, execution) : null;
    if (served != null) {
      return new Count(served, List.of());
    }
    RowChanges changes = shape.changes(plan.root().open(execution), table.primaryKey());
    return new Count(write(table, changes, context, execution), List.of());
  }

  /** Adds changes to the open transaction, or else commits them. Returns how many rows changed. */
  public static long write(
      TableSnapshot table, RowChanges changes, CommandContext context, ExecutionContext execution) {
    AtomicLong count = new AtomicLong();
    UnaryOperator<Batch> tally =
        batch -> {
          count.addAndGet(batch.size());
          return batch;
        };
    try (Operator rows = Streams.map(changes.rows(), execution.cancellation(), tally)) {
      RowChanges counted = new RowChanges(rows, changes.setsKey(), changes.findsAbsent());
      ChangeBuffer transaction = context.transaction();
      if (transaction == null) {
        counted.commit(table, execution);
      } else {
        transaction.add(table, counted, execution);
      }
    }
    return count.get();
  }

  /** Leaves a whole statement to the table's server, and returns null if that cannot be done. */
  private static @Nullable Long byServer(
      ChangeShape shape, TableSnapshot table, QueryPlan plan, ExecutionContext context) {
    if (!(table instanceof ServerTable served)) {
      return null;
    }
    boolean deletes = shape.isDelete();
    PlainChange plain = deletes || shape.isUpdate() ? PlainChange.of(plan, context) : null;
    if (plain == null) {
      return null;
    }
    ServerStatements server = new ServerStatements(served);
    return deletes
        ? server.delete(plain.condition())
        : server.update(plain.condition(), plain.values());
  }
}

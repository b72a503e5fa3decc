package io.lancejdbc.command.change;

import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.HeldRows;
import io.lancejdbc.command.constraint.ReferentialChange;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.PlainChange;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.table.ColumnUpdate;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** {@code INSERT}, {@code UPDATE}, {@code DELETE} or {@code MERGE}. */
public record ChangeRows(SqlStatement.Change change) implements Command {
  @Override
  public Effect effect() {
    return Effect.change(change.table());
  }

  @Override
  public boolean needsTransaction(Relation table) {
    return table.constraints().hasReferences()
        && ChangeShape.of(change).changes(Streams.of(List.of()), table).concernForeignKeys(table);
  }

  @Override
  public Result run(CommandContext context) {
    QueryPlan plan = context.plan(change.query());
    Table table = context.tables().resolve(change.table());
    ExecutionContext execution = context.bind(plan);
    ChangeShape shape = ChangeShape.of(change);
    if (!plan.columns().isEmpty()) {
      return writeReturning(plan, table, context, execution);
    }
    Long pushed =
        context.transaction() == null ? pushDown(shape, table.writer(), plan, execution) : null;
    if (pushed != null) {
      return new Count(pushed, List.of());
    }
    ToLongFunction<Operator> replace =
        rows -> write(table, shape.changes(rows, table), context, execution);
    List<Integer> columns = context.transaction() == null ? shape.assigned(table) : null;
    ColumnUpdate update = columns == null ? null : table.columnUpdate(columns);
    long count =
        columns != null && update != null && update.suits(table.rowCount())
            ? new BulkUpdate(plan, context, table, update, columns).run(execution, replace)
            : replace.applyAsLong(shape.open(plan, table, execution));
    return new Count(count, List.of());
  }

  private Result writeReturning(
      QueryPlan plan, Table table, CommandContext context, ExecutionContext execution) {
    HeldRows returned = new HeldRows(plan.columns(), execution.settings());
    try {
      Operator rows =
          Streams.map(
              ChangeShape.of(change).open(plan, table, execution),
              execution.cancellation(),
              batch -> {
                returned.add(batch);
                return batch;
              });
      RowChanges changes = ChangeShape.of(change).changes(rows, table);
      return new Returned(write(table, changes, context, execution), returned);
    } catch (RuntimeException | Error e) {
      returned.close();
      throw e;
    }
  }

  /** Adds changes to the open transaction, or else commits them. Returns how many rows changed. */
  public static long write(
      Table table, RowChanges changes, CommandContext context, ExecutionContext execution) {
    AtomicLong count = new AtomicLong();
    try (Operator rows = counting(changes.rows(), count, execution)) {
      RowChanges counted = changes.with(rows);
      ChangeBuffer transaction = context.transaction();
      if (counted.concernForeignKeys(table)) {
        ReferentialChange.apply(table, counted, context, execution);
      } else if (transaction == null) {
        counted.commit(table, execution);
      } else {
        transaction.add(table, counted, execution);
      }
    }
    return count.get();
  }

  static Operator counting(Operator rows, AtomicLong count, ExecutionContext execution) {
    return Streams.map(
        rows,
        execution.cancellation(),
        batch -> {
          count.addAndGet(batch.size());
          return batch;
        });
  }

  /** Leaves the whole statement to the table, and returns null if that cannot be done. */
  private static @Nullable Long pushDown(
      ChangeShape shape, RowWriter writer, QueryPlan plan, ExecutionContext context) {
    boolean possible = writer.runsStatements() && (shape.isDelete() || shape.isUpdate());
    PlainChange plain = possible ? PlainChange.of(plan, context) : null;
    if (plain == null) {
      return null;
    }
    return shape.isDelete()
        ? writer.delete(plain.condition())
        : writer.update(plain.condition(), plain.values());
  }
}

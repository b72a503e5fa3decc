package io.lancejdbc.session;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.BatchParameters;
import io.lancejdbc.plan.PlainChange;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.client.TableService;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.server.ServerStatements;
import io.lancejdbc.storage.server.ServerTable;
import io.lancejdbc.storage.table.RowChanges;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one statement: into its transaction, or else as a version of their own. */
final class StatementWrites {
  private final StatementRun run;
  private final Cancellation cancellation;
  private @Nullable TableLocation contested;

  StatementWrites(StatementRun run, Cancellation cancellation) {
    this.run = run;
    this.cancellation = cancellation;
  }

  /** Runs an INSERT, UPDATE, DELETE or MERGE, and returns the number of rows that it changed. */
  long change(SqlStatement.Change change) {
    Supplier<Long> attempt =
        () ->
            write(
                change.table(),
                table -> {
                  contested = table.location();
                  QueryPlan plan = run.plan(change.query());
                  try (ExecutionContext context = run.bind(plan)) {
                    Long served = byServer(change, table, plan, context);
                    return served != null
                        ? served
                        : apply(table, changes(change, table, plan.root().open(context)), context);
                  }
                });
    // After one conflict the statement keeps this process's other writers out, so none starves.
    return run.retrying(
        () ->
            contested == null
                ? attempt.get()
                : TableCommit.alone(contested, cancellation, attempt));
  }

  /** Adds whole rows. They can be read only once, so a conflict is an error. */
  long insert(TableReference target, Operator wholeRows) {
    try (wholeRows;
        ExecutionContext context = run.newContext(List.of(), Map.of())) {
      return write(
          target, table -> apply(table, RowChanges.inserting(wholeRows, cancellation), context));
    }
  }

  /** Runs statements of a batch as one plan, and returns the count of each. */
  long[] changeAll(
      SqlStatement.Change change,
      QueryPlan plan,
      BatchParameters parameters,
      BatchWaves.Wave wave) {
    long[] counts = new long[wave.statements().length];
    UnaryOperator<Batch> tally =
        batch -> {
          long[] ordinals = batch.column(batch.columns().size() - 1).longs().values();
          for (int row = 0; row < batch.size(); row++) {
            counts[(int) ordinals[row]]++;
          }
          return batch;
        };
    write(
        change.table(),
        table -> {
          // A changed row is a new one, so a wave that only revisits need not read the stored rows.
          TableSnapshot read =
              wave.revisits() && table instanceof UncommittedTable changed
                  ? changed.onlyAdded()
                  : table;
          TableSnapshot keyed = ChangeShape.of(change).upsertsBy(table.primaryKey()) ? read : table;
          Map<Class<?>, Object> services =
              Map.of(
                  BatchParameters.class,
                  parameters,
                  TableResolver.class,
                  new OneTable(read, run.pushdown()));
          try (ExecutionContext context = run.newContext(List.of(), services)) {
            Operator rows = Streams.map(plan.root().open(context), cancellation, tally);
            return apply(keyed, changes(change, table, rows), context);
          }
        });
    return counts;
  }

  /** Leaves a whole statement to the table's server, and returns null if that cannot be done. */
  private @Nullable Long byServer(
      SqlStatement.Change change, TableSnapshot table, QueryPlan plan, ExecutionContext context) {
    if (!(table instanceof ServerTable served) || run.transaction() != null) {
      return null;
    }
    ChangeSyntax syntax = ChangeShape.of(change).syntax();
    boolean deletes = syntax instanceof ChangeSyntax.Delete;
    PlainChange plain =
        deletes || syntax instanceof ChangeSyntax.Update ? PlainChange.of(plan, context) : null;
    if (plain == null) {
      return null;
    }
    ServerStatements server = new ServerStatements(served);
    return deletes
        ? server.delete(plain.condition())
        : server.update(plain.condition(), plain.values());
  }

  private static RowChanges changes(
      SqlStatement.Change change, TableSnapshot table, Operator rows) {
    ChangeShape shape = ChangeShape.of(change);
    return new RowChanges(
        rows, shape.setsAny(table.primaryKey()), shape.findsAbsent(table.primaryKey()));
  }

  private long write(TableReference target, Function<TableSnapshot, Long> work) {
    run.beforeWrite();
    run.checkUnambiguous(target);
    Transaction transaction = run.transaction();
    if (transaction == null) {
      return work.apply(run.resolve(target));
    }
    return transaction.atomically(
        cancellation,
        () -> {
          run.seeLatestChanges();
          TableSnapshot table = run.resolve(target);
          if (table.location().service() != null && transaction.kind() != Transaction.Kind.BATCH) {
            throw TableService.refusal(
                "write to table " + table.location() + " in a transaction",
                "a server commits each request by itself; turn auto-commit on");
          }
          if (!run.config().commitsTablesInTurn()) {
            transaction.checkOnlyTable(table.location());
          }
          return work.apply(table);
        });
  }

  private long apply(TableSnapshot table, RowChanges changes, ExecutionContext context) {
    AtomicLong count = new AtomicLong();
    UnaryOperator<Batch> tally =
        batch -> {
          count.addAndGet(batch.size());
          return batch;
        };
    try (Operator rows = Streams.map(changes.rows(), cancellation, tally)) {
      RowChanges counted = new RowChanges(rows, changes.setsKey(), changes.findsAbsent());
      Transaction transaction = run.transaction();
      if (transaction == null) {
        counted.commit(table, context);
      } else {
        transaction.apply(table, counted, context);
      }
    }
    return count.get();
  }
}

package io.lancejdbc.session.batch;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.HeldRows;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.CommandRunner;
import io.lancejdbc.session.ParsedSql;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.StatementCall;
import io.lancejdbc.session.StatementScope;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.transaction.Transaction;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a JDBC batch. Consecutive changes to rows take effect together or not at all, and those that
 * are one statement with different arguments run as one plan.
 */
final class BatchRun {
  /** Fewer statements than this run faster one by one. */
  private static final int MIN_TOGETHER = 8;

  private final Session session;
  private final Execution execution;
  private final JdbcBatch batch;
  private final BatchKeys keys;
  private final List<JdbcBatch.Entry> entries;

  /** Whether the last attempt committed a table, which a retry would change twice. */
  private boolean partlyCommitted;

  BatchRun(Session session, Execution execution, JdbcBatch batch, BatchKeys keys) {
    this.keys = keys;
    this.session = session;
    this.execution = execution;
    this.batch = batch;
    this.entries = batch.entries();
  }

  JdbcBatch run() {
    while (batch.completed < entries.size()) {
      int start = batch.completed;
      if (parse(start).change() == null) {
        runAlone(start, () -> StatementCall.of(session, execution));
        batch.completed++;
      } else {
        batch.completed = execution.scoped(() -> runChanges(start));
      }
    }
    return batch;
  }

  private ParsedSql parse(int position) {
    batch.position = position;
    ParsedSql statement = parse(entries.get(position).sql());
    statement.checkGivesCount();
    statement.checkArguments(entries.get(position).arguments());
    return statement;
  }

  private ParsedSql parse(String sql) {
    return session.parse(sql).withKeys(batch.keyRequest());
  }

  /** Runs changes as far as the next statement of another kind, and returns its position. */
  private int runChanges(int start) {
    Transaction open = session.transactions().enter(execution);
    if (open != null) {
      return open.atomically(execution.cancellation(), () -> stage(open, start));
    }
    BatchKeys.State before = keys.state();
    return CommandRunner.retrying(
        execution,
        () -> !partlyCommitted,
        () -> {
          keys.restore(before);
          return stageAndCommit(start);
        });
  }

  private int stageAndCommit(int start) {
    Transaction own = session.transactions().newBatch();
    try {
      int end = stage(own, start);
      batch.position = -1;
      own.commit(new StatementScope(StatementCall.of(session, execution, null)).newExecution());
      return end;
    } finally {
      partlyCommitted = own.hasCommitted();
      own.end();
      session.transactions().forgetRecent();
    }
  }

  private int stage(Transaction transaction, int start) {
    int position = start;
    while (position < entries.size() && parse(position).change() != null) {
      BatchGroup group = BatchGroup.first(entries.subList(position, entries.size()));
      new GroupRun(transaction, position, group).run();
      position += group.rows().size();
    }
    return position;
  }

  private void runAlone(int position, Supplier<StatementCall> calls) {
    execution.cancellation().check();
    ParsedSql statement = parse(position);
    List<Argument> arguments = entries.get(position).arguments();
    Command.Result result = execution.scoped(() -> statement.run(calls.get(), arguments, 0));
    if (result instanceof Command.Returned returned) {
      batch.counts[position] = returned.count();
      try (HeldRows held = returned.rows();
          Operator rows = held.rows().read()) {
        if (wantsKeys(held.columns())) {
          for (Batch part = rows.next(); part != null; part = rows.next()) {
            keys.add(part, row -> position);
          }
        }
      }
    } else {
      Command.Count count = (Command.Count) result;
      batch.counts[position] = count.rows();
      batch.warnings.addAll(count.warnings());
    }
  }

  /** Tells whether what a statement gives back is kept, and prepares for it. */
  private boolean wantsKeys(List<ResultColumn> columns) {
    boolean wanted = batch.keyRequest() != null && !columns.isEmpty();
    if (wanted) {
      keys.expect(columns, session.settings().forExecution());
    }
    return wanted;
  }

  /**
   * Returns null after a failure that running the statements one by one may avoid, or report
   * better.
   */
  private <T> @Nullable T unlessRefused(Supplier<@Nullable T> work) {
    try {
      return execution.<@Nullable T>scoped(work);
    } catch (QueryException e) {
      if (!e.state().code().matches("0A...|2[123]...|42...|53200")) {
        throw e;
      }
      return null;
    }
  }

  /** Runs one group, whose statements it numbers from 0. */
  private final class GroupRun {
    private final Transaction transaction;
    private final int start;
    private final int[] all;
    private final @Nullable BatchPlan plan;

    GroupRun(Transaction transaction, int start, BatchGroup group) {
      this.transaction = transaction;
      this.start = start;
      this.all = IntStream.range(0, group.rows().size()).toArray();
      this.plan =
          all.length < MIN_TOGETHER
              ? null
              : unlessRefused(() -> BatchPlan.of(group, parse(group.sql()), newCall()));
    }

    void run() {
      if (plan == null) {
        runEach(all);
      } else if (!succeeds(() -> runEach(all)) && !runInWaves(plan)) {
        runInSlices();
      }
    }

    private boolean runInWaves(BatchPlan together) {
      List<BatchWaves.Wave> waves = unlessRefused(() -> together.waves(all, newCall()));
      return waves != null && waves.size() > 1 && succeeds(() -> waves.forEach(this::runWave));
    }

    /** Halving a slice that fails leads to the statement that is at fault, if one is. */
    private void runInSlices() {
      int step = all.length / 2;
      int done = 0;
      while (done < all.length) {
        int[] slice = Arrays.copyOfRange(all, done, Math.min(all.length, done + step));
        if (slice.length < MIN_TOGETHER) {
          runEach(slice);
        } else if (!succeeds(() -> runEach(slice))) {
          step = slice.length / 2;
          continue;
        }
        done += slice.length;
        step = 2 * slice.length;
      }
    }

    private void runEach(int[] statements) {
      runWave(new BatchWaves.Wave(statements, false));
    }

    private void runWave(BatchWaves.Wave wave) {
      int[] statements = wave.statements();
      if (plan == null || (statements.length < MIN_TOGETHER && !wave.revisits())) {
        for (int statement : statements) {
          runAlone(start + statement, this::newCall);
        }
        return;
      }
      batch.position = start + statements[0];
      BatchPlan.KeySink sink =
          wantsKeys(plan.plan().columns())
              ? (rows, ordinals) ->
                  keys.add(rows, row -> (long) start + statements[(int) ordinals[row]])
              : (rows, ordinals) -> {};
      long[] counts = execution.scoped(() -> plan.run(wave, sink, newCall()));
      for (int i = 0; i < statements.length; i++) {
        batch.counts[start + statements[i]] = counts[i];
      }
    }

    /** Runs writes, and undoes them if they are refused. */
    private boolean succeeds(Runnable writes) {
      Supplier<Boolean> whole =
          () -> {
            writes.run();
            return true;
          };
      BatchKeys.State before = keys.state();
      boolean done =
          unlessRefused(() -> transaction.atomically(execution.cancellation(), whole)) != null;
      if (!done) {
        keys.restore(before);
      }
      return done;
    }

    private StatementCall newCall() {
      return StatementCall.of(session, execution, transaction).changing();
    }
  }
}

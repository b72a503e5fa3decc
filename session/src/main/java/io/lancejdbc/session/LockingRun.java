package io.lancejdbc.session;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.HeldRows;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.session.transaction.LockingStatement;
import io.lancejdbc.session.transaction.Transaction;
import java.util.function.Supplier;

/** Runs a query or a change that has {@code FOR UPDATE} or its like. */
final class LockingRun {
  private LockingRun() {}

  /** In auto-commit a query waits for its locks, and gives them up before it returns. */
  static Command.Result query(StatementCall call, Command command) {
    Transaction open = call.transaction();
    if (open != null) {
      return run(call, open, () -> computed(command.run(new StatementScope(call)), call));
    }
    Transaction own = call.session().transactions().newBatch().retainFor(call.execution());
    try {
      return query(call.in(own), command);
    } finally {
      own.end();
    }
  }

  static Command.Result run(
      StatementCall call, Transaction transaction, Supplier<Command.Result> attempt) {
    StatementScope scope = new StatementScope(call);
    return new LockingStatement(transaction, scope.names(), scope.newExecution())
        .run(attempt, LockingRun::discard);
  }

  /** Releases a result that nobody will read. */
  static void discard(Command.Result result) {
    if (result instanceof Command.Returned returned) {
      returned.rows().close();
    }
  }

  /** Computes all rows now, since that is what takes the locks. */
  private static Command.Result computed(Command.Result result, StatementCall call) {
    Command.Stream stream = (Command.Stream) result;
    HeldRows held = new HeldRows(stream.plan().columns(), call.settings().forExecution());
    call.execution().own(held::close);
    try (Operator source = stream.rows()) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        held.add(batch);
      }
    }
    return new Command.Stream(stream.plan(), stream.tables(), held.rows().read());
  }
}

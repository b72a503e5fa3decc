package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.table.Table;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs a statement that locks rows. Those who held the locks before may have committed since the
 * transaction pinned its versions, so the statement then runs again on the latest ones.
 */
public final class LockingStatement {
  private final Transaction transaction;
  private final Isolation isolation;
  private final NameResolver names;
  private final ExecutionContext context;

  public LockingStatement(Transaction transaction, NameResolver names, ExecutionContext context) {
    this.transaction = transaction;
    this.isolation = transaction.isolation();
    this.names = names;
    this.context = context;
  }

  /**
   * Returns the result of the attempt that counts.
   *
   * @param attempt has all its locks when it returns
   * @param discard releases the result of any other attempt
   */
  public <T> T run(Supplier<T> attempt, Consumer<T> discard) {
    return transaction.atomically(
        context.cancellation(),
        () -> {
          isolation.beginAttempt();
          try {
            return attempts(attempt, discard);
          } finally {
            isolation.endAttempts();
          }
        });
  }

  private <T> T attempts(Supplier<T> attempt, Consumer<T> discard) {
    // A rollback to a savepoint may have brought back changes to earlier versions.
    Transaction.Mark start = rebased();
    // A lock may guard other rows too, as in a table of locks, so the latest are worth one try.
    boolean refreshes = start.changes().isEmpty();
    while (true) {
      T result = attempt.get();
      TableLocation changed;
      boolean counts = false;
      try {
        changed = isolation.findChangedLock(start.locks(), context);
        counts = changed == null && !(refreshes && isolation.mayBeOutdated());
      } finally {
        if (!counts) {
          discard.accept(result);
        }
      }
      if (counts) {
        return result;
      }
      isolation.locks().reserveFrom(start.locks());
      transaction.restoreChanges(start);
      if (isolation.advance(names, context)) {
        start = rebased();
      } else if (changed != null) {
        throw Isolation.conflict(changed, "tried to lock");
      }
      isolation.beginAttempt();
      refreshes = false;
    }
  }

  /** Lays all changes over the pinned versions, and returns the state after that. */
  private Transaction.Mark rebased() {
    for (UncommittedTable changed : transaction.changes().values()) {
      Table pinned = isolation.pins().pin(new TableReference.Direct(changed.location()), names);
      if (!pinned.isSameVersion(changed.base())) {
        transaction.rebase(changed, pinned, context);
      }
    }
    return transaction.mark();
  }
}

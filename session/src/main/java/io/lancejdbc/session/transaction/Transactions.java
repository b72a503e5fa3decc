package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.storage.catalog.TableOpener;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection's commit mode and its open transaction. */
public final class Transactions {
  private final TableOpener opener;
  private final LocalObjects locals;
  private boolean autoCommit = true;

  /** Null in auto-commit outside BEGIN, and otherwise until a statement needs it. */
  private @Nullable Transaction open;

  /** The versions that queries in auto-commit share under {@code max_staleness}. */
  private @Nullable Transaction recent;

  private long recentSince;

  public Transactions(TableOpener opener, LocalObjects locals) {
    this.opener = opener;
    this.locals = locals;
  }

  public synchronized boolean isAutoCommit() {
    return autoCommit;
  }

  public synchronized void setAutoCommit(boolean autoCommit) {
    this.autoCommit = autoCommit;
  }

  /** Returns the open transaction, or null in auto-commit. Call within the execution's work. */
  public synchronized @Nullable Transaction enter(Execution execution) {
    if (open == null && !autoCommit) {
      open = new Transaction(opener, locals, Transaction.Kind.READ_WRITE);
    }
    return open == null ? null : open.retainFor(execution);
  }

  /** Returns a transaction for one JDBC batch in auto-commit, which the caller must end. */
  public Transaction newBatch() {
    return new Transaction(opener, locals, Transaction.Kind.BATCH);
  }

  /** Returns a read-only transaction that queries share until it reaches an age. */
  public synchronized Transaction enterRecent(Execution execution, Duration age) {
    if (recent == null || System.nanoTime() - recentSince > age.toNanos()) {
      forgetRecent();
      recentSince = System.nanoTime();
      recent = new Transaction(opener, locals, Transaction.Kind.READ_ONLY);
    }
    return recent.retainFor(execution);
  }

  /** Makes later queries see what this connection has done. */
  public synchronized void forgetRecent() {
    if (recent != null) {
      recent.end();
      recent = null;
    }
  }

  /** Begins a transaction, and returns false if one is under way. */
  public synchronized boolean begin(boolean readOnly) {
    if (open != null) {
      if (autoCommit || !open.pins().tables().isEmpty()) {
        return false;
      }
      open.end();
    }
    open =
        new Transaction(
            opener, locals, readOnly ? Transaction.Kind.READ_ONLY : Transaction.Kind.READ_WRITE);
    return true;
  }

  /** Ends any transaction, even if committing it fails, and tells whether there was one. */
  public boolean commit(ExecutionContext context) {
    return end(transaction -> transaction.commit(context));
  }

  public boolean rollback() {
    return end(transaction -> {});
  }

  private boolean end(Consumer<Transaction> lastStep) {
    Transaction ending;
    synchronized (this) {
      ending = open;
      open = null;
    }
    try {
      if (ending != null) {
        lastStep.accept(ending);
      }
      return ending != null;
    } finally {
      if (ending != null) {
        ending.end();
      }
      forgetRecent();
    }
  }
}

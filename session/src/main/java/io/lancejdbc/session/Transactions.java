package io.lancejdbc.session;

import io.lancejdbc.engine.exec.ExecutionContext;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection's commit mode and its open transaction. */
final class Transactions {
  private final Session session;
  private boolean autoCommit = true;

  /** Null in auto-commit outside BEGIN, and otherwise until a statement needs it. */
  private @Nullable Transaction open;

  /** The versions that queries in auto-commit share under {@code max_staleness}. */
  private @Nullable Transaction recent;

  private long recentSince;

  Transactions(Session session) {
    this.session = session;
  }

  synchronized boolean isAutoCommit() {
    return autoCommit;
  }

  synchronized void setAutoCommit(boolean autoCommit) {
    this.autoCommit = autoCommit;
  }

  /**
   * Returns the explicit transaction for a statement to run in and release; null if there is none.
   */
  synchronized @Nullable Transaction enter() {
    if (open == null && !autoCommit) {
      open = new Transaction(session, Transaction.Kind.READ_WRITE);
    }
    return open == null ? null : open.retain();
  }

  /** Returns versions that are no older than an age, for a query to read and release. */
  synchronized Transaction enterRecent(Duration age) {
    if (recent == null || System.nanoTime() - recentSince > age.toNanos()) {
      forgetRecent();
      recentSince = System.nanoTime();
      recent = new Transaction(session, Transaction.Kind.READ_ONLY);
    }
    return recent.retain();
  }

  /** Makes later queries see what this connection has done. */
  synchronized void forgetRecent() {
    if (recent != null) {
      recent.end();
      recent = null;
    }
  }

  /** Begins a transaction, and returns false if one is under way. */
  synchronized boolean begin(boolean readOnly) {
    if (open != null) {
      if (autoCommit || !open.pins().isEmpty()) {
        return false;
      }
      open.end();
    }
    open =
        new Transaction(
            session, readOnly ? Transaction.Kind.READ_ONLY : Transaction.Kind.READ_WRITE);
    return true;
  }

  /** Ends any transaction, even if committing it fails, and tells whether there was one. */
  boolean commit(ExecutionContext context) {
    return end(transaction -> transaction.commit(context));
  }

  boolean rollback() {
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

package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.TransactionSyntax;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.storage.catalog.TableOpener;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection's commit mode and its open transaction. */
public final class Transactions {
  private final TableOpener opener;
  private final LocalObjects locals;
  private boolean autoCommit = true;
  private Characteristics defaults = Characteristics.DEFAULT;

  /** Null in auto-commit outside BEGIN, and otherwise until a statement needs it. */
  private @Nullable Transaction open;

  /** The versions that queries in auto-commit share under {@code max_staleness}. */
  private @Nullable Transaction recent;

  private long recentSince;

  /** What takes back each {@code SET LOCAL} of the open transaction. */
  private final Map<ConnectionProperty, Runnable> undos = new EnumMap<>(ConnectionProperty.class);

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
    Transaction current = openOrImplicit();
    return current == null ? null : current.retainFor(execution);
  }

  private synchronized @Nullable Transaction openOrImplicit() {
    if (open == null && !autoCommit) {
      open = new Transaction(opener, locals, defaults, false);
    }
    return open;
  }

  /** Returns a transaction for one batch or statement in auto-commit, which the caller must end. */
  public synchronized Transaction newBatch() {
    return new Transaction(opener, locals, defaults, true);
  }

  /** Returns the characteristics of later transactions, and of statements in auto-commit. */
  public synchronized Characteristics defaults() {
    return defaults;
  }

  /** Returns those of the open transaction, or else the defaults. */
  public synchronized Characteristics current() {
    return open == null ? defaults : open.characteristics();
  }

  /** With auto-commit off, the defaults also hold for a transaction that has done nothing yet. */
  public synchronized void setDefaults(TransactionSyntax.Modes modes) {
    defaults = defaults.with(modes);
    if (open != null && !autoCommit && open.isUnused()) {
      open.setModes(modes);
    }
  }

  /** Sets the modes of the open transaction, and returns false if there is none. */
  public synchronized boolean setModes(TransactionSyntax.Modes modes) {
    if (open != null) {
      open.setModes(modes);
    }
    return open != null;
  }

  /** Sets the isolation level of the open transaction and of all later ones. */
  public synchronized void setSerializable(boolean serializable) {
    TransactionSyntax.Modes modes = new TransactionSyntax.Modes(serializable, null);
    setModes(modes);
    setDefaults(modes);
  }

  /** Has the open transaction's end restore a property, and returns false if there is none. */
  public synchronized boolean undoAtEnd(ConnectionProperty property, Runnable undo) {
    if (open != null) {
      undos.putIfAbsent(property, undo);
    }
    return open != null;
  }

  /** Lets a property keep its value, whatever {@code SET LOCAL} did before. */
  public synchronized void keepAtEnd(ConnectionProperty property) {
    undos.remove(property);
  }

  /** Returns the savepoints of the transaction, or fails in auto-commit. */
  public Savepoints savepoints() {
    Transaction current = openOrImplicit();
    if (current == null) {
      throw SqlState.NO_TRANSACTION
          .error("Savepoints exist only in a transaction")
          .withRemedy("run BEGIN, or turn auto-commit off");
    }
    return current.savepoints();
  }

  /** Returns a read-only transaction that queries share until it reaches an age. */
  public synchronized Transaction enterRecent(Execution execution, Duration age) {
    if (recent == null || System.nanoTime() - recentSince > age.toNanos()) {
      forgetRecent();
      recentSince = System.nanoTime();
      recent = new Transaction(opener, locals, new Characteristics(false, true), false);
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

  /** Begins a transaction. If one is under way, this sets its modes and returns false. */
  public synchronized boolean begin(TransactionSyntax.Modes modes) {
    boolean begins = open == null || (!autoCommit && open.isUnused());
    if (open == null) {
      open = new Transaction(opener, locals, defaults, false);
    }
    open.setModes(modes);
    return begins;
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
    List<Runnable> restores;
    synchronized (this) {
      ending = open;
      open = null;
      restores = List.copyOf(undos.values());
      undos.clear();
    }
    try {
      if (ending != null) {
        lastStep.accept(ending);
      }
      return ending != null;
    } finally {
      restores.forEach(Runnable::run);
      if (ending != null) {
        ending.end();
      }
      forgetRecent();
    }
  }
}

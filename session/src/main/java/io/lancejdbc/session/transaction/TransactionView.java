package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.isolation.LockMode;
import io.lancejdbc.storage.isolation.LockedRows;
import io.lancejdbc.storage.isolation.ReadSet;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.Table;
import java.time.Duration;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A transaction as one statement sees it from start to end, whatever later statements do. */
public final class TransactionView {
  private final Isolation isolation;
  private final Snapshots pins;
  private final Collection<UncommittedTable> changes;
  private final ReadSet reads;
  private final boolean readOnly;
  private final LocalObjects locals;

  TransactionView(Transaction transaction, LocalObjects locals) {
    this.isolation = transaction.isolation();
    this.readOnly = transaction.characteristics().readOnly();
    this.pins = isolation.pins();
    this.changes = transaction.changes().values();
    this.reads = isolation.currentReads();
    this.locals = locals;
  }

  /** Returns the pinned version of a table, with the transaction's changes. */
  public Table open(TableReference name, NameResolver names) {
    Table stored = pins.pin(name, names);
    for (UncommittedTable changed : changes) {
      if (changed.location().uri().equals(stored.location().uri())) {
        return changed;
      }
    }
    return stored;
  }

  /**
   * Notes a scan. After a rollback to a savepoint, changes may lie over an older version than the
   * one that is pinned by now, and then the scan must give the same rows in both.
   */
  public void noteRead(Table table, ScanRequest request, ExecutionContext context) {
    Table pinned = pinnedVersion(table);
    if (pinned == null) {
      return;
    }
    ReadSet read = ReadSet.of(table, request, context);
    if (!pinned.equals(table.base())) {
      if (read.differs(table.base(), pinned, context)) {
        throw Conflicts.changed(table.location());
      }
      read.moveTo(unused -> pinned);
    }
    reads.addAll(read);
  }

  /** Locks rows, and returns false if they are to be skipped. */
  public boolean lock(
      Table table,
      LockedRows rows,
      LockMode.Wait waits,
      Duration timeout,
      Cancellation cancellation) {
    return readOnly
        || pinnedVersion(table) == null
        || isolation.locks().acquire(table.base(), rows, waits, timeout, cancellation);
  }

  /** Returns null for what no other connection changes: temporary tables, files, old versions. */
  private @Nullable Table pinnedVersion(Table table) {
    for (Table pinned : pins.tables()) {
      if (pinned.equals(table.base())
          || (table instanceof UncommittedTable
              && pinned.location().uri().equals(table.location().uri()))) {
        return locals.isTemporary(table.location()) ? null : pinned;
      }
    }
    return null;
  }
}

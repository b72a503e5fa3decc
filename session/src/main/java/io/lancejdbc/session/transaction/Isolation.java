package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.session.execution.Failures;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.isolation.ReadSet;
import io.lancejdbc.storage.isolation.RowLocks;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The versions that a transaction reads, what it has read of them, and the rows that it has locked.
 */
final class Isolation {
  private final TableOpener opener;
  private final ReadSet reads = new ReadSet();
  private final RowLocks locks = new RowLocks();

  /** The last is the current one. Open results and changes may still use the others. */
  private final Deque<Snapshots> snapshots = new ConcurrentLinkedDeque<>();

  /** As many transactions had released their locks when the current versions were pinned. */
  private long releases = RowLocks.releases();

  private volatile @Nullable Attempt attempt;

  /** A run of a statement that may be given up, and whose reads then do not count. */
  private record Attempt(Thread thread, ReadSet reads) {}

  Isolation(TableOpener opener) {
    this.opener = opener;
    snapshots.add(new Snapshots(opener));
  }

  Snapshots pins() {
    return snapshots.getLast();
  }

  boolean isUnused() {
    return snapshots.size() == 1 && pins().tables().isEmpty();
  }

  RowLocks locks() {
    return locks;
  }

  /** Returns where a statement that begins now notes its reads. */
  ReadSet currentReads() {
    Attempt current = attempt;
    return current != null && current.thread().equals(Thread.currentThread())
        ? current.reads()
        : reads;
  }

  /** Keeps this thread's further reads apart, and forgets those of its previous attempt. */
  void beginAttempt() {
    attempt = new Attempt(Thread.currentThread(), new ReadSet());
  }

  void endAttempts() {
    reads.addAll(Objects.requireNonNull(attempt).reads());
    attempt = null;
    locks.releaseReserved();
  }

  /** Tells whether a holder of locks may have committed since the versions were pinned. */
  boolean mayBeOutdated() {
    return releases != RowLocks.releases();
  }

  /**
   * Pins the latest versions in place of the current ones, unless the transaction could tell: the
   * rows that it has read or locked must be the same in them.
   */
  boolean advance(NameResolver names, ExecutionContext context) {
    long released = RowLocks.releases();
    Snapshots next = new Snapshots(opener);
    boolean advanced = false;
    try {
      UnaryOperator<Table> later =
          table -> next.pin(new TableReference.Direct(table.location()), names);
      if (reads.tables().stream().noneMatch(read -> reads.differs(read, later.apply(read), context))
          && locks.tablesFrom(0).stream()
              .noneMatch(locked -> locks.differsFrom(0, locked, later.apply(locked), context))) {
        reads.moveTo(later);
        snapshots.add(next);
        releases = released;
        advanced = true;
      }
    } catch (QueryException e) {
      if (e.state() != SqlState.NO_SUCH_TABLE) {
        throw e;
      }
    } finally {
      if (!advanced) {
        next.close();
      }
    }
    return advanced;
  }

  /** Returns a table in which a row that was locked after a mark has changed, or null. */
  @Nullable TableLocation findChangedLock(int mark, ExecutionContext context) {
    return locks.tablesFrom(mark).stream()
        .filter(locked -> hasChangedLock(mark, locked, context))
        .map(Table::location)
        .findFirst()
        .orElse(null);
  }

  List<CommitCheck> checksOfLocks(ExecutionContext context) {
    return checks(locks.tablesFrom(0), table -> hasChangedLock(0, table, context), false);
  }

  List<CommitCheck> checksOfReads(ExecutionContext context) {
    return checks(
        reads.tables(),
        table -> differsByNow(table, latest -> reads.differs(table, latest, context), context),
        true);
  }

  private boolean hasChangedLock(int mark, Table locked, ExecutionContext context) {
    return differsByNow(
        locked, latest -> locks.differsFrom(mark, locked, latest, context), context);
  }

  /** Tests the latest version for a difference. A table that is gone has one. */
  private boolean differsByNow(Table table, Predicate<Table> differs, ExecutionContext context) {
    try (Table latest = opener.open(table.location(), context.cancellation())) {
      return differs.test(latest);
    } catch (QueryException e) {
      if (e.state() == SqlState.NO_SUCH_TABLE) {
        return true;
      }
      throw e;
    }
  }

  private static List<CommitCheck> checks(
      List<Table> tables, Predicate<Table> changed, boolean onlyRead) {
    List<CommitCheck> checks = new ArrayList<>();
    for (Table table : tables) {
      Runnable test =
          () -> {
            if (changed.test(table)) {
              throw conflict(table.location(), onlyRead ? "read" : "locked");
            }
          };
      checks.add(new CommitCheck(table.location(), test, onlyRead));
    }
    return checks;
  }

  static QueryException conflict(TableLocation table, String use) {
    return SqlState.CONFLICT
        .error("Another writer changed rows of table " + table + " that the transaction has " + use)
        .about(table.toString())
        .withRemedy("run the transaction again");
  }

  void close() {
    Failures.runAll(snapshots.stream().<Runnable>map(each -> each::close).toList());
  }
}

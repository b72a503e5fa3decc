package io.lancejdbc.session.transaction;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.lancejdbc.command.ChangeBuffer;
import io.lancejdbc.command.Deferrals;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.parser.TransactionSyntax;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.session.config.MultiTableCommit;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.execution.Failures;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.commit.joint.CatalogCommits;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableLocks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The version of each table that a transaction saw first, and its changes to them. Both stay
 * readable until the transaction has ended and its last result is closed.
 */
public final class Transaction implements ChangeBuffer {
  private final Isolation isolation;
  private final Savepoints savepoints = new Savepoints(this);
  private final boolean batch;
  private final LocalObjects locals;
  private final ReentrantLock writing = new ReentrantLock();
  private final List<UncommittedTable> begun = new CopyOnWriteArrayList<>();
  private final TransactionCommit commit;
  private final List<Runnable> cleanup = new CopyOnWriteArrayList<>();
  private final AtomicInteger users = new AtomicInteger(1);

  /** By pinned version, in the order of first change. It is replaced, and never modified. */
  private volatile Map<Table, UncommittedTable> changes = Map.of();

  /** It is replaced too. */
  private volatile List<CommitCheck> checks = List.of();

  private volatile Deferrals deferrals = Deferrals.NONE;
  private volatile Characteristics characteristics;
  private volatile boolean ended;

  /** All that a failed statement or a rollback to a savepoint restores. Reads always count. */
  record Mark(
      Map<Table, UncommittedTable> changes,
      List<CommitCheck> checks,
      Deferrals deferrals,
      int locks,
      boolean readOnly) {}

  /**
   * Begins a transaction.
   *
   * @param batch whether it holds one batch or statement in auto-commit, which a conflict runs
   *     again
   */
  Transaction(
      TableOpener opener, LocalObjects locals, Characteristics characteristics, boolean batch) {
    this.isolation = new Isolation(opener);
    this.characteristics = characteristics;
    this.batch = batch;
    this.locals = locals;
    this.commit = new TransactionCommit(locals);
  }

  Characteristics characteristics() {
    return characteristics;
  }

  /** Tells whether it has yet to use a table or to set a savepoint. */
  boolean isUnused() {
    return isolation.isUnused() && savepoints.isEmpty();
  }

  /** Once it is in use, it can only become read-only. */
  synchronized void setModes(TransactionSyntax.Modes modes) {
    Characteristics next = characteristics.with(modes);
    boolean otherLevel = next.serializable() != characteristics.serializable();
    if (!isUnused() && (otherLevel || (characteristics.readOnly() && !next.readOnly()))) {
      throw SqlState.REFUSED_IN_TRANSACTION
          .error(
              (otherLevel ? "The isolation level" : "READ WRITE")
                  + " must be set before a transaction's first query or savepoint")
          .withRemedy("commit or roll back first");
    }
    characteristics = next;
  }

  Isolation isolation() {
    return isolation;
  }

  Savepoints savepoints() {
    return savepoints;
  }

  /** Returns what a statement that begins now sees. */
  public TransactionView view() {
    return new TransactionView(this, locals);
  }

  public Snapshots pins() {
    return isolation.pins();
  }

  /** Returns the changes so far, which later writes leave as they are. */
  public Map<Table, UncommittedTable> changes() {
    return changes;
  }

  /** Runs writes while no others do. If they fail, the transaction is as it was before. */
  public <T> T atomically(Cancellation cancellation, Supplier<T> writes) {
    return alone(
        cancellation,
        () -> {
          Mark before = mark();
          try {
            return writes.get();
          } catch (RuntimeException | Error e) {
            restore(before);
            throw e;
          }
        });
  }

  /** Does work while no statement writes or locks. */
  <T> T alone(Cancellation cancellation, Supplier<T> work) {
    return TableLocks.locked(
        writing,
        cancellation,
        () -> {
          if (ended) {
            throw SqlState.INVALID_TRANSACTION_STATE.error(
                "Another thread ended the transaction before the statement could run");
          }
          return work.get();
        });
  }

  Mark mark() {
    return new Mark(
        changes, checks, deferrals, isolation.locks().mark(), characteristics.readOnly());
  }

  void restore(Mark mark) {
    restoreChanges(mark);
    isolation.locks().releaseFrom(mark.locks());
    characteristics = new Characteristics(characteristics.serializable(), mark.readOnly());
  }

  /** A temporary table that was dropped or redefined since the mark stays as it is. */
  void restoreChanges(Mark mark) {
    changes =
        new LinkedHashMap<>(
            Maps.filterKeys(mark.changes(), table -> !locals.isAbandoned(table.location())));
    checks = mark.checks();
    deferrals = mark.deferrals();
  }

  /** Must run within {@link #atomically}. */
  @Override
  public void add(Table table, RowChanges rows, ExecutionContext context) {
    if (!batch) {
      table.writer().checkTransactional();
      if (!changes.containsKey(table.base())) {
        checkJoins(table.location(), context);
      }
    }
    UncommittedTable before = changes.get(table.base());
    before = before != null ? before : begin(table.base(), context);
    UncommittedTable after = before.with(table, rows, context);
    if (!after.equals(before)) {
      Map<Table, UncommittedTable> next = new LinkedHashMap<>(changes);
      next.put(after.base(), after);
      changes = next;
    }
  }

  @Override
  public synchronized void checkAtCommit(CommitCheck check) {
    checks = ImmutableList.<CommitCheck>builder().addAll(checks).add(check).build();
  }

  @Override
  public List<CommitCheck> checks() {
    return checks;
  }

  @Override
  public Deferrals deferrals() {
    return deferrals;
  }

  @Override
  public void setDeferrals(Deferrals deferrals) {
    this.deferrals = deferrals;
  }

  @Override
  public Table current(Table table) {
    return Objects.requireNonNullElse(changesTo(table.location()), table.base());
  }

  /** Lays the changes to a table over a later version of it; {@code 40001} if they conflict. */
  void rebase(UncommittedTable changed, Table later, ExecutionContext context) {
    RowChanges all = changed.changesFor(later, context);
    UncommittedTable rebased;
    try (Operator rows = all.rows()) {
      rebased = begin(later, context).with(later, all.with(rows), context);
    } catch (QueryException e) {
      boolean refused = e.state().code().startsWith("23") || e.state() == SqlState.GENERATED_COLUMN;
      throw refused ? Conflicts.changed(later.location()) : e;
    }
    Map<Table, UncommittedTable> next = new LinkedHashMap<>();
    for (UncommittedTable each : changes.values()) {
      UncommittedTable kept = each.equals(changed) ? rebased : each;
      next.put(kept.base(), kept);
    }
    changes = next;
  }

  private UncommittedTable begin(Table table, ExecutionContext context) {
    for (UncommittedTable unchanged : begun) {
      if (unchanged.base().equals(table)) {
        return unchanged;
      }
    }
    UncommittedTable unchanged = new UncommittedTable(table, context.settings());
    begun.add(unchanged);
    return unchanged;
  }

  /** Returns a table with the changes to it; null if there are none. */
  @Nullable UncommittedTable changesTo(TableLocation table) {
    return changes.values().stream()
        .filter(changed -> changed.location().uri().equals(table.uri()))
        .findFirst()
        .orElse(null);
  }

  /** Gives up the changes to a pinned version, and its pin. */
  void forget(Table table) {
    writing.lock();
    try {
      Map<Table, UncommittedTable> rest = new LinkedHashMap<>(changes);
      rest.remove(table);
      changes = rest;
      pins().forget(table.location());
    } finally {
      writing.unlock();
    }
  }

  @Override
  public void afterRelease(Runnable step) {
    cleanup.add(step);
  }

  /** Temporary tables do not count. */
  @Override
  public void checkJoins(TableLocation table, ExecutionContext context) {
    for (Table other : changes.keySet()) {
      if (!locals.isTemporary(table)
          && !locals.isTemporary(other.location())
          && !other.location().uri().equals(table.uri())) {
        context
            .service(MultiTableCommit.class)
            .check(table, other.location(), context.service(CatalogCommits.class));
        return;
      }
    }
  }

  /** Ends the transaction, with one version of each table that it changed. */
  public void commit(ExecutionContext context) {
    TableLocks.locked(
        writing,
        context.cancellation(),
        () -> {
          ended = true;
          commit.run(changes.values(), allChecks(context), batch, context);
          return true;
        });
  }

  private List<CommitCheck> allChecks(ExecutionContext context) {
    List<CommitCheck> all = new ArrayList<>(checks);
    List<CommitCheck> locked = isolation.checksOfLocks(context);
    if (changes.keySet().stream().allMatch(table -> locals.isTemporary(table.location()))) {
      // Others see nothing of it, so it takes effect at the moment that it read.
      locked.forEach(check -> check.test().run());
      return all;
    }
    all.addAll(locked);
    if (characteristics.serializable()) {
      all.addAll(isolation.checksOfReads(context));
      // Even one that read nothing must not commit between another's checks and its commit.
      changes.keySet().forEach(table -> all.add(new CommitCheck(table.location(), () -> {})));
    }
    return all;
  }

  /** Tells whether a commit, even one that then failed, has changed a table. */
  public boolean hasCommitted() {
    return commit.hasCommitted();
  }

  /** Keeps the transaction's snapshots and changes readable until an execution is released. */
  public Transaction retainFor(Execution execution) {
    users.incrementAndGet();
    execution.own(this::release);
    return this;
  }

  private void release() {
    if (users.decrementAndGet() == 0) {
      changes = Map.of();
      List<Runnable> steps = new ArrayList<>(List.of(isolation::close));
      begun.forEach(table -> steps.add(table::close));
      steps.addAll(cleanup);
      Failures.runAll(steps);
    }
  }

  /** Ends the transaction, and discards uncommitted changes once its last result is closed. */
  public void end() {
    ended = true;
    isolation.locks().close();
    release();
  }
}

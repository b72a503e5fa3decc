package io.lancejdbc.storage.commit;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.spill.ScratchFolder;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.Reservation;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.journal.PartialCommitException;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.version.ClockSkew;
import io.lancejdbc.storage.table.Clones;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.Staging;
import io.lancejdbc.storage.table.VersionEdit;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prepares the commits of one statement to one table.
 *
 * @param sync whether a local commit is on disk before it is acknowledged
 * @param clones finds the tables whose files a clean-up must keep
 * @param staged takes the commits in the place of the table, if they are held back
 * @param watcher is told of each new version
 */
public record Committer(
    TableLocation table,
    Cancellation cancellation,
    boolean sync,
    Clones clones,
    @Nullable VersionLog staged,
    Consumer<TableManifest> watcher) {
  private static final Duration MAX_LOCK_WAIT = Duration.ofMinutes(1);
  private static final int MAX_PAUSE_MILLIS = 20;

  /** Makes a change. It runs again, on a new draft, whenever another writer was quicker. */
  public interface Edit {
    void apply(ManifestDraft draft, LaterCommits others) throws IOException;
  }

  /** Fills a draft. */
  public interface DraftEdit {
    void apply(ManifestDraft draft) throws IOException;
  }

  /** Makes a committer for a table that has no clones. */
  public Committer(TableLocation table, Cancellation cancellation, boolean sync) {
    this(table, cancellation, sync, Clones.NONE, null, published -> {});
  }

  public static Committer of(TableLocation table, ExecutionContext context) {
    boolean temporary =
        Stores.isLocal(table.uri()) && ScratchFolder.contains(LocalPaths.parse(table.uri()));
    boolean sync = context.settings().synchronous() && !temporary;
    Clones clones = of -> context.service(Clones.class).find(of);
    Staging staging = context.findService(Staging.class);
    VersionLog staged = staging != null && staging.covers(table) ? staging.log() : null;
    CommitWatcher watcher = staged == null ? context.findService(CommitWatcher.class) : null;
    return new Committer(
        table,
        context.cancellation(),
        sync,
        clones,
        staged,
        published -> {
          if (watcher != null) {
            watcher.committed(table, published, context);
          }
        });
  }

  /** Fails with {@code 0A000} if no commit can follow a version. Call it before writing files. */
  public void checkWritable(TableManifest version) {
    try {
      ManifestDraft.checkWritable(version);
    } catch (IOException e) {
      throw translate(e);
    }
  }

  /**
   * Prepares a commit over whatever others commit, unless they replace the table or its columns.
   */
  public Commit onLatest(TableManifest base, Edit edit) {
    return after(
            base,
            (draft, others) -> {
              others.checkSameTable();
              edit.apply(draft, others);
            })
        .insisting();
  }

  /** Prepares a commit that must directly follow a version. */
  public Commit onUnchanged(TableManifest base, Edit edit) {
    return after(
        base,
        (draft, others) -> {
          if (!others.none()) {
            throw new CommitConflictException("changed it meanwhile");
          }
          edit.apply(draft, others);
        });
  }

  /** Prepares a commit whose edit makes all checks itself, that of the table's identity too. */
  public Commit after(TableManifest base, Edit edit) {
    VersionLog log = log(base.store());
    return new Commit(
        this, log, base, draft -> edit.apply(draft, new LaterCommits(base, draft.previous(), log)));
  }

  /** Prepares the commit that creates a table; it fails with {@code 42P07} if there is one. */
  public Commit creating(boolean stableRowIds, DraftEdit edit) {
    return Commit.creating(this, log(TableStores.of(table)), stableRowIds, edit);
  }

  /**
   * Publishes an edit for a thread that holds locks, and that owes the {@link #followUp} once it
   * has freed them.
   *
   * @param checks run for each attempt, once its predecessor is known
   * @return null if the edit changed nothing
   */
  public @Nullable TableManifest publishUnderLock(VersionEdit edit, Runnable checks) {
    Commit commit =
        after(
            edit.base(),
            (draft, others) -> {
              checks.run();
              edit.apply(draft);
            });
    try {
      commit.append();
      return commit.published();
    } finally {
      if (commit.isSent()) {
        edit.keep(commit.published());
      }
    }
  }

  /** Does what is due after a commit, which it never fails. */
  public void followUp(TableManifest published) {
    if (staged != null) {
      return;
    }
    ClockSkew.note(published);
    Turn.giveWay(published, cancellation);
    AutoCleanup.after(this, published);
    watcher.accept(published);
  }

  /** Returns the latest version of a table that must still exist. */
  public static TableManifest latest(VersionLog log, TableManifest known) throws IOException {
    TableManifest latest = log.latest(known);
    if (latest == null) {
      throw new CommitConflictException("dropped it");
    }
    return latest;
  }

  /** Waits for a commit of several tables that has reserved this one, or ends it. */
  public void settle() {
    Store folder = TableStores.of(table);
    try {
      TableManifest latest = log(folder).latest(null);
      Reservation reservation = latest == null ? null : Reservation.of(latest);
      if (reservation != null) {
        JournalLock.after(reservation, folder, this, () -> true);
      }
    } catch (IOException e) {
      throw translate(e);
    }
  }

  /** Returns the versions in the table's folder, or those that its catalog keeps. */
  public VersionLog log(Store folder) {
    if (staged != null) {
      return staged;
    }
    CatalogLink catalog = table.catalog();
    return catalog != null && catalog.keepsVersions()
        ? new CatalogLog(table, catalog, folder)
        : VersionLog.of(folder);
  }

  /**
   * Waits for the lock of the table's main folder. That may hold another table by then, so read its
   * latest version afterwards.
   */
  public TableLock lock(Store folder) {
    long start = System.nanoTime();
    try {
      while (true) {
        cancellation.check();
        TableLock lock = TableLock.tryLock(folder);
        if (lock != null) {
          return lock;
        }
        if (System.nanoTime() - start > MAX_LOCK_WAIT.toNanos()) {
          throw new CommitConflictException("keeps it locked");
        }
        Thread.sleep(ThreadLocalRandom.current().nextInt(MAX_PAUSE_MILLIS));
      }
    } catch (NoSuchFileException e) {
      throw Conflicts.conflict(table, "dropped it");
    } catch (IOException e) {
      throw translate(e);
    } catch (InterruptedException e) {
      throw Conflicts.interrupted(e);
    }
  }

  /** Returns the error for a failure of a write: {@code 40001} and {@code 40003} among others. */
  public QueryException translate(IOException failure) {
    if (failure instanceof CommitConflictException) {
      return Conflicts.conflict(table, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof PartialCommitException) {
      return SqlState.COMMIT_OUTCOME_UNKNOWN.error(String.valueOf(failure.getMessage()));
    }
    if (failure instanceof UnknownOutcomeException) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      QueryException reason =
          cause instanceof QueryException known ? known : LanceFailures.ofWrite(table, cause, null);
      return SqlState.COMMIT_OUTCOME_UNKNOWN
          .error(
              "The commit to table "
                  + table
                  + " may or may not have happened; look before you repeat it. "
                  + reason.getMessage())
          .about(table.toString());
    }
    return LanceFailures.ofWrite(table, failure, null);
  }
}

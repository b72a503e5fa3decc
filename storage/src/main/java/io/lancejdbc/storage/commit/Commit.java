package io.lancejdbc.storage.commit;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.Reservation;
import io.lancejdbc.format.commit.ReservedException;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.storage.table.VersionEdit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One new version of a table, which {@link Committer} has prepared. */
public final class Commit implements PreparedChange {
  private static final int MAX_LOSSES_IN_SILENCE = 2;

  private final Committer committer;
  private final VersionLog log;

  /** Null for a table's first version. */
  private final @Nullable TableManifest base;

  private final Committer.DraftEdit edit;
  private final List<Runnable> discards = new ArrayList<>();
  private @Nullable TableManifest published;
  private boolean insists;
  private boolean stableRowIds;

  /** Whether a version may refer to the new files. */
  private boolean sent;

  Commit(
      Committer committer, VersionLog log, @Nullable TableManifest base, Committer.DraftEdit edit) {
    this.committer = committer;
    this.log = log;
    this.base = base;
    this.edit = edit;
  }

  static Commit creating(
      Committer committer, VersionLog log, boolean stableRowIds, Committer.DraftEdit edit) {
    Commit commit = new Commit(committer, log, null, edit);
    commit.stableRowIds = stableRowIds;
    return commit;
  }

  /** Adds a step that {@link #close} runs unless the commit has or may have happened. */
  public Commit orElse(Runnable discard) {
    discards.add(discard);
    return this;
  }

  /** Has this commit ask for a {@link Turn} once it has lost some races. */
  Commit insisting() {
    insists = true;
    return this;
  }

  /** Publishes and closes, and returns the new version; null if the edit changed nothing. */
  public @Nullable TableManifest run() {
    try (Commit commit = this) {
      commit.publish();
      return published;
    }
  }

  @Override
  public void publish() {
    append();
    if (published != null) {
      committer.followUp(published);
    }
  }

  @Override
  public void check() {
    try {
      if (base != null) {
        edit.apply(ManifestDraft.after(Committer.latest(log, base)));
      }
    } catch (IOException e) {
      throw committer.translate(e);
    }
  }

  @Override
  public VersionEdit asEdit() {
    return new VersionEdit() {
      @Override
      public TableLocation table() {
        return committer.table();
      }

      @Override
      public TableManifest base() {
        return Objects.requireNonNull(base);
      }

      @Override
      public void apply(ManifestDraft draft) throws IOException {
        edit.apply(draft);
      }

      @Override
      public void keep(@Nullable TableManifest version) {
        sent = true;
      }
    };
  }

  /** Makes attempts until one gets through. */
  void append() {
    Retries retries = new Retries(committer.cancellation());
    try (Turn turn = new Turn(log.table())) {
      for (int lost = 1;
          !TableLocks.alone(committer.table(), committer.cancellation(), this::attempt);
          lost++) {
        if (insists && lost >= MAX_LOSSES_IN_SILENCE) {
          turn.ask();
        }
        retries.pauseOrThrow(Conflicts.conflict(committer.table(), "kept changing it"));
      }
    }
  }

  @Nullable TableManifest published() {
    return published;
  }

  boolean isSent() {
    return sent;
  }

  private ManifestDraft begin() throws IOException {
    if (base != null) {
      TableManifest latest = Committer.latest(log, base);
      Reservation.checkFree(latest);
      return ManifestDraft.after(latest);
    }
    if (log.latest(null) != null) {
      throw SqlState.TABLE_EXISTS
          .error("Table " + committer.table() + " already exists")
          .about(committer.table().toString());
    }
    return ManifestDraft.first(log.table(), stableRowIds);
  }

  /** Returns false if another process committed just before. */
  private boolean attempt() {
    try {
      ManifestDraft draft = begin();
      edit.apply(draft);
      if (draft.isEmpty()) {
        return true;
      }
      NextVersion next = draft.build(committer.sync());
      committer.cancellation().check();
      published = send(next) ? next.manifest() : null;
      return sent;
    } catch (ReservedException e) {
      return JournalLock.after(e.reservation(), log.table(), committer, this::attempt);
    } catch (IOException e) {
      throw committer.translate(e);
    } catch (UncheckedIOException e) {
      throw committer.translate(Objects.requireNonNull(e.getCause()));
    }
  }

  private boolean send(NextVersion next) throws IOException {
    List<String> transaction = next.writeTransaction();
    // An error of the JVM leaves the outcome open too.
    sent = true;
    try {
      sent = log.append(next);
      return sent;
    } catch (IOException | RuntimeException e) {
      sent = e instanceof UnknownOutcomeException;
      throw e;
    } finally {
      if (!sent) {
        NewFragments.remove(log.table(), transaction);
      }
    }
  }

  @Override
  public void close() {
    if (!sent) {
      discards.forEach(Runnable::run);
    }
    discards.clear();
  }
}

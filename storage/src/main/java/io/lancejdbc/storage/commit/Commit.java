package io.lancejdbc.storage.commit;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.TableLocks;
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
  private final Drafter drafter;
  private final List<Runnable> discards = new ArrayList<>();
  private @Nullable TableManifest published;
  private boolean insists;

  /** Whether a version may refer to the new files. */
  private boolean sent;

  /** Makes the change on the version that is the latest now. */
  interface Drafter {
    ManifestDraft draft() throws IOException;
  }

  Commit(Committer committer, VersionLog log, Drafter drafter) {
    this.committer = committer;
    this.log = log;
    this.drafter = drafter;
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
    Cancellation cancellation = committer.cancellation();
    Retries retries = new Retries(cancellation);
    try (Turn turn = new Turn(log.table())) {
      for (int lost = 1;
          !TableLocks.alone(committer.table(), cancellation, this::attempt);
          lost++) {
        if (insists && lost >= MAX_LOSSES_IN_SILENCE) {
          turn.ask();
        }
        retries.pauseOrThrow(Conflicts.conflict(committer.table(), "kept changing it"));
      }
    }
    if (published != null) {
      Turn.giveWay(published, cancellation);
      AutoCleanup.after(committer, published);
    }
  }

  /** Returns false if another process committed just before. */
  private boolean attempt() {
    try {
      ManifestDraft draft = drafter.draft();
      if (draft.isEmpty()) {
        return true;
      }
      NextVersion next = draft.build(committer.sync());
      committer.cancellation().check();
      published = append(next) ? next.manifest() : null;
      return sent;
    } catch (IOException e) {
      throw committer.translate(e);
    } catch (UncheckedIOException e) {
      throw committer.translate(Objects.requireNonNull(e.getCause()));
    }
  }

  private boolean append(NextVersion next) throws IOException {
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

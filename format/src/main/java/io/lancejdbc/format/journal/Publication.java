package io.lancejdbc.format.journal;

import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.Reservation;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.file.ParallelRequests;
import io.lancejdbc.format.proto.Journals.Decision;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.DeletionFileWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Publishes the versions of a decision, for the writer that made it or for one that finds it left
 * behind. Each step can be repeated. The caller holds the journal's lock.
 */
public final class Publication {
  private static final int MAX_ATTEMPTS = 100;

  private final Journal journal;
  private final String commit;
  private final Decision decision;

  /** What another program did to a table that cannot take its version, by position. */
  private final Map<Integer, String> missing = new ConcurrentHashMap<>();

  private volatile boolean complete = true;

  private Publication(Journal journal, String commit, Decision decision) {
    this.journal = journal;
    this.commit = commit;
    this.decision = decision;
  }

  /**
   * Publishes a decision that was just made. The commit stands even if the storage fails now.
   *
   * @throws PartialCommitException once, for tables that can no longer take it
   */
  public static void publish(
      Journal journal, String commit, Decision decision, List<NextVersion> versions)
      throws PartialCommitException {
    Publication publication = new Publication(journal, commit, decision);
    ParallelRequests.forEach(
        versions.size(),
        position ->
            publication.attempt(() -> publication.publish(position, versions.get(position))));
    publication.end();
    publication.report();
  }

  /**
   * Frees a table from a reservation that its writer has left, by finishing or calling off that
   * commit.
   *
   * @throws PartialCommitException once, if the table can no longer take the commit
   */
  public static void settle(Journal journal, Store table, Reservation reservation)
      throws IOException {
    VersionLog log = VersionLog.of(table);
    TableManifest latest = log.latest(null);
    if (latest == null || !reservation.equals(Reservation.of(latest))) {
      return;
    }
    Decision decision = journal.close(reservation.commit());
    if (decision == null) {
      release(table, reservation);
      return;
    }
    Publication publication = new Publication(journal, reservation.commit(), decision);
    boolean taken = publication.recover(reservation.position(), table, true);
    publication.recoverAll();
    if (!taken) {
      publication.report();
    }
  }

  /** Finishes the decisions that their writers have left, as far as that is possible. */
  public static void finishAll(Journal journal) throws IOException {
    for (String commit : journal.unfinished()) {
      Decision decision = journal.close(commit);
      if (decision != null) {
        new Publication(journal, commit, decision).recoverAll();
      }
    }
  }

  /** Frees a table whose commit will not be decided, or has no more to do in it. */
  public static void release(Store table, Reservation reservation) throws IOException {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      TableManifest latest = VersionLog.of(table).latest(null);
      if (latest == null || reservation.release(latest)) {
        return;
      }
    }
    throw keptLosing();
  }

  private void publish(int position, NextVersion next) throws IOException {
    Store table = next.manifest().store();
    if (VersionLog.of(table).append(next)) {
      Reservation reservation = Reservation.inFolder(table);
      if (reservation != null && reservation.commit().equals(commit)) {
        reservation.release(next.manifest());
      }
    } else {
      recover(position, table, true);
    }
  }

  private void recoverAll() {
    for (int i = 0; i < decision.getVersionsCount(); i++) {
      int position = i;
      attempt(() -> recover(position, journal.table(decision.getVersions(position)), false));
    }
    end();
  }

  /**
   * Gives a table that is still reserved its version, and returns false if it cannot take it.
   *
   * @param reported whether somebody will hear of that, so that the table may go on without it
   */
  private boolean recover(int position, Store table, boolean reported) throws IOException {
    VersionLog log = VersionLog.of(table);
    DecidedVersion version = new DecidedVersion(decision, position);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      TableManifest latest = log.latest(null);
      Reservation reservation = latest == null ? null : Reservation.of(latest);
      if (latest == null
          || reservation == null
          || !reservation.commit().equals(commit)
          || reservation.position() != position) {
        return true;
      }
      try {
        NextVersion next = version.after(latest, DeletionFileWriter::write);
        if (next == null) {
          // Its writer may have died before it synced the name.
          table.sync(List.of(latest.path()));
        } else {
          next.writeTransaction();
        }
        if (next == null || log.append(next)) {
          release(table, reservation);
          return true;
        }
      } catch (CommitConflictException e) {
        missing.put(position, String.valueOf(e.getMessage()));
        if (reported) {
          release(table, reservation);
        } else {
          complete = false;
        }
        return false;
      }
    }
    throw keptLosing();
  }

  private static IOException keptLosing() {
    return new IOException("another program kept changing the table");
  }

  private interface Step {
    void run() throws IOException;
  }

  /** Readers go by the decision until a later writer gets the step done. */
  private void attempt(Step step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      complete = false;
    }
  }

  private void end() {
    if (complete) {
      attempt(() -> journal.forget(commit));
    }
  }

  private void report() throws PartialCommitException {
    if (!missing.isEmpty()) {
      throw new PartialCommitException(decision, missing);
    }
  }
}

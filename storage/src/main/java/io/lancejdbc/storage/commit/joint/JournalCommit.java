package io.lancejdbc.storage.commit.joint;

import com.google.protobuf.ByteString;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.Reservation;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.file.ParallelRequests;
import io.lancejdbc.format.journal.Journal;
import io.lancejdbc.format.journal.Publication;
import io.lancejdbc.format.proto.Journals.Decision;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.commit.JournalLock;
import io.lancejdbc.storage.table.Conflicts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Commits tables of a directory under its journal's lock: it reserves each, prepares their next
 * versions, records the decision, and publishes them.
 */
final class JournalCommit {
  private final String id = UUID.randomUUID().toString();
  private final Store catalog;
  private final Journal journal;
  private final TableLock lock;
  private final List<Participant> tables;
  private final Committer first;
  private final List<Reservation> reservations = new ArrayList<>();

  JournalCommit(Store catalog, Journal journal, TableLock lock, List<Participant> tables) {
    this.catalog = catalog;
    this.journal = journal;
    this.lock = lock;
    this.tables = tables;
    this.first = tables.get(0).committer();
  }

  /** Commits if the checks pass, and returns the new versions. */
  List<NextVersion> run(Runnable checks) throws IOException {
    Publication.finishAll(journal);
    List<NextVersion> versions;
    Decision decision;
    try {
      tables.forEach(table -> table.call(() -> reserve(table)));
      versions = prepare(checks);
      decision = decisionOn(versions);
      first.cancellation().check();
      lock.renew();
    } catch (IOException | RuntimeException | Error e) {
      release();
      throw e;
    }
    decide(decision);
    for (int i = 0; i < tables.size(); i++) {
      tables.get(i).edit().keep(versions.get(i).manifest());
    }
    Publication.publish(journal, id, decision, versions);
    return versions;
  }

  private boolean reserve(Participant table) throws IOException {
    Store folder = table.log().table();
    Reservation own = journal.reservation(id, reservations.size(), folder);
    reservations.add(own);
    Retries retries = new Retries(first.cancellation());
    while (true) {
      lock.renew();
      TableManifest latest = table.latest();
      Reservation other = Reservation.of(latest);
      if (other != null && other.commit().equals(id)) {
        throw namedTwice(tables.get(other.position()), table);
      } else if (other != null) {
        JournalLock.after(other, folder, table.committer(), () -> true);
      } else if (own.place(latest)) {
        return true;
      } else {
        retries.pauseOrThrow(Conflicts.conflict(table.edit().table(), "kept changing it"));
      }
    }
  }

  /** A link, or a file system that ignores case, gives one folder several paths. */
  private static QueryException namedTwice(Participant one, Participant other) {
    return SqlState.NOT_SUPPORTED
        .error("Tables " + one.edit().table() + " and " + other.edit().table() + " are one dataset")
        .about(other.edit().table().toString())
        .withRemedy("change it by one name in a transaction");
  }

  /** Other programs know no reservation, so this looks for their commits once more at its end. */
  private List<NextVersion> prepare(Runnable checks) throws IOException {
    Retries retries = new Retries(first.cancellation());
    while (true) {
      List<TableManifest> latest = tables.stream().map(Participant::latest).toList();
      checks.run();
      lock.renew();
      List<NextVersion> versions = Participant.draft(tables, latest);
      ParallelRequests.forEach(tables.size(), i -> secure(tables.get(i), versions.get(i)));
      int overtaken =
          IntStream.range(0, tables.size())
              .filter(i -> !tables.get(i).latest().isSameCommit(latest.get(i)))
              .findFirst()
              .orElse(-1);
      if (overtaken < 0) {
        return versions;
      }
      retries.pauseOrThrow(
          Conflicts.conflict(tables.get(overtaken).edit().table(), "kept changing it"));
    }
  }

  private static void secure(Participant table, NextVersion next) {
    table.call(
        () -> {
          next.secureFiles();
          if (next.isSynced()) {
            Reservation.sync(table.log().table());
          }
          return true;
        });
  }

  private Decision decisionOn(List<NextVersion> versions) {
    Decision.Builder decision = Decision.newBuilder();
    for (int i = 0; i < tables.size(); i++) {
      NextVersion next = versions.get(i);
      decision
          .addVersionsBuilder()
          .setTable(tables.get(i).edit().table().toString())
          .setFolder(Objects.requireNonNull(Journal.folderOf(next.manifest().store(), catalog)))
          .setPath(next.manifest().path())
          .setManifest(ByteString.copyFrom(next.bytes()));
    }
    return decision.build();
  }

  private void decide(Decision decision) throws IOException {
    try {
      if (!journal.decide(id, decision, first.sync())) {
        throw new CommitConflictException("took the catalog's lock while this one was stalled");
      }
    } catch (UnknownOutcomeException | Error e) {
      tables.forEach(table -> table.edit().keep(null));
      throw e;
    } catch (IOException | RuntimeException e) {
      release();
      throw e;
    }
  }

  private void release() {
    for (int i = 0; i < reservations.size(); i++) {
      try {
        Publication.release(tables.get(i).log().table(), reservations.get(i));
      } catch (IOException | RuntimeException ignored) {
        // Readers pass over a reservation without a decision, and the next writer removes it.
      }
    }
  }
}

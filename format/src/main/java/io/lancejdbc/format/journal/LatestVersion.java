package io.lancejdbc.format.journal;

import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.Reservation;
import io.lancejdbc.format.proto.Journals.Decision;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.DeletionFileWriter;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest version of a table as its readers see it, which includes every commit that is decided.
 *
 * @param published false if the manifest is not yet in the table's folder
 */
public record LatestVersion(TableManifest manifest, boolean published) {
  /**
   * Reads it, and writes nothing. A decision is forgotten once it is published, so the latest
   * manifest is always read after a decision was missed.
   *
   * @param known see {@link ManifestFiles#latest}
   * @throws PartialCommitException if the table can no longer take a commit that is decided
   */
  public static LatestVersion read(Store table, @Nullable TableManifest known) throws IOException {
    Reservation reservation = Reservation.inFolder(table);
    DecidedVersion decided = decided(table, reservation);
    TableManifest latest = ManifestFiles.latest(table, known);
    for (Reservation marked = Reservation.inVersion(latest);
        marked != null && !marked.equals(reservation);
        marked = Reservation.inVersion(latest)) {
      reservation = marked;
      decided = decided(table, marked);
      if (decided == null) {
        latest = ManifestFiles.latest(table, latest);
      }
    }
    if (decided == null) {
      return new LatestVersion(latest, true);
    }
    try {
      NextVersion next = decided.after(latest, DeletionFileWriter::keepInMemory);
      return new LatestVersion(next == null ? latest : next.manifest(), next == null);
    } catch (CommitConflictException e) {
      throw new PartialCommitException(
          decided.decision(), Map.of(decided.position(), String.valueOf(e.getMessage())));
    }
  }

  private static @Nullable DecidedVersion decided(Store table, @Nullable Reservation reservation)
      throws IOException {
    if (reservation == null) {
      return null;
    }
    Decision decision = Journal.of(table, reservation).read(reservation.commit());
    return decision == null ? null : new DecidedVersion(decision, reservation.position());
  }
}

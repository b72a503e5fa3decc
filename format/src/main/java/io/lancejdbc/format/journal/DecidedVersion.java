package io.lancejdbc.format.journal;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.commit.CommitStamps;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.Rebase;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.proto.Journals.Decision;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One table's part of a decision. */
record DecidedVersion(Decision decision, int position) {
  Decision.Version entry() throws MalformedFileException {
    if (position >= decision.getVersionsCount()) {
      throw new MalformedFileException(
          "its reservation is not that of the decision which it names");
    }
    return decision.getVersions(position);
  }

  /**
   * Returns what must follow the latest version for the table to have this commit.
   *
   * @return null if it has it
   * @throws CommitConflictException if another program's commit rules it out
   */
  @Nullable NextVersion after(TableManifest latest, Rebase.Deletions deletions) throws IOException {
    byte[] bytes = entry().getManifest().toByteArray();
    TableManifest own = TableManifest.parse(latest.store(), entry().getPath(), bytes);
    if (!own.path().equals(ManifestFiles.path(own.version(), ManifestFiles.isDescending(latest)))) {
      throw new MalformedFileException("a decision has a manifest under another's name");
    }
    if (CommitStamps.of(latest) >= CommitStamps.of(own)) {
      return null;
    }
    if (latest.version() + 1 == own.version()) {
      return NextVersion.of(latest, own, bytes);
    }
    // Another program's RESTORE brings an earlier stamp back.
    TableManifest taken = VersionLog.of(latest.store()).version(latest, own.version());
    return taken != null && taken.isSameCommit(own)
        ? null
        : Rebase.of(own, latest, deletions).build(true);
  }
}

package io.lancejdbc.storage.commit.joint;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.commit.CommitStamps;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.table.VersionEdit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One table of a commit that spans several. */
record Participant(VersionEdit edit, Committer committer, VersionLog log) {
  interface Step<T> {
    T run() throws IOException;
  }

  static Participant of(VersionEdit edit, ExecutionContext context) {
    Committer committer = Committer.of(edit.table(), context);
    return new Participant(edit, committer, committer.log(edit.base().store()));
  }

  /** Returns the next version of each table, all with one stamp. */
  static List<NextVersion> draft(List<Participant> tables, List<TableManifest> latest) {
    long stamp = CommitStamps.after(latest);
    List<NextVersion> versions = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      Participant table = tables.get(i);
      TableManifest previous = latest.get(i);
      versions.add(table.call(() -> table.draft(previous, stamp)));
    }
    return versions;
  }

  private NextVersion draft(TableManifest latest, long stamp) throws IOException {
    ManifestDraft draft = ManifestDraft.after(latest);
    edit.apply(draft);
    CommitStamps.set(draft, stamp);
    NextVersion next = draft.build(committer.sync());
    next.writeTransaction();
    return next;
  }

  TableManifest latest() {
    return call(() -> Committer.latest(log, edit.base()));
  }

  /** Runs a step, whose failure names this table. */
  <T> T call(Step<T> step) {
    try {
      return step.run();
    } catch (IOException e) {
      throw committer.translate(e);
    } catch (UncheckedIOException e) {
      throw committer.translate(Objects.requireNonNull(e.getCause()));
    }
  }
}

package io.lancejdbc.storage.define;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.commit.CommitRecords;
import io.lancejdbc.format.commit.NewFiles;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.table.NewFields;
import io.lancejdbc.storage.table.Staging;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The versions that some definitions make of a table, which exist only in memory. */
final class StagedVersions implements Staging, VersionLog {
  private final LanceSnapshot table;
  private final Committer committer;
  private final List<TableManifest> versions = new ArrayList<>();

  /** The version whose files stay. */
  private TableManifest kept;

  StagedVersions(LanceSnapshot table, Committer committer) {
    if (NewFields.isLegacy(table.manifest().fileVersion())) {
      throw SqlState.NOT_SUPPORTED
          .error(
              "Table "
                  + table.location()
                  + " has Lance's first file format, and takes one change at a time")
          .withRemedy("write a statement for each");
    }
    this.table = table;
    this.committer = committer;
    this.kept = table.manifest();
    versions.add(kept);
  }

  @Override
  public boolean covers(TableLocation other) {
    return other.uri().equals(table.location().uri());
  }

  @Override
  public VersionLog log() {
    return this;
  }

  @Override
  public Store table() {
    return kept.store();
  }

  @Override
  public TableManifest latest(@Nullable TableManifest known) {
    return versions.get(versions.size() - 1);
  }

  @Override
  public @Nullable TableManifest version(TableManifest known, long number) {
    return versions.stream().filter(each -> each.version() == number).findFirst().orElse(null);
  }

  @Override
  public boolean append(NextVersion next) {
    return versions.add(next.manifest());
  }

  @Override
  public Table openLatest() {
    return table.openUnpublished(latest(null), committer.cancellation());
  }

  @Override
  public void publish() {
    if (versions.size() > 1) {
      kept = latest(null);
      committer
          .onUnchanged(table.manifest(), (draft, others) -> draft.adopt(latest(null)))
          .orElse(() -> kept = table.manifest())
          .run();
    }
  }

  @Override
  public void close() {
    Set<String> unused = new HashSet<>();
    for (TableManifest version : versions.subList(1, versions.size())) {
      unused.addAll(files(version));
      if (!version.proto().getTransactionFile().isEmpty()) {
        unused.add(CommitRecords.FOLDER + "/" + version.proto().getTransactionFile());
      }
    }
    unused.removeAll(files(table.manifest()));
    unused.removeAll(files(kept));
    NewFragments.remove(table(), List.copyOf(unused));
  }

  private static Set<String> files(TableManifest version) {
    return Set.copyOf(NewFiles.paths(version.proto().getFragmentsList()));
  }
}

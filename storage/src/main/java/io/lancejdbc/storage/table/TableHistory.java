package io.lancejdbc.storage.table;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.sdk.history.Vacuum;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.sdk.scan.Versions;
import io.lancejdbc.storage.sdk.write.CommitAttempt;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.server.ServerHistory;
import io.lancejdbc.storage.server.ServerTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lance.Dataset;
import org.lance.ManifestSummary;
import org.lance.operation.Restore;

/** Lists, names and restores the versions of one table. */
public final class TableHistory {
  private final TableSnapshot table;
  private final Cancellation cancellation;

  /** A version of the main line. */
  public record Commit(
      long version, Instant time, long rows, long fragments, long bytes, List<String> tags) {}

  public TableHistory(TableSnapshot table, Cancellation cancellation) {
    this.table = table instanceof UncommittedTable changed ? changed.base() : table;
    this.cancellation = cancellation;
  }

  /** Returns the versions up to the snapshot's, oldest first. */
  public List<Commit> commits() {
    return table instanceof ServerTable served
        ? new ServerHistory(served).commits()
        : NativeTable.of(table).call(cancellation, this::commits);
  }

  private List<Commit> commits(Dataset dataset) {
    Map<VersionId, List<String>> tags =
        new VersionNames(dataset, table.location())
            .list(VersionNames.Kind.TAG).stream()
                .collect(
                    Collectors.groupingBy(
                        VersionNames.Entry::target,
                        Collectors.mapping(VersionNames.Entry::name, Collectors.toList())));
    return new Versions(dataset, table.location())
        .all().stream()
            .map(
                version -> {
                  ManifestSummary summary = version.getManifestSummary();
                  return new Commit(
                      version.getId(),
                      Versions.committed(version),
                      summary.getTotalRows(),
                      summary.getTotalFragments(),
                      summary.getTotalFilesSize(),
                      tags.getOrDefault(new VersionId(null, version.getId()), List.of()));
                })
            .toList();
  }

  public <T> T readNames(Function<VersionNames, T> reader) {
    if (table instanceof ServerTable served) {
      return reader.apply(new ServerHistory(served).names());
    }
    return NativeTable.of(table)
        .call(cancellation, dataset -> reader.apply(new VersionNames(dataset, table.location())));
  }

  public <T> T changeNames(Function<VersionNames, T> change) {
    if (table instanceof ServerTable) {
      return readNames(change);
    }
    return Vacuum.inTurn(
        table, cancellation, dataset -> change.apply(new VersionNames(dataset, table.location())));
  }

  /** Commits an earlier version's rows, columns and indexes anew, and returns the new number. */
  public long restore(TableSnapshot earlier) {
    if (!earlier.location().uri().equals(table.location().uri())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot restore a table to a version of a branch; copy its rows with INSERT");
    }
    if (table instanceof ServerTable served) {
      return new ServerHistory(served).restore(earlier.version());
    }
    Restore restore = Restore.builder().version(earlier.version()).build();
    return TableCommit.onUnchanged(
        table, cancellation, dataset -> CommitAttempt.send(dataset, table.location(), restore));
  }
}

package io.lancejdbc.storage.sdk.history;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.DatasetNames;
import io.lancejdbc.storage.sdk.version.Versions;
import io.lancejdbc.storage.sdk.write.CommitAttempt;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionLookup;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.lance.Dataset;
import org.lance.ManifestSummary;
import org.lance.operation.Restore;

/** The versions of a table, through the SDK. */
public record DirectHistory(LanceSnapshot table, Cancellation cancellation) implements History {
  @Override
  public List<Commit> commits() {
    return table.call(cancellation, this::commits);
  }

  private List<Commit> commits(Dataset dataset) {
    List<VersionNames.Entry> tags =
        DatasetNames.of(dataset, table.location()).list(VersionNames.Kind.TAG);
    Map<VersionId, List<String>> names = VersionNames.byTarget(tags);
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
                      names.getOrDefault(new VersionId(null, version.getId()), List.of()));
                })
            .toList();
  }

  @Override
  public <T> T readNames(Function<VersionNames, T> reader) {
    return table.call(
        cancellation, dataset -> reader.apply(DatasetNames.of(dataset, table.location())));
  }

  @Override
  public <T> T changeNames(Function<VersionNames, T> change) {
    return Vacuum.exclusively(
        table, cancellation, dataset -> change.apply(DatasetNames.of(dataset, table.location())));
  }

  @Override
  public long restore(TableSnapshot earlier) {
    VersionLookup.checkRestorable(table.location(), earlier);
    Restore restore = Restore.builder().version(earlier.version()).build();
    return TableCommit.onUnchanged(
        table, cancellation, dataset -> CommitAttempt.send(dataset, table.location(), restore));
  }

  @Override
  public Optimized optimize(Consumer<List<Integer>> rewrite, ExecutionContext context) {
    return Optimization.run(table, rewrite, context);
  }

  @Override
  public Vacuumed vacuum(Duration retain) {
    return Vacuum.run(table, retain, cancellation);
  }
}

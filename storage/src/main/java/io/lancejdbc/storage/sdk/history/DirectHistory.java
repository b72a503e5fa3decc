package io.lancejdbc.storage.sdk.history;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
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
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.operation.Restore;

/** The versions of a table in its storage. The SDK changes them. */
public record DirectHistory(LanceSnapshot table, Cancellation cancellation) implements History {
  @Override
  public List<Commit> commits() {
    return read(this::listCommits);
  }

  private List<Commit> listCommits() {
    Map<VersionId, List<String>> tags =
        VersionNames.byTarget(names(null).list(VersionNames.Kind.TAG));
    return Versions.upTo(table.location(), table.manifest(), table.version()).stream()
        .map(
            version ->
                new Commit(
                    version.number(),
                    version.shownTime(),
                    version.rows(),
                    version.totals().fragments(),
                    version.totals().bytes(),
                    tags.getOrDefault(new VersionId(null, version.number()), List.of())))
        .toList();
  }

  @Override
  public <T> T readNames(Function<VersionNames, T> reader) {
    return read(() -> reader.apply(names(null)));
  }

  @Override
  public <T> T changeNames(Function<VersionNames, T> change) {
    return Vacuum.exclusively(table, cancellation, dataset -> change.apply(names(dataset)));
  }

  private VersionNames names(@Nullable Dataset dataset) {
    return new DatasetNames(table.location(), table.manifest(), dataset).names();
  }

  /** A history may have thousands of files, for which a cancelled caller does not wait. */
  private <T> T read(Callable<T> work) {
    return NativeCalls.call(table.location(), cancellation, work, unwanted -> {});
  }

  @Override
  public long restore(TableSnapshot earlier) {
    VersionLookup.checkRestorable(table.location(), earlier);
    if (earlier instanceof LanceSnapshot stored) {
      stored.checkSdkWrites();
    }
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

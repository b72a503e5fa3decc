package io.lancejdbc.storage.history;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.history.Cleanup;
import io.lancejdbc.format.history.LockedFiles;
import io.lancejdbc.format.history.ReferenceWriter;
import io.lancejdbc.format.history.Retention;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.StoredNames;
import io.lancejdbc.storage.sdk.version.Versions;
import io.lancejdbc.storage.table.Clones;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.NameEdits;
import io.lancejdbc.storage.table.NameStore;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionLookup;
import io.lancejdbc.storage.table.VersionNames;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The versions of a table in its storage. */
public record DirectHistory(LanceSnapshot table, Cancellation cancellation) implements History {
  private interface LockedWork<T> {
    T apply(TableManifest latest, LockedFiles files) throws IOException;
  }

  @Override
  public List<Commit> commits() {
    return read(this::listCommits);
  }

  private List<Commit> listCommits() {
    Map<VersionId, List<String>> tags = VersionNames.byTarget(names().list(VersionNames.Kind.TAG));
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
    return read(() -> reader.apply(names()));
  }

  private VersionNames names() {
    return new StoredNames(table.location(), table.manifest()).names();
  }

  /** A history may have thousands of files, for which a cancelled caller does not wait. */
  private <T> T read(Callable<T> work) {
    return NativeCalls.call(table.location(), cancellation, work, unwanted -> {});
  }

  @Override
  public void changeNames(Consumer<NameEdits> change, ExecutionContext context) {
    if (table.manifest().proto().hasBranch()) {
      throw SqlState.NOT_SUPPORTED
          .error("A branch has no tags or branches of its own")
          .withRemedy("name its table, and the branch with AS OF VERSION");
    }
    Rehearsal rehearsal = new Rehearsal();
    change.accept(new NameEdits(readNames(names -> names), rehearsal, table.location()));
    if (!rehearsal.writes) {
      return;
    }
    Committer committer = Committer.of(table.location(), context);
    locked(
        committer,
        (latest, files) -> {
          new LaterCommits(table.manifest(), latest, committer.log(latest.store()))
              .checkSameTable();
          StoredNames stored = new StoredNames(table.location(), latest);
          ReferenceWriter writer = new ReferenceWriter(latest.store(), files, committer.sync());
          change.accept(
              new NameEdits(
                  stored.names(), new LockedNames(stored, writer, committer), table.location()));
          return latest;
        });
  }

  @Override
  public long restore(TableSnapshot earlier, ExecutionContext context) {
    VersionLookup.checkRestorable(table.location(), earlier);
    TableManifest wanted = ((LanceSnapshot) earlier).manifest();
    Committer committer = Committer.of(table.location(), context);
    return locked(
        committer,
        (latest, files) -> {
          // No version goes while the lock is held, and no table takes this one's place.
          TableManifest stored = committer.log(latest.store()).version(latest, wanted.version());
          if (stored == null || !stored.isSameCommit(wanted)) {
            throw new CommitConflictException("removed its version " + wanted.version());
          }
          Committer.Edit restore =
              (draft, others) -> {
                files.lock().renew();
                table.checkConstraints(others.latest(), true);
                draft.restore(stored);
                Constraints restored = earlier.constraints().restoredOver(table.constraints());
                if (!restored.equals(earlier.constraints())) {
                  draft.metadata().setSchemaMetadata(Constraints.METADATA_KEY, restored.text());
                }
              };
          return Objects.requireNonNull(committer.after(latest, restore).run()).version();
        });
  }

  @Override
  public Optimized optimize(ExecutionContext context) {
    return Optimization.run(table, context);
  }

  @Override
  public Cleanup.Removed vacuum(Duration retain, ExecutionContext context) {
    Committer committer = Committer.of(table.location(), context);
    Supplier<List<TableManifest>> clones =
        () -> Lists.transform(committer.clones().of(table.location()), Clones.Clone::latest);
    return locked(
        committer,
        (latest, files) ->
            new Cleanup(latest, files).run(new Retention(retain, 1), clones, committer.sync()));
  }

  /** Works on the latest version while no process removes, names or restores any. */
  private <T> T locked(Committer committer, LockedWork<T> work) {
    TableManifest known = table.manifest();
    committer.checkWritable(known);
    committer.settle();
    try (TableLock lock = committer.lock(References.root(known))) {
      TableManifest latest = committer.log(known.store()).latest(known);
      if (latest == null) {
        throw new CommitConflictException("dropped it");
      }
      return work.apply(latest, new LockedFiles(lock, cancellation));
    } catch (IOException e) {
      throw committer.translate(e);
    }
  }

  /** Spares the lock for a change that is refused, or has nothing to do. */
  private static final class Rehearsal implements NameStore {
    private boolean writes;

    @Override
    public void tag(String name, VersionId target, boolean exists) {
      writes = true;
    }

    @Override
    public void branch(String name, VersionId start, boolean exists) {
      writes = true;
    }

    @Override
    public void drop(VersionNames.Entry entry) {
      writes = true;
    }
  }
}

package io.lancejdbc.storage.directory;

import com.google.common.collect.Comparators;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.history.Retention;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.FieldEntries;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.commit.AutoCleanup;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.NewFields;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.storage.table.TableOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Commits to a directory's {@code __manifest}. Each version has all its rows in one new file, as in
 * newer Lance, and directly follows the version on which its edit was checked.
 */
final class ManifestWriter {
  /** A reader or a writer of another program may be this far behind. */
  private static final Retention RETENTION = new Retention(Duration.ZERO, 32);

  private static final int VERSIONS_PER_CLEANUP = 16;

  private final Store folder;
  private final Committer committer;
  private final ExecutionContext context;

  ManifestWriter(DirectoryBackend directory, ExecutionContext statement) {
    folder = directory.files.folder(DirectoryLayout.MANIFEST);
    // An edit may complete or undo a step that has been taken, so a cancel must not stop it.
    context = new ExecutionContext(statement.settings(), List.of(), new Cancellation(), Map.of());
    TableLocation table = directory.manifestLocation();
    committer = new Committer(table, context.cancellation(), Committer.of(table, context).sync());
  }

  /** Fails with {@code 0A000} if no edit could be committed. */
  void checkWritable(NamespaceManifest manifest) {
    try {
      if (manifest.source != null) {
        ManifestRows.checkWritable(manifest.source);
      }
    } catch (IOException e) {
      throw committer.translate(e);
    }
  }

  /** Commits an edit, which runs again whenever another process was quicker. */
  void edit(Consumer<ManifestRows> edit) {
    Retries retries = new Retries(context.cancellation());
    while (!TableLocks.alone(committer.table(), context.cancellation(), () -> attempt(edit))) {
      retries.pauseOrThrow(Conflicts.conflict(committer.table(), "kept changing it"));
    }
  }

  private boolean attempt(Consumer<ManifestRows> edit) {
    ManifestRows rows = read();
    edit.accept(rows);
    try {
      if (rows.isChanged()) {
        commit(rows);
      }
      return true;
    } catch (QueryException e) {
      if (e.state() != SqlState.CONFLICT && e.state() != SqlState.TABLE_EXISTS) {
        throw e;
      }
      return false;
    }
  }

  private ManifestRows read() {
    try {
      return NamespaceManifest.readLatest(folder, null, ManifestRows::new);
    } catch (IOException | UncheckedIOException e) {
      throw LanceFailures.ofWrite(committer.table(), e, null);
    }
  }

  private void commit(ManifestRows rows) {
    TableManifest base = rows.source;
    // An older file version would need the native library, and no file of it stays.
    String version =
        base == null
            ? NewFields.STABLE_VERSION
            : Comparators.max(base.fileVersion(), NewFields.STABLE_VERSION);
    FragmentTarget target =
        new FragmentTarget(
            committer.table(), folder, rows.columns, version, TableOptions.DEFAULT_ROWS_PER_FILE);
    NewFragments written =
        FragmentWriter.write(target, Streams.of(List.of(rows.toBatch())), context);
    List<FragmentEntry> fragments = written.fragments();
    Commit commit =
        base == null
            ? committer.creating(
                false,
                draft ->
                    draft.overwrite(FieldEntries.of(rows.columns), Map.of(), version, fragments))
            : committer.onUnchanged(base, (draft, others) -> replace(draft, version, fragments));
    TableManifest published = Objects.requireNonNull(commit.orElse(written::discard).run());
    AutoCleanup.run(committer, published, RETENTION, VERSIONS_PER_CLEANUP);
  }

  /** Lance's writers repeat their change after an update, but fail after an overwrite. */
  private static void replace(ManifestDraft draft, String version, List<FragmentEntry> fragments)
      throws IOException {
    TableManifest base = draft.previous();
    if (base.fileVersion().equals(version)) {
      draft.rows().remove(base.fragments().stream().map(Fragment::id).toList());
      draft.rows().insert(fragments);
      draft.rows().claimKeys(null);
    } else {
      draft.overwrite(base.proto().getFieldsList(), base.schemaMetadata(), version, fragments);
    }
  }
}

package io.lancejdbc.storage.history;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.FoldPause;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.history.CompactionPlan;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.define.LongWork;
import io.lancejdbc.storage.sdk.index.IndexUpdates;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.VersionTotals;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.table.History.Optimized;
import io.lancejdbc.storage.table.Warnings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * Compacts a table and brings its indexes up to date, in one version. The new fragments must
 * precede those that others append meanwhile, so a version before it may set their ids aside.
 */
final class Optimization {
  /** Less work than this is tried without reserved ids, since it is cheap to repeat. */
  private static final long MAX_UNRESERVED_BYTES = 32L << 20;

  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final Committer committer;
  private final int rowsPerFile;
  private CompactionPlan plan = new CompactionPlan(List.of());
  private long firstId;
  private boolean idsWereTaken;

  private Optimization(LanceSnapshot table, ExecutionContext context) {
    this.table = table;
    this.context = context;
    committer = Committer.of(table.location(), context);
    rowsPerFile = FragmentTarget.appending(table.location(), table.manifest()).rowsPerFile();
  }

  static Optimized run(LanceSnapshot table, ExecutionContext context) {
    Optimization work = new Optimization(table, context);
    work.committer.checkWritable(table.manifest());
    return LongWork.run(work.committer, table, work::run);
  }

  private Optimized run() throws IOException {
    TableManifest read = table.manifest();
    CompactionPlan wanted = CompactionPlan.of(read, rowsPerFile, 0);
    boolean copiable = wanted.isEmpty() || canCopyRows();
    IndexUpdates indexes = new IndexUpdates(table, copiable ? wanted : plan, context);
    long firstMovable = copiable ? indexes.firstMovable() : Long.MAX_VALUE;
    plan = CompactionPlan.of(read, rowsPerFile, firstMovable);
    if (plan.isEmpty() && indexes.isEmpty()) {
      indexes.warnings().forEach(Warnings.of(context));
      return new Optimized(read.version(), 0, 0, 0);
    }
    try (FoldPause unused = FoldPause.of(read.store())) {
      return runWithIds(indexes, firstMovable);
    }
  }

  private Optimized runWithIds(IndexUpdates indexes, long firstMovable) throws IOException {
    TableManifest read = table.manifest();
    if (plan.isEmpty() || VersionTotals.of(read).bytes() < MAX_UNRESERVED_BYTES) {
      firstId = nextId(read);
      try {
        return run(read, indexes);
      } catch (QueryException e) {
        if (!idsWereTaken) {
          throw e;
        }
      }
    }
    return run(reserve(firstMovable), indexes);
  }

  private Optimized run(TableManifest base, IndexUpdates indexes) throws IOException {
    boolean reserved = nextId(base) > firstId;
    Rewrites rewrites = new Rewrites(table, base, firstId, context);
    Committer.Edit edit =
        (draft, others) -> {
          idsWereTaken = !reserved && !plan.isEmpty() && nextId(others.latest()) != firstId;
          if (idsWereTaken) {
            throw new CommitConflictException("added rows");
          }
          rewrites.commitTo(draft);
          indexes.commitTo(draft, rewrites.moved());
        };
    TableManifest published;
    try (Commit commit =
        committer.onLatest(base, edit).orElse(rewrites::discard).orElse(indexes::discard)) {
      rewrites.write(plan, plan.maxNewFragments(rowsPerFile));
      indexes.build(rewrites.preview());
      published = commit.run();
    }
    rewrites.discardUnused(published);
    indexes.warnings().forEach(Warnings.of(context));
    return new Optimized(
        (published == null ? base : published).version(),
        rewrites.fragmentsRemoved(),
        rewrites.fragmentsAdded(),
        indexes.finish());
  }

  private static long nextId(TableManifest version) throws IOException {
    return ManifestDraft.after(version).reserveFragments(0);
  }

  /** SQL shows some values only as text, which cannot be stored. */
  private boolean canCopyRows() {
    for (TableColumn column : table.columns()) {
      if (column.type().contains(TypeKind.OTHER)) {
        Warnings.of(context)
            .accept(
                "Table "
                    + table.location()
                    + " was not compacted, since SQL lacks the type of column "
                    + SqlText.name(column.name()));
        return false;
      }
    }
    return true;
  }

  /** Plans within the commit, so that no fragment lies between the planned and the new ones. */
  private TableManifest reserve(long firstMovable) {
    TableManifest reserved =
        committer
            .onLatest(
                table.manifest(),
                (draft, others) -> {
                  plan = CompactionPlan.of(draft.previous(), rowsPerFile, firstMovable);
                  if (plan.isEmpty()) {
                    throw new CommitConflictException("compacted it");
                  }
                  firstId = draft.reserveFragments(plan.maxNewFragments(rowsPerFile));
                })
            .run();
    return Objects.requireNonNull(reserved);
  }
}

package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.FoldPause;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.define.LongWork;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.Warnings;
import java.io.IOException;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Updates indexes in a version that moves no row. */
public final class IndexRefresh {
  private IndexRefresh() {}

  /** Builds some indexes anew, as {@code REINDEX} does. */
  static void rebuild(LanceSnapshot table, List<IndexState> indexes, ExecutionContext context) {
    Committer committer = Committer.of(table.location(), context);
    committer.checkWritable(table.manifest());
    NativeRuntime.checkLibrary("build an index of table " + table.location());
    LongWork.run(
        committer,
        table,
        () -> {
          try (FoldPause unused = FoldPause.of(table.manifest().store())) {
            IndexUpdates updates = new IndexUpdates(table, context);
            for (IndexState index : indexes) {
              String obstacle = updates.add(index, table, true);
              if (obstacle != null) {
                String left = "Index " + SqlText.name(index.name()) + " is not built. " + obstacle;
                if (indexes.size() == 1 && index.policy().update() == IndexPolicy.Update.NEVER) {
                  throw SqlState.NOT_SUPPORTED.error(left);
                }
                Warnings.of(context).accept(left);
              }
            }
            return commit(committer, table.manifest(), updates, () -> false);
          }
        });
  }

  /**
   * Brings an index up to date, and returns false if that cannot be done. It gives way to a
   * statement that works on the table's fragments or indexes, as a conflict.
   *
   * @param rows the table's version, perhaps without some fragments that no index covers
   */
  public static boolean catchUp(
      LanceSnapshot table, TableManifest rows, String name, ExecutionContext context) {
    IndexState index =
        table.indexAccess().indexes().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElse(null);
    if (index == null) {
      return false;
    }
    Committer committer = Committer.of(table.location(), context);
    return LongWork.run(
        committer,
        table,
        () -> {
          IndexUpdates updates = new IndexUpdates(table, context);
          try (LanceSnapshot shown = table.openUnpublished(rows, context.cancellation())) {
            String obstacle = updates.add(index, shown, false);
            if (obstacle != null) {
              Warnings.of(context).accept(obstacle);
            }
          }
          return commit(committer, rows, updates, () -> FoldPause.holds(rows.store()));
        });
  }

  private static boolean commit(
      Committer committer, TableManifest rows, IndexUpdates updates, LongWork.Work<Boolean> yields)
      throws IOException {
    Committer.Edit edit =
        (draft, others) -> {
          if (yields.call()) {
            throw new CommitConflictException("is working on its indexes");
          }
          DirectIndexes.checkMostlyInPlace(rows, others.latest());
          updates.commitTo(draft, new RoaringBitmap());
        };
    try (Commit commit = committer.onLatest(updates.base(), edit).orElse(updates::discard)) {
      if (!updates.build(rows)) {
        return false;
      }
      commit.publish();
    }
    updates.finish();
    return true;
  }
}

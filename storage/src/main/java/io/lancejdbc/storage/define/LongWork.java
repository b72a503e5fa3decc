package io.lancejdbc.storage.define;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import java.io.IOException;

/** Runs work on a table's files that comes before a commit, and so may lose its table. */
public final class LongWork {
  private LongWork() {}

  /** Work that fails as the format's classes do. */
  public interface Work<T> {
    T call() throws IOException;
  }

  /**
   * Does work. A failure that came of the table being dropped, replaced or vacuumed is a conflict.
   */
  public static <T> T run(Committer committer, LanceSnapshot table, Work<T> work) {
    QueryException failure;
    try {
      return work.call();
    } catch (IOException e) {
      failure = committer.translate(e);
    } catch (QueryException e) {
      failure = e;
    }
    if (failure.state() == SqlState.IO_ERROR || failure.state() == SqlState.DAMAGED_DATA) {
      TableManifest base = table.manifest();
      Committer.Edit check =
          (draft, others) -> {
            if (committer.log(base.store()).version(others.latest(), base.version()) == null) {
              throw new CommitConflictException("removed the version that was being read");
            }
          };
      committer.onLatest(base, check).run();
    }
    throw failure;
  }
}

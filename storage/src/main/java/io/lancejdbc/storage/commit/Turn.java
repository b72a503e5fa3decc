package io.lancejdbc.storage.commit;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.sdk.write.NewFragments;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Lets a commit through that takes longer than the gaps between another process's commits. It asks
 * by an empty file, for which the others look now and then. No commit is wrong without this, so a
 * failure is ignored, and nobody waits long.
 */
final class Turn implements AutoCloseable {
  private static final String FILE = ".turn";
  private static final int VERSIONS_PER_LOOK = 16;
  private static final Duration MAX_WAIT = Duration.ofSeconds(3);
  private static final long POLL_MILLIS = 20;

  /** The tables for which this process asks. Its own writers take turns by a lock. */
  private static final Multiset<String> ASKING = ConcurrentHashMultiset.create();

  private final Store table;
  private boolean asked;

  Turn(Store table) {
    this.table = table;
  }

  /** Asks, or asks again. */
  void ask() {
    if (!asked) {
      ASKING.add(table.uri());
      asked = true;
    }
    try {
      table.put(FILE, new byte[0], false);
    } catch (IOException ignored) {
      // The commit may get through anyway.
    }
  }

  /** Pauses a writer after its commit, while another process asks. */
  static void giveWay(TableManifest published, Cancellation cancellation) {
    Store table = published.store();
    if (published.version() % VERSIONS_PER_LOOK != 0 || ASKING.contains(table.uri())) {
      return;
    }
    long start = System.nanoTime();
    try {
      while (!cancellation.isCancelled() && table.find(FILE) != null) {
        if (System.nanoTime() - start > MAX_WAIT.toNanos()) {
          table.delete(FILE);
          return;
        }
        Thread.sleep(POLL_MILLIS);
      }
    } catch (IOException | QueryException ignored) {
      // The commit has happened, and must be reported so.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    if (asked) {
      ASKING.remove(table.uri());
      NewFragments.remove(table, List.of(FILE));
      NewFragments.discardEmptyFolders(table);
    }
  }
}

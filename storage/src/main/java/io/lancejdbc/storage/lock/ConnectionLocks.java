package io.lancejdbc.storage.lock;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.function.lock.AdvisoryLocks;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.catalog.Catalog;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.objects.ObjectTable;
import io.lancejdbc.storage.table.Conflicts;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The advisory locks that one connection holds. Any thread may call. */
public final class ConnectionLocks {
  private static final long LOCAL_PAUSE_MILLIS = 20;
  private static final long REMOTE_PAUSE_MILLIS = 250;

  private final Catalog catalog;
  private final TableOpener opener;
  private final Map<String, HeldLock> held = new HashMap<>();
  private final Multiset<String> takings = HashMultiset.create();

  public ConnectionLocks(Catalog catalog, TableOpener opener) {
    this.catalog = catalog;
    this.opener = opener;
  }

  /**
   * Returns the locks for one statement.
   *
   * @param maxWait for one lock; zero means no limit
   * @param checkWritable fails if the statement may not write
   */
  public AdvisoryLocks forStatement(
      Cancellation cancellation, Duration maxWait, Runnable checkWritable) {
    return new AdvisoryLocks() {
      @Override
      public boolean lock(String key, boolean wait) {
        checkWritable.run();
        long start = System.nanoTime();
        while (!tryLock(key)) {
          if (!wait) {
            return false;
          }
          if (!maxWait.isZero() && System.nanoTime() - start > maxWait.toNanos()) {
            throw SqlState.LOCK_NOT_AVAILABLE.error(
                "Another connection holds advisory lock " + key);
          }
          pause();
          cancellation.check();
        }
        return true;
      }

      @Override
      public boolean unlock(String key) {
        return unlockOnce(key);
      }

      @Override
      public void unlockAll() {
        freeAll();
      }
    };
  }

  public synchronized void freeAll() {
    held.values().forEach(HeldLock::free);
    held.clear();
    takings.clear();
  }

  private synchronized boolean tryLock(String key) {
    HeldLock own = held.get(key);
    if (own == null) {
      CatalogLock lock = newLock(key);
      if (!lock.tryLock()) {
        return false;
      }
      held.put(key, new HeldLock(lock));
    } else if (!own.stands()) {
      throw SqlState.LOCK_NOT_AVAILABLE.error(
          "Advisory lock " + key + " lapsed while this process was stalled or cut off");
    }
    takings.add(key);
    return true;
  }

  private synchronized boolean unlockOnce(String key) {
    HeldLock own = held.get(key);
    if (own == null) {
      return false;
    }
    try {
      return own.stands();
    } finally {
      if (takings.remove(key, 1) == 1) {
        held.remove(key);
        own.free();
      }
    }
  }

  private CatalogLock newLock(String key) {
    Store directory = catalog.commits().directory();
    if (directory != null) {
      return new FolderLock(directory, key);
    }
    if (!catalog.isChangeable()) {
      throw SqlState.NOT_SUPPORTED
          .error("A single dataset has no advisory locks")
          .withRemedy("connect to its directory");
    }
    return new LeasedLock(new ObjectTable(catalog, opener, SchemaPath.ROOT), key);
  }

  private void pause() {
    Store directory = catalog.commits().directory();
    boolean local = directory != null && !directory.isRemote();
    try {
      Thread.sleep(local ? LOCAL_PAUSE_MILLIS : REMOTE_PAUSE_MILLIS);
    } catch (InterruptedException e) {
      throw Conflicts.interrupted(e);
    }
  }
}

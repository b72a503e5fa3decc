package io.lancejdbc.storage.lock;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.journal.Journal;
import io.lancejdbc.format.store.Store;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A lock that is a file in a directory catalog. A local one ends with its process. */
final class FolderLock implements CatalogLock {
  /** Contenders that come at the same moment all step back, so one refusal says little. */
  private static final int MAX_ATTEMPTS = 4;

  private static final long MAX_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final Store directory;
  private final String key;
  private @Nullable TableLock held;

  FolderLock(Store directory, String key) {
    this.directory = directory;
    this.key = key;
  }

  @Override
  public boolean tryLock() {
    try {
      Journal journal = Journal.in(directory);
      held = journal.tryAdvisoryLock(key);
      for (int attempt = 1; held == null && attempt < MAX_ATTEMPTS; attempt++) {
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_PAUSE_NANOS));
        held = journal.tryAdvisoryLock(key);
      }
      return held != null;
    } catch (IOException e) {
      throw SqlState.IO_ERROR.error("Cannot take advisory lock " + key + ": " + e, e);
    }
  }

  @Override
  public boolean renew() {
    try {
      Objects.requireNonNull(held).renew();
      return true;
    } catch (CommitConflictException e) {
      return false;
    } catch (IOException e) {
      throw SqlState.IO_ERROR.error("Cannot renew advisory lock " + key + ": " + e, e);
    }
  }

  @Override
  public void unlock() {
    Objects.requireNonNull(held).close();
  }
}

package io.lancejdbc.storage.upkeep;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.CommitWatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One connection's part in the upkeep of indexes. Its commits start jobs in the background, which
 * may outlive it, but not the last connection to its catalog.
 */
public final class IndexUpkeep implements CommitWatcher {
  /** All running jobs. This list is the lock for all state here. */
  private static final List<Running> JOBS = new ArrayList<>();

  private static final Multiset<String> CONNECTIONS = HashMultiset.create();

  private final String catalog;
  private final Predicate<TableLocation> temporary;
  private boolean closed;

  /** What the connection's jobs need until they end, if it has closed before them. */
  private @Nullable Runnable release;

  private record Running(IndexUpkeep owner, String table, UpkeepJob job) {}

  /**
   * Registers a connection, which must {@link #close} this once.
   *
   * @param catalog is equal for the connections to one catalog
   * @param temporary tells the tables that a transaction may copy, which must then be at rest
   */
  public IndexUpkeep(String catalog, Predicate<TableLocation> temporary) {
    this.catalog = catalog;
    this.temporary = temporary;
    synchronized (JOBS) {
      CONNECTIONS.add(catalog);
    }
  }

  @Override
  public void committed(TableLocation location, TableManifest published, ExecutionContext context) {
    if (temporary.test(location)) {
      return;
    }
    Backlog backlog = Backlog.of(published);
    String table = location.uri();
    synchronized (JOBS) {
      for (Running running : JOBS) {
        if (running.table().equals(table)
            && running.owner().catalog.equals(catalog)
            && running.job().committed(backlog)) {
          return;
        }
      }
      if (!backlog.isEmpty() && !closed) {
        Running running = new Running(this, table, new UpkeepJob(location, context, backlog));
        running.job().start(() -> ended(running));
        JOBS.add(running);
      }
    }
  }

  @Override
  public boolean isBusy() {
    synchronized (JOBS) {
      return JOBS.stream().anyMatch(running -> running.owner().catalog.equals(catalog));
    }
  }

  private void ended(Running running) {
    Runnable due;
    synchronized (JOBS) {
      JOBS.remove(running);
      due = hasJobs() ? null : release;
    }
    if (due != null) {
      due.run();
    }
  }

  private boolean hasJobs() {
    return JOBS.stream().anyMatch(running -> running.owner().equals(this));
  }

  /**
   * Ends the connection's part. The catalog's last connection waits for the updates that press, so
   * that a short-lived process builds its indexes too.
   *
   * @param closeCatalog runs now, or once the connection's jobs have ended
   */
  public void close(Runnable closeCatalog) {
    List<UpkeepJob> awaited = new ArrayList<>();
    boolean later;
    synchronized (JOBS) {
      closed = true;
      later = hasJobs();
      release = later ? closeCatalog : null;
      if (CONNECTIONS.remove(catalog, 1) == 1) {
        JOBS.stream()
            .filter(running -> running.owner().catalog.equals(catalog))
            .forEach(running -> awaited.add(running.job()));
      }
    }
    awaited.forEach(UpkeepJob::hurry);
    awaited.forEach(UpkeepJob::await);
    if (!later) {
      closeCatalog.run();
    }
  }
}

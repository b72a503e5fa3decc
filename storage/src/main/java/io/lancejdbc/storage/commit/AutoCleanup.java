package io.lancejdbc.storage.commit;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.primitives.Longs;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.history.Cleanup;
import io.lancejdbc.format.history.LockedFiles;
import io.lancejdbc.format.history.Retention;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.table.Clones;
import io.lancejdbc.storage.table.Periods;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** Removes old versions after a commit, as Lance's {@code lance.auto_cleanup} settings ask. */
public final class AutoCleanup {
  private static final String PREFIX = "lance.auto_cleanup.";

  /** In a larger catalog, clean-ups are spaced so that each commit pays for opening so many. */
  private static final int MAX_TABLES_PER_COMMIT = 8;

  private static final int SMALL_CATALOG = 64;

  /** The versions after which a table is not cleaned up, by its URI. */
  private static final Cache<String, Range<Long>> PAUSES =
      CacheBuilder.newBuilder().maximumSize(1_024).build();

  private AutoCleanup() {}

  /** Follows a version's own settings. One that cannot be understood removes nothing. */
  static void after(Committer committer, TableManifest published) {
    if (published.proto().getConfigCount() == 0) {
      return;
    }
    Map<String, String> config = published.config();
    Long interval = Longs.tryParse(config.getOrDefault(PREFIX + "interval", ""));
    String age = config.get(PREFIX + "older_than");
    String count = config.get(PREFIX + "retain_versions");
    if (interval == null || interval < 0 || (age == null && count == null)) {
      return;
    }
    Duration period = age == null ? Duration.ZERO : Periods.parse(age);
    Long versions = Longs.tryParse(Objects.requireNonNullElse(count, "1"));
    if (period != null && versions != null && versions >= 0) {
      run(committer, published, new Retention(period, versions), interval);
    }
  }

  /**
   * Cleans up if that is due. It waits for no lock, and never fails.
   *
   * @param interval it looks only after a version whose number is a multiple of this
   */
  public static void run(
      Committer committer, TableManifest published, Retention retention, long interval) {
    if (interval > 0 && published.version() % interval != 0) {
      return;
    }
    Range<Long> pause = PAUSES.getIfPresent(published.store().uri());
    if (pause != null && pause.contains(published.version())) {
      return;
    }
    try {
      VersionLog log = committer.log(published.store());
      if (retention.isDue(log, published)) {
        clean(committer, log, published, retention);
      }
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(AutoCleanup.class)
          .warn("Table {} keeps its old versions for now: {}", committer.table(), e.toString());
    }
  }

  private static void clean(
      Committer committer, VersionLog log, TableManifest published, Retention retention)
      throws IOException {
    try (TableLock lock = TableLock.tryLock(References.root(published))) {
      TableManifest latest = lock == null ? null : log.latest(published);
      if (lock == null || latest == null || !latest.config().equals(published.config())) {
        return;
      }
      // The folder may hold another table by now.
      new LaterCommits(published, latest, log).checkSameTable();
      new Cleanup(latest, new LockedFiles(lock, committer.cancellation()))
          .run(retention, () -> clones(committer, latest), committer.sync());
    } catch (CommitConflictException e) {
      // A later commit tries again.
    }
  }

  private static List<TableManifest> clones(Committer committer, TableManifest latest) {
    Clones.Found found = committer.clones().find(committer.table());
    if (found.searched() > SMALL_CATALOG) {
      long last = latest.version() + found.searched() / MAX_TABLES_PER_COMMIT;
      PAUSES.put(latest.store().uri(), Range.closed(latest.version(), last));
    }
    return Lists.transform(found.clones(), Clones.Clone::latest);
  }
}

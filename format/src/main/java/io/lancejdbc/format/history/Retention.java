package io.lancejdbc.format.history;

import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/**
 * Which versions a clean-up keeps, besides those that are named or open.
 *
 * @param period it keeps each that was the latest at some moment of this time
 * @param minVersions and at least so many of the last ones
 */
public record Retention(Duration period, long minVersions) {
  /** A clean-up reads every version, so it waits until it can remove one for so many kept. */
  private static final int MAX_KEPT_PER_REMOVED = 8;

  /** Tells whether the versions before one may go. */
  boolean endsBefore(TableManifest version, TableManifest latest) {
    return latest.version() - version.version() >= Math.max(minVersions, 1) - 1
        && (period.isZero()
            || Duration.between(version.committed(), Instant.now()).compareTo(period) >= 0);
  }

  /** Tells from a few manifests whether a clean-up would remove enough to pay for itself. */
  public boolean isDue(VersionLog log, TableManifest latest) throws IOException {
    long kept = Math.max(keptAbout(log, latest), latest.version() - oldestOpen(log, latest));
    long probed = latest.version() - kept - 1 - kept / MAX_KEPT_PER_REMOVED;
    return probed > 0 && log.version(latest, probed) != null;
  }

  /** Returns how many versions before the latest stay, or slightly more. */
  private long keptAbout(VersionLog log, TableManifest latest) throws IOException {
    long within = -1;
    long beyond = 0;
    while (!isBeyond(beyond, log, latest)) {
      within = beyond;
      beyond = beyond * 4 + 1;
    }
    while (beyond - within > 1 + within / MAX_KEPT_PER_REMOVED) {
      long middle = (within + beyond) >>> 1;
      if (isBeyond(middle, log, latest)) {
        beyond = middle;
      } else {
        within = middle;
      }
    }
    return beyond;
  }

  private boolean isBeyond(long distance, VersionLog log, TableManifest latest) throws IOException {
    if (distance >= latest.version()) {
      return true;
    }
    TableManifest version =
        distance == 0 ? latest : log.version(latest, latest.version() - distance);
    return version == null || endsBefore(version, latest);
  }

  private static long oldestOpen(VersionLog log, TableManifest latest) throws IOException {
    for (long number : OpenVersions.numbers()) {
      TableManifest version = number < latest.version() ? log.version(latest, number) : null;
      if (version != null && OpenVersions.isOpen(version)) {
        return number;
      }
    }
    return latest.version();
  }
}

package io.lancejdbc.storage.sdk.version;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import io.lancejdbc.format.table.TableManifest;
import java.time.Instant;

/**
 * Remembers the versions that were committed before their own time, by this machine's clock. A
 * {@link Moment} must not take them for later commits.
 */
public final class ClockSkew {
  private static final Cache<String, Instant> AHEAD =
      CacheBuilder.newBuilder().maximumSize(1_024).build();

  private ClockSkew() {}

  /** Takes a version that exists now. */
  public static void note(TableManifest version) {
    if (version.committed().isAfter(Instant.now())) {
      AHEAD.put(version.store().uri(), version.committed());
    }
  }

  /** Returns the last commit time of a table that may lie before an instant. */
  static Instant bound(TableManifest table, Instant instant) {
    Instant ahead = AHEAD.getIfPresent(table.store().uri());
    return ahead == null ? instant : Comparators.max(ahead, instant);
  }
}

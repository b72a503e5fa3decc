package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import org.jspecify.annotations.Nullable;
import org.lance.Session;

/** Lance's caches, which successive versions of one table share. They are made at the first use. */
public final class TableCaches {
  private static final long INDEX_CACHE_BYTES = 2L << 30;
  private static final long METADATA_CACHE_BYTES = 256L << 20;
  private static final long VERSIONS_PER_RENEWAL = 64;
  private static final long CHEAP_BYTES = 16L << 20;

  private @Nullable Session session;

  private TableCaches() {}

  static RefCounted<TableCaches> create() {
    return new RefCounted<>(new TableCaches(), TableCaches::close);
  }

  synchronized Session session() {
    if (session == null) {
      session =
          Session.builder()
              .indexCacheSizeBytes(INDEX_CACHE_BYTES)
              .metadataCacheSizeBytes(METADATA_CACHE_BYTES)
              .build();
    }
    return session;
  }

  /**
   * Tells whether a version may use the caches of a known one. Lance keys them by version number,
   * and stable row ids by fragment number, and both start again in a recreated table.
   */
  boolean suit(TableManifest known, TableManifest next) {
    return next.version() > known.version()
        && !next.hasStableRowIds()
        && !isDueForRenewal(known.version(), next.version());
  }

  /**
   * Lance keeps what it read of past versions until a cache is full, but large caches hold indexes
   * that are costly to load.
   */
  private synchronized boolean isDueForRenewal(long known, long next) {
    return known / VERSIONS_PER_RENEWAL != next / VERSIONS_PER_RENEWAL
        && (session == null || session.sizeBytes() < CHEAP_BYTES);
  }

  private synchronized void close() {
    if (session != null) {
      session.close();
    }
  }
}

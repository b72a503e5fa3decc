package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.storage.sdk.runtime.RefCounted;
import org.lance.Session;

/** What successive versions of one table share. */
public record TableCaches(Session session) {
  private static final long INDEX_CACHE_BYTES = 2L << 30;
  private static final long METADATA_CACHE_BYTES = 256L << 20;
  private static final long VERSIONS_PER_RENEWAL = 64;
  private static final long CHEAP_BYTES = 16L << 20;

  static RefCounted<TableCaches> create() {
    Session session =
        Session.builder()
            .indexCacheSizeBytes(INDEX_CACHE_BYTES)
            .metadataCacheSizeBytes(METADATA_CACHE_BYTES)
            .build();
    return new RefCounted<>(new TableCaches(session), caches -> caches.session().close());
  }

  /**
   * Tells whether a later version should get new caches. Lance keeps what it read of past versions
   * until a cache is full, but large caches hold indexes that are costly to load.
   */
  boolean isDueForRenewal(long known, long next) {
    return known / VERSIONS_PER_RENEWAL != next / VERSIONS_PER_RENEWAL
        && session.sizeBytes() < CHEAP_BYTES;
  }
}

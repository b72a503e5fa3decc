package io.lancejdbc.format.store;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.format.UnsupportedFormatException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/**
 * The clients that all connections share. A client owns no socket and no thread, which are its
 * {@link Transport}'s, so one that is dropped here needs no closing.
 */
final class Buckets {
  private static final int MAX_CLIENTS = 64;

  private record Key(String service, String authority, Map<String, String> options) {}

  private static final Cache<Key, Bucket> CLIENTS =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_CLIENTS)
          .expireAfterAccess(Duration.ofMinutes(10))
          .build();

  private Buckets() {}

  /** Two threads may both make a client, so that cancelling one does not fail the other. */
  static Bucket of(StoreUri uri, Map<String, String> options) throws IOException {
    Key key = new Key(uri.service(), uri.authority(), options);
    Bucket bucket = CLIENTS.getIfPresent(key);
    if (bucket == null) {
      bucket = connect(uri, new Settings(options, uri.service()));
      CLIENTS.put(key, bucket);
    }
    return bucket;
  }

  private static Bucket connect(StoreUri uri, Settings settings) throws IOException {
    return switch (uri.service()) {
      case "s3" -> S3Clients.amazon(uri.bucket(), settings);
      case "gs" -> GoogleClients.connect(uri.bucket(), settings);
      case "az" -> AzureClients.connect(uri, settings);
      case "oss", "cos" -> S3Clients.compatible(uri.service(), uri.bucket(), settings);
      default -> throw new UnsupportedFormatException("the store " + uri.scheme() + ":");
    };
  }
}

package io.lancejdbc.storage.client;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.lance.namespace.LanceNamespace;

/** What the tables of one connection share when a server reads and writes their rows. */
public final class ServerConnection {
  private static final int MAX_CACHED_VALUES = 64;

  public final LanceNamespace client;
  public final RemoteCalls calls;
  public final long maxRequestBytes;

  /** The operations that the server has refused as unsupported. */
  public final Set<String> unsupported = ConcurrentHashMap.newKeySet();

  public final Cache<Object, Object> cache =
      CacheBuilder.newBuilder().maximumSize(MAX_CACHED_VALUES).build();

  /** Whether the tables' storage has proved out of reach, so that the server reads them instead. */
  public volatile boolean replacesStorage;

  public ServerConnection(LanceNamespace client, RemoteCalls calls) {
    this.client = client;
    this.calls = calls;
    this.maxRequestBytes = calls.options().maxRequestBytes();
  }
}

package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.journal.LatestVersion;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The last version seen of the most recently used tables, with Lance's caches for each, for as long
 * as any connection is open. Storage is asked for the latest version every time.
 */
public final class VersionCache {
  public static final VersionCache INSTANCE = new VersionCache();

  private static final int MAX_TABLES = 64;

  private final Map<Key, RefCounted<TableVersion>> versions = new LinkedHashMap<>(16, 0.75f, true);

  private int users;

  /** Connections share a handle only if they reach it with the same credentials. */
  private record Key(
      String uri, Map<String, String> storageOptions, @Nullable CatalogLink catalog) {
    /** A handle that is linked to a catalog renews its credentials, so they do not identify it. */
    static Key of(String uri, TableLocation table) {
      return new Key(
          uri, table.catalog() == null ? table.storageOptions() : Map.of(), table.catalog());
    }
  }

  private VersionCache() {}

  public synchronized void addUser() {
    users++;
  }

  public void removeUser() {
    List<RefCounted<TableVersion>> evicted;
    synchronized (this) {
      users--;
      evicted = evict();
    }
    evicted.forEach(RefCounted::release);
  }

  /** Returns a reference to the latest version. */
  public RefCounted<TableVersion> latest(TableLocation location) throws IOException {
    Key key = Key.of(location.uri(), location);
    RefCounted<TableVersion> known = retained(key);
    try {
      TableManifest before = known == null ? null : known.get().manifest();
      LatestVersion visible = TableManifests.visible(location, before);
      TableManifest latest = visible.manifest();
      if (!visible.published()) {
        return TableVersion.unpublished(location, latest);
      }
      if (known == null || before == null) {
        return remember(key, TableVersion.alone(location, latest));
      }
      if (latest.isSameCommit(before)) {
        return known.retain();
      }
      RefCounted<TableCaches> caches = known.get().caches();
      return remember(
          key,
          caches.get().suit(before, latest)
              ? TableVersion.of(location, latest, caches)
              : TableVersion.alone(location, latest));
    } catch (IOException | RuntimeException e) {
      forget(key);
      throw e;
    } finally {
      if (known != null) {
        known.release();
      }
    }
  }

  /** Returns a reference to an earlier version, with the caches of its last use. */
  RefCounted<TableVersion> numbered(TableLocation location, TableManifest manifest) {
    Key key = Key.of(location.uri() + "\0" + manifest.version(), location);
    RefCounted<TableVersion> known = retained(key);
    if (known != null) {
      if (known.get().manifest().isSameCommit(manifest)) {
        return known;
      }
      known.release();
    }
    return remember(key, TableVersion.alone(location, manifest));
  }

  private synchronized @Nullable RefCounted<TableVersion> retained(Key key) {
    RefCounted<TableVersion> known = versions.get(key);
    return known == null ? null : known.retain();
  }

  private RefCounted<TableVersion> remember(Key key, RefCounted<TableVersion> version) {
    List<RefCounted<TableVersion>> evicted;
    synchronized (this) {
      RefCounted<TableVersion> replaced = versions.put(key, version.retain());
      evicted = evict();
      if (replaced != null) {
        evicted.add(replaced);
      }
    }
    evicted.forEach(RefCounted::release);
    return version;
  }

  private synchronized void forget(Key key) {
    RefCounted<TableVersion> known = versions.remove(key);
    if (known != null) {
      known.release();
    }
  }

  private List<RefCounted<TableVersion>> evict() {
    List<RefCounted<TableVersion>> evicted = new ArrayList<>();
    Iterator<RefCounted<TableVersion>> oldestFirst = versions.values().iterator();
    while (versions.size() > (users == 0 ? 0 : MAX_TABLES)) {
      evicted.add(oldestFirst.next());
      oldestFirst.remove();
    }
    return evicted;
  }
}

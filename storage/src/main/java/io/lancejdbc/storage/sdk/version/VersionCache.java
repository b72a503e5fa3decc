package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.manifest.ManifestCheck;
import io.lancejdbc.format.manifest.ManifestStamp;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.OpenDatasetBuilder;
import org.lance.ReadOptions;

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

  /** Returns a reference to the latest version, if that is open and needs no call into Lance. */
  public @Nullable RefCounted<TableVersion> unchanged(TableLocation location) {
    RefCounted<TableVersion> known = retained(Key.of(location.uri(), location));
    if (known == null) {
      return null;
    }
    ManifestStamp stamp = stampOf(location);
    if (stamp != null && known.get().hasStamp(stamp)) {
      return known;
    }
    known.release();
    return null;
  }

  /** Returns a reference to the latest version. */
  public RefCounted<TableVersion> latest(TableLocation location) throws IOException {
    ManifestStamp stamp = stampOf(location);
    RefCounted<TableVersion> latest = openLatest(location);
    if (stamp != null) {
      latest.get().stamp(stamp);
    }
    return latest;
  }

  /** Where a catalog manages the versions, the files do not tell which is the latest. */
  private static @Nullable ManifestStamp stampOf(TableLocation location) {
    return location.catalog() == null ? ManifestStamp.ofLatest(location.uri()) : null;
  }

  private RefCounted<TableVersion> openLatest(TableLocation location) throws IOException {
    checkManifest(location, () -> ManifestCheck.latest(location.uri()));
    Key key = Key.of(location.uri(), location);
    RefCounted<TableVersion> known = retained(key);
    if (known == null) {
      return remember(key, openAlone(location, new ReadOptions.Builder()));
    }
    try {
      RefCounted<TableVersion> successor = successor(location, known);
      return remember(
          key, successor == null ? openAlone(location, new ReadOptions.Builder()) : successor);
    } catch (RuntimeException e) {
      forget(key);
      throw e;
    } finally {
      known.release();
    }
  }

  /** Returns a reference to a version by its number, with the caches of its last use. */
  RefCounted<TableVersion> numbered(TableLocation location, long number) throws IOException {
    checkManifest(location, () -> ManifestCheck.version(location.uri(), number));
    Key key = Key.of(location.uri() + "\0" + number, location);
    RefCounted<TableVersion> opened =
        openAlone(location, new ReadOptions.Builder().setVersion(number));
    RefCounted<TableVersion> known = retained(key);
    if (known == null) {
      return remember(key, opened);
    }
    boolean same = known.get().identity().equals(opened.get().identity());
    (same ? opened : known).release();
    return remember(key, same ? known : opened);
  }

  private static void checkManifest(TableLocation location, Runnable check) {
    try {
      check.run();
    } catch (QueryException e) {
      throw e.state() == SqlState.DAMAGED_DATA
          ? e.state().error("Cannot read table " + location + ". " + e.getMessage())
          : e;
    }
  }

  /** Opens a version with caches of its own. */
  public RefCounted<TableVersion> openAlone(TableLocation location, ReadOptions.Builder options)
      throws IOException {
    RefCounted<TableCaches> caches = TableCaches.create();
    try {
      return TableVersion.adopt(open(location, options, caches), caches);
    } finally {
      caches.release();
    }
  }

  /**
   * Returns the latest version if it can use the caches of a known one. Lance keys them by version
   * number, and stable row ids by fragment number, and both start again in a recreated table.
   */
  private @Nullable RefCounted<TableVersion> successor(
      TableLocation location, RefCounted<TableVersion> known) throws IOException {
    RefCounted<TableCaches> caches = known.get().caches();
    Dataset dataset = open(location, new ReadOptions.Builder(), caches);
    boolean adopted = false;
    try {
      TableVersion.Identity identity = TableVersion.Identity.of(dataset);
      if (identity.equals(known.get().identity())) {
        return known.retain();
      }
      long number = known.get().identity().number();
      adopted =
          identity.number() > number
              && !dataset.hasStableRowIds()
              && !caches.get().isDueForRenewal(number, identity.number());
      return adopted ? TableVersion.adopt(dataset, caches) : null;
    } finally {
      if (!adopted) {
        dataset.close();
      }
    }
  }

  private static Dataset open(
      TableLocation location, ReadOptions.Builder options, RefCounted<TableCaches> caches) {
    return VanishedVersions.despiteVacuum(
        source(location, options).session(caches.get().session())::build);
  }

  /** Returns the way to open a table, through its catalog if it is linked to one. */
  public static OpenDatasetBuilder source(TableLocation location, ReadOptions.Builder options) {
    CatalogLink catalog = location.catalog();
    OpenDatasetBuilder source =
        catalog == null
            ? Dataset.open().uri(location.uri())
            : Dataset.open().namespaceClient(catalog.client()).tableId(catalog.id());
    return source
        .allocator(SharedAllocator.get())
        .readOptions(options.setStorageOptions(location.storageOptions()).build());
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

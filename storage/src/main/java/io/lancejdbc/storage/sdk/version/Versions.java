package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionLookup;
import io.lancejdbc.storage.table.VersionNames;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds and opens the version that a number, a name or an instant means. */
public final class Versions extends VersionLookup {
  private final TableLocation table;
  private final TableManifest latest;

  /** Spares a second read of the version that was found. */
  private @Nullable TableManifest found;

  /** An open version, and where it lies: each branch has a folder of its own. */
  public record Opened(TableLocation location, RefCounted<TableVersion> version) {}

  /**
   * A version as its history lists it.
   *
   * @param rows null if the version has a feature that the driver lacks
   */
  public record Summary(long number, Instant committed, @Nullable Long rows, VersionTotals totals) {
    /** Returns the time in microseconds, so that AS OF a time shown finds its version. */
    public Instant shownTime() {
      return Versions.shownTime(committed);
    }
  }

  private Versions(TableLocation table, TableManifest latest) {
    super(table, latest.version());
    this.table = table;
    this.latest = latest;
  }

  /** Opens the version that an AS OF clause means. */
  public static Opened open(TableLocation table, Object point) throws IOException {
    RefCounted<TableVersion> latest = VersionCache.INSTANCE.latest(table);
    try {
      Versions versions = new Versions(table, latest.get().manifest());
      VersionId id = versions.find(point);
      String branch = id.branch();
      if (branch == null && id.number() == versions.latest.version()) {
        return new Opened(table, latest.retain());
      }
      TableLocation location = branch == null ? table : ofBranch(table, branch);
      return new Opened(location, VersionCache.INSTANCE.numbered(location, versions.read(id)));
    } finally {
      latest.release();
    }
  }

  private static TableLocation ofBranch(TableLocation table, String branch)
      throws MalformedFileException {
    String folder = References.branchFolder(branch);
    int query = Stores.isLocal(table.uri()) ? -1 : table.uri().indexOf('?');
    int end = query < 0 ? table.uri().length() : query;
    String root = table.uri().substring(0, end);
    String uri = root + (root.endsWith("/") ? "" : "/") + folder + table.uri().substring(end);
    CatalogLink link = table.catalog();
    return new TableLocation(
        table.schema(),
        table.name(),
        uri,
        table.storageOptions(),
        link == null
            ? null
            : new CatalogLink(LentClients.forBranch(link.client(), uri), link.id(), false, null));
  }

  private TableManifest read(VersionId id) throws IOException {
    TableManifest known = found;
    if (id.branch() == null && known != null && known.version() == id.number()) {
      return known;
    }
    TableManifest read = new StoredNames(table, latest).manifest(id);
    if (read == null) {
      throw removed(id.number());
    }
    return read;
  }

  /**
   * Returns the versions of the main line up to a number, oldest first.
   *
   * @param known any of them, which is not read again
   */
  public static List<Summary> upTo(TableLocation table, TableManifest known, long last) {
    List<Summary> all = new ArrayList<>();
    try {
      NavigableMap<Long, String> paths = ManifestFiles.list(known.store());
      if (known.version() == last) {
        // A catalog that keeps the versions may know a later one than the folder does.
        paths.put(last, known.path());
      }
      for (String path : paths.headMap(last, true).values()) {
        try {
          all.add(
              summary(path.equals(known.path()) ? known : ManifestFiles.read(known.store(), path)));
        } catch (NoSuchFileException e) {
          // A vacuum has removed it since the listing.
        }
      }
      return all;
    } catch (IOException e) {
      throw LanceFailures.translate(table, e);
    }
  }

  private static Summary summary(TableManifest manifest) throws IOException {
    Long rows;
    try {
      rows = Fragments.read(manifest).rowCount();
    } catch (UnsupportedFormatException | NoSuchFileException e) {
      rows = null;
    }
    return new Summary(manifest.version(), manifest.committed(), rows, VersionTotals.of(manifest));
  }

  @Override
  protected NavigableMap<Long, Instant> times() {
    NavigableMap<Long, Instant> times = new TreeMap<>();
    upTo(table, latest, latest.version())
        .forEach(version -> times.put(version.number(), version.shownTime()));
    return times;
  }

  /** Bisects the numbers. Removed versions are the old ones, apart from those with a name. */
  @Override
  protected NavigableMap<Long, Instant> timesAround(Instant instant) {
    NavigableMap<Long, Instant> times = new TreeMap<>();
    times.put(latest.version(), shownTime(latest.committed()));
    long before = shownTime(latest.committed()).isAfter(instant) ? 0 : latest.version();
    long after = latest.version();
    try {
      while (after - before > 1) {
        long middle = (before + after) >>> 1;
        TableManifest version = TableManifests.version(table, latest, middle);
        if (version != null) {
          times.put(middle, shownTime(version.committed()));
        }
        if (version != null && shownTime(version.committed()).isAfter(instant)) {
          after = middle;
        } else {
          before = middle;
        }
      }
    } catch (IOException e) {
      throw LanceFailures.translate(table, e);
    }
    if (before > 0 && !times.containsKey(before)) {
      upTo(table, latest, before).forEach(kept -> times.put(kept.number(), kept.shownTime()));
    }
    return times;
  }

  private static Instant shownTime(Instant committed) {
    return committed.truncatedTo(ChronoUnit.MICROS);
  }

  @Override
  protected @Nullable VersionId named(String name) {
    VersionNames names = new StoredNames(table, latest).names();
    VersionNames.Entry entry = names.find(name);
    if (entry != null) {
      VersionId id = names.version(entry);
      if (id.branch() == null && id.number() < latest.version() && !exists(id.number())) {
        throw LanceFailures.damaged(
            table, "the manifest of version " + id.number() + ", which has a tag, is gone");
      }
      return id;
    }
    if (isImplicit(name)) {
      return null;
    }
    throw names.missing("tag or branch", name);
  }

  private boolean exists(long number) {
    try {
      found = TableManifests.version(table, latest, number);
      return found != null;
    } catch (IOException e) {
      throw LanceFailures.translate(table, e);
    }
  }
}

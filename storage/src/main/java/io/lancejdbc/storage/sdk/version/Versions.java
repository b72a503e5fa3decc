package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.manifest.ManifestCheck;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionLookup;
import io.lancejdbc.storage.table.VersionNames;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.Version;

/** Finds and opens the version that a number, a name or an instant means. */
public final class Versions extends VersionLookup {

  private final Dataset latest;
  private final TableLocation table;

  /** An open version, and where it lies: each branch has a folder of its own. */
  public record Opened(TableLocation location, RefCounted<TableVersion> version) {}

  public Versions(Dataset latest, TableLocation table) {
    super(table, latest.version());
    this.latest = latest;
    this.table = table;
  }

  /** Opens the version that an AS OF clause means. */
  public static Opened open(TableLocation table, Object point) throws IOException {
    RefCounted<TableVersion> latest = VersionCache.INSTANCE.latest(table);
    try {
      Dataset dataset = latest.get().dataset();
      VersionId id = new Versions(dataset, table).find(point);
      if (id.branch() == null && id.number() == dataset.version()) {
        return new Opened(table, latest.retain());
      }
      TableLocation location = table;
      CatalogLink link = table.catalog();
      if (id.branch() != null) {
        try (Dataset branch = dataset.checkout(DatasetNames.ref(id))) {
          location =
              new TableLocation(
                  table.schema(),
                  table.name(),
                  branch.uri(),
                  table.storageOptions(),
                  link == null
                      ? null
                      : new CatalogLink(
                          LentClients.forBranch(link.client(), branch.uri()),
                          link.id(),
                          false,
                          null));
        }
      }
      return new Opened(location, VersionCache.INSTANCE.numbered(location, id.number()));
    } finally {
      latest.release();
    }
  }

  @Override
  protected NavigableMap<Long, Instant> times() {
    NavigableMap<Long, Instant> times = new TreeMap<>();
    all().forEach(version -> times.put(version.getId(), committed(version)));
    return times;
  }

  /** Returns the versions of the main line, oldest first. */
  public List<Version> all() {
    ManifestCheck.all(latest.uri());
    return VanishedVersions.despiteVacuum(latest::listVersions).stream()
        .filter(version -> version.getId() > 0 && version.getId() <= latest.version())
        .sorted(Comparator.comparingLong(Version::getId))
        .toList();
  }

  /** Returns the time of a commit in microseconds, so that AS OF a time shown finds its version. */
  public static Instant committed(Version version) {
    return version.getDataTime().toInstant().truncatedTo(ChronoUnit.MICROS);
  }

  @Override
  protected void checkExists(long number) {
    if (!exists(number)) {
      throw removed(number);
    }
  }

  private boolean exists(long number) {
    ManifestCheck.version(latest.uri(), number);
    try (Dataset found = latest.checkoutVersion(number)) {
      return found.version() == number;
    } catch (Exception e) {
      if (all().stream().anyMatch(version -> version.getId() == number)) {
        throw e;
      }
      return false;
    }
  }

  @Override
  protected @Nullable VersionId named(String name) {
    VersionNames names = DatasetNames.of(latest, table);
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
}

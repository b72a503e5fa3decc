package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.manifest.ManifestCheck;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionLookup;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.lance.Dataset;
import org.lance.Version;

/** Finds the version that a number, a name or an instant means. */
public final class Versions {

  private final Dataset latest;
  private final TableLocation table;

  public Versions(Dataset latest, TableLocation table) {
    this.latest = latest;
    this.table = table;
  }

  /** Returns the existing version that a {@code Long}, {@code String} or {@code Instant} means. */
  VersionId find(Object point) {
    if (point instanceof Instant instant) {
      NavigableMap<Long, Instant> times = new TreeMap<>();
      all().forEach(version -> times.put(version.getId(), committed(version)));
      return new VersionId(null, VersionLookup.at(instant, times, latest.version(), table));
    }
    return point instanceof String name ? named(name) : numbered((Long) point);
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

  private VersionId numbered(long number) {
    VersionLookup.checkRange(number, latest.version(), table);
    if (!exists(number)) {
      throw VersionLookup.removed(number, table);
    }
    return new VersionId(null, number);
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

  private VersionId named(String name) {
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
    if (name.equalsIgnoreCase(VersionId.MAIN)) {
      return new VersionId(null, latest.version());
    }
    if (VersionLookup.NUMBER.matcher(name).matches()) {
      return numbered(Long.parseLong(name));
    }
    throw names.missing("tag or branch", name);
  }
}

package io.lancejdbc.storage.sdk.scan;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.ManifestCheck;
import io.lancejdbc.storage.table.VersionId;
import io.lancejdbc.storage.table.VersionNames;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.lance.Dataset;
import org.lance.Version;

/** Finds the version that a number, a name or an instant means. */
public final class Versions {
  public static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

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
      return new VersionId(null, at(instant, times, latest.version(), table));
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

  /** Returns the time of a commit as it is shown, so that the time shown finds its version. */
  public static Instant committed(Version version) {
    return version.getDataTime().toInstant().truncatedTo(ChronoUnit.MICROS);
  }

  private VersionId numbered(long number) {
    checkRange(number, latest.version(), table);
    if (!exists(number)) {
      throw removed(number, table);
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
    VersionNames names = new VersionNames(latest, table);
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
    if (NUMBER.matcher(name).matches()) {
      return numbered(Long.parseLong(name));
    }
    throw names.missing("tag or branch", name);
  }

  public static void checkRange(long number, long latest, TableLocation table) {
    if (number < 1 || number > latest) {
      throw SqlState.NO_SUCH_OBJECT.error(
          "Table " + table + " has no version " + number + "; its latest is " + latest);
    }
  }

  public static QueryException removed(long number, TableLocation table) {
    return SqlState.NO_SUCH_OBJECT.error(
        "Version " + number + " of table " + table + " was removed; SHOW VERSIONS lists the rest");
  }

  /** Returns the version that was the latest at an instant. */
  public static long at(
      Instant instant, NavigableMap<Long, Instant> times, long latest, TableLocation table) {
    long following = latest + 1;
    for (Map.Entry<Long, Instant> version : times.descendingMap().entrySet()) {
      if (!version.getValue().isAfter(instant)) {
        // A version that is gone may have replaced this one by then.
        if (version.getKey() + 1 < following && version.getValue().isBefore(instant)) {
          throw SqlState.NO_SUCH_OBJECT.error(
              "The versions of table "
                  + table
                  + " around "
                  + instant
                  + " were removed; SHOW VERSIONS lists the rest");
        }
        return version.getKey();
      }
      following = version.getKey();
    }
    throw SqlState.NO_SUCH_OBJECT.error(
        "Table "
            + table
            + " has no version as old as "
            + instant
            + "; its oldest is of "
            + Iterables.getFirst(times.values(), null));
  }
}

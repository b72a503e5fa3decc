package io.lancejdbc.storage.table;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rules by which a number, a name or an instant means a version, however the table is reached.
 */
public abstract class VersionLookup {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  private final TableLocation table;
  private final long latest;

  protected VersionLookup(TableLocation table, long latest) {
    this.table = table;
    this.latest = latest;
  }

  /** Returns the times of the main line's versions. */
  protected abstract NavigableMap<Long, Instant> times();

  /** Returns some of {@link #times}: at least the last one up to an instant, and the next. */
  protected NavigableMap<Long, Instant> timesAround(Instant instant) {
    return times();
  }

  /** Returns what a tag or branch means. An unknown name fails, unless it {@link #isImplicit}. */
  protected abstract @Nullable VersionId named(String name);

  /** Fails if a version within the range was removed, unless opening it will tell. */
  protected void checkExists(long number) {}

  /** Returns the version that a {@code Long}, {@code String} or {@code Instant} means. */
  public final VersionId find(Object point) {
    if (point instanceof Instant instant) {
      return new VersionId(null, at(instant));
    }
    if (!(point instanceof String name)) {
      return numbered((Long) point);
    }
    VersionId id = named(name);
    if (id != null) {
      return id;
    }
    return name.equalsIgnoreCase(VersionId.MAIN)
        ? new VersionId(null, latest)
        : numbered(Long.parseLong(name));
  }

  /** Tells whether a name means a version although no tag or branch has it. */
  protected static boolean isImplicit(String name) {
    return name.equalsIgnoreCase(VersionId.MAIN) || NUMBER.matcher(name).matches();
  }

  /** Refuses to restore a table to a version that is not on its own branch. */
  public static void checkRestorable(TableLocation table, TableSnapshot earlier) {
    if (!earlier.location().uri().equals(table.uri())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot restore a table to a version of a branch; copy its rows with INSERT");
    }
  }

  protected final VersionId numbered(long number) {
    if (number < 1 || number > latest) {
      throw SqlState.NO_SUCH_OBJECT.error(
          "Table " + table + " has no version " + number + "; its latest is " + latest);
    }
    checkExists(number);
    return new VersionId(null, number);
  }

  protected final QueryException removed(long number) {
    return SqlState.NO_SUCH_OBJECT.error(
        "Version " + number + " of table " + table + " was removed; SHOW VERSIONS lists the rest");
  }

  /** Returns the version that was the latest at an instant. */
  private long at(Instant instant) {
    NavigableMap<Long, Instant> times = timesAround(instant);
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

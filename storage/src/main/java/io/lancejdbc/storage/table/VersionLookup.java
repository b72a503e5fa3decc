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

/** The rules by which a number or an instant means a version, however the table is reached. */
public final class VersionLookup {
  /** A name that means a version's number, unless a tag or branch has it. */
  public static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  private VersionLookup() {}

  /** Refuses to restore a table to a version that is not on its own branch. */
  public static void checkRestorable(TableLocation table, TableSnapshot earlier) {
    if (!earlier.location().uri().equals(table.uri())) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot restore a table to a version of a branch; copy its rows with INSERT");
    }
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

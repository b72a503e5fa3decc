package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Searches the versions up to the latest, by a test that holds for all up to some point. */
record EarlierVersions(TableLocation table, TableManifest latest) {
  /**
   * Returns the last version that passes, or the table's first.
   *
   * @throws NoSuchFileException if it was removed
   */
  TableManifest last(Predicate<TableManifest> test) throws IOException {
    return version(Math.max(1, lastNumber(test)));
  }

  /** Returns the version after the last that passes, which the latest must not. */
  TableManifest firstAfter(Predicate<TableManifest> test) throws IOException {
    long number = lastNumber(test);
    if (number > 0) {
      // A version that is gone may have been the one.
      version(number);
    }
    return version(number + 1);
  }

  /** Takes ever longer steps back, since the answer is mostly near, and then bisects. */
  private long lastNumber(Predicate<TableManifest> test) throws IOException {
    long passing = latest.version();
    long failing = passing + 1;
    for (long step = 1; passing > 0 && !passes(passing, test); step *= 2) {
      failing = passing;
      passing = Math.max(0, passing - step);
    }
    while (failing - passing > 1) {
      long middle = (passing + failing) >>> 1;
      if (passes(middle, test)) {
        passing = middle;
      } else {
        failing = middle;
      }
    }
    return passing;
  }

  /** Removed versions are the old ones. */
  private boolean passes(long number, Predicate<TableManifest> test) throws IOException {
    TableManifest version = find(number);
    return version == null || test.test(version);
  }

  private TableManifest version(long number) throws IOException {
    TableManifest version = find(number);
    if (version == null) {
      throw new NoSuchFileException("version " + number);
    }
    return version;
  }

  private @Nullable TableManifest find(long number) throws IOException {
    return number == latest.version() ? latest : TableManifests.version(table, latest, number);
  }
}

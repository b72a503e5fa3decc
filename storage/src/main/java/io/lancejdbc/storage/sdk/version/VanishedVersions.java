package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import java.io.IOException;
import java.util.function.Supplier;

/** Tells whether a file is missing because its version was removed, or because of damage. */
public final class VanishedVersions {
  private VanishedVersions() {}

  /**
   * Does work in which Lance lists manifests and then reads them, again if a vacuum removed one in
   * between. If the same one is missing twice, no vacuum is the cause.
   */
  public static <T> T despiteVacuum(Supplier<T> listing) {
    String missed = "";
    while (true) {
      try {
        return listing.get();
      } catch (Exception e) {
        // The SDK throws IOException without declaring it.
        String text = String.valueOf(e.getMessage());
        if (text.equals(missed) || !SdkFailure.of(e).is(Kind.MISSING_MANIFEST)) {
          throw e;
        }
        missed = text;
      }
    }
  }

  /** Fails with a conflict if a read missed a file because its version no longer exists. */
  public static void check(TableLocation table, TableVersion read, Exception failure) {
    if (LanceFailures.classify(table, failure).is(Kind.MISSING_FILE)
        && isGone(table, read.manifest())) {
      throw conflict(table, read.manifest());
    }
  }

  static QueryException conflict(TableLocation table, TableManifest read) {
    return SqlState.CONFLICT.error(
        "Table "
            + table
            + " was dropped, replaced or vacuumed while its version "
            + read.version()
            + " was being read; try again, in a new transaction");
  }

  /** Returns false if the storage does not tell. */
  static boolean isGone(TableLocation table, TableManifest read) {
    try {
      TableManifest stored = TableManifests.version(table, read, read.version());
      return stored == null || !stored.isSameCommit(read);
    } catch (MalformedFileException e) {
      throw LanceFailures.translate(table, e);
    } catch (IOException | QueryException e) {
      return false;
    }
  }
}

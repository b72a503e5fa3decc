package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import java.io.IOException;

/** Tells whether a file is missing because its version was removed, or because of damage. */
public final class VanishedVersions {
  private VanishedVersions() {}

  /** Fails with a conflict if a version no longer exists, which would explain another failure. */
  public static void checkExists(TableLocation table, TableManifest read) {
    if (isGone(table, read)) {
      throw conflict(table, read);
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

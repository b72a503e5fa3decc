package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.util.function.Supplier;
import org.lance.ReadOptions;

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
        && isGone(table, read.identity())) {
      throw SqlState.CONFLICT.error(
          "Table "
              + table
              + " was dropped or vacuumed while its version "
              + read.identity().number()
              + " was being read; try again, in a new transaction");
    }
  }

  private static boolean isGone(TableLocation table, TableVersion.Identity read) {
    try {
      RefCounted<TableVersion> latest =
          VersionCache.INSTANCE.openAlone(table, new ReadOptions.Builder());
      try {
        return despiteVacuum(latest.get().dataset()::listVersions).stream()
            .noneMatch(
                each ->
                    each.getId() == read.number()
                        && each.getDataTime().toInstant().equals(read.committed()));
      } finally {
        latest.release();
      }
    } catch (IOException | RuntimeException e) {
      return LanceFailures.translate(table, e).state() == SqlState.NO_SUCH_TABLE;
    }
  }
}

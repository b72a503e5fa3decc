package io.lancejdbc.format.commit;

import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** The sequence of a table's versions, to which at most one writer adds each number. */
public interface VersionLog {
  /** Returns the log that the manifests in a table's folder make up. */
  static VersionLog of(Store table) {
    return table instanceof LocalStore local ? new LocalLog(local) : new ObjectStoreLog(table);
  }

  /** Returns the folder of the table, or of its branch. */
  Store table();

  /**
   * Reads the latest version.
   *
   * @param known an earlier one, which is returned if it is still the latest
   * @return null if there is no table
   */
  default @Nullable TableManifest latest(@Nullable TableManifest known) throws IOException {
    try {
      return ManifestFiles.latest(table(), known);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** Reads another version than a known one; null if there is none of that number. */
  default @Nullable TableManifest version(TableManifest known, long number) throws IOException {
    try {
      return ManifestFiles.version(known, number);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /**
   * Publishes a version, if the one that it follows is still the latest.
   *
   * @return false if it is not, and nothing was published
   * @throws UnknownOutcomeException if it may be published; after any other failure it is not
   */
  boolean append(NextVersion next) throws IOException;
}

package io.lancejdbc.format.table;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.DataFile;
import io.lancejdbc.format.file.FileLocation;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.store.Store;
import java.util.List;

/**
 * A data file, which holds some fields of all rows of a fragment.
 *
 * @param store the folder of data files in which it lies
 * @param size 0 if the manifest does not tell
 * @param fieldIds a negative id stands for no field of the schema
 * @param columnIndexes the column of each of those fields, or -1 if it has none of its own
 * @param version such as {@code 2.1}
 */
public record FragmentFile(
    Store store,
    String path,
    long size,
    List<Integer> fieldIds,
    List<Integer> columnIndexes,
    String version) {
  /** The version of the files that Lance wrote before 2.0. */
  public static final String LEGACY_VERSION = "0.1";

  static FragmentFile of(TableManifest manifest, DataFileEntry entry)
      throws MalformedFileException {
    String path = entry.getPath();
    String version = version(entry);
    if (path.isEmpty()
        || path.startsWith("/")
        || entry.getSize() < 0
        || (!version.equals(LEGACY_VERSION)
            && entry.getColumnIndexesCount() != entry.getFieldIdsCount())) {
      throw new MalformedFileException(
          "the manifest " + manifest.path() + " describes the data file " + path + " wrongly");
    }
    // Lance notes the size of a legacy file before it has written the file's metadata.
    long size = version.equals(LEGACY_VERSION) ? 0 : entry.getSize();
    return new FragmentFile(
        manifest.folder(entry.hasBaseId() ? entry.getBaseId() : null, "data"),
        path,
        size,
        entry.getFieldIdsList(),
        entry.getColumnIndexesList(),
        version);
  }

  /** Returns the version of a file. The legacy format is numbered 0.0 to 0.2. */
  public static String version(DataFileEntry entry) {
    int major = entry.getMajorVersion();
    int minor = entry.getMinorVersion();
    return major == 0 && minor >= 0 && minor < 3 ? LEGACY_VERSION : DataFile.version(major, minor);
  }

  public boolean isLegacy() {
    return version.equals(LEGACY_VERSION);
  }

  /** Refuses a file of a version after 2.2. */
  public void checkReadable() throws UnsupportedFormatException {
    if (!isLegacy() && !DataFile.isKnown(version)) {
      throw new UnsupportedFormatException("file version " + version);
    }
  }

  public FileLocation location() {
    return new FileLocation(store, path, size);
  }
}

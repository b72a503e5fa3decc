package io.lancejdbc.format.table;

import com.google.common.base.Strings;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the manifests of a table or a branch, one for each version, by their names. */
public final class ManifestFiles {
  /** Where they lie in a table. */
  public static final String FOLDER = "_versions";

  /** Lance notes a version here after it has committed it. The note may lag, and may be absent. */
  public static final String HINT = "latest_version_hint.json";

  private static final String SUFFIX = ".manifest";

  /** A name of this many digits counts down from the highest unsigned number. */
  private static final int DESCENDING_DIGITS = 20;

  private static final int SHORT_PAGE = 20;
  private static final int FULL_PAGE = 1_000;

  private ManifestFiles() {}

  /**
   * Reads the latest version.
   *
   * @param known an earlier result for this folder, which is returned if it is still the latest
   * @throws NoSuchFileException if the folder holds no table
   */
  public static TableManifest latest(Store table, @Nullable TableManifest known)
      throws IOException {
    String missed = null;
    while (true) {
      Latest found =
          table instanceof LocalStore local
              ? LocalManifests.latest(local, known)
              : listLatest(table, known);
      if (found == null) {
        throw new NoSuchFileException(table.uri() + "/" + FOLDER);
      }
      if (known != null && found.stamp() != null && found.stamp().equals(known.stamp())) {
        return known;
      }
      try {
        TableManifest read = read(table, FOLDER + "/" + found.name());
        TableManifest latest = known != null && known.isSameCommit(read) ? known : read;
        latest.stamp(found.stamp());
        return latest;
      } catch (NoSuchFileException e) {
        // A vacuum after a newer commit, or a drop, removes a manifest that was just listed.
        if (found.name().equals(missed)) {
          throw new MalformedFileException("the manifest " + e.getFile() + " cannot be opened", e);
        }
        missed = found.name();
      }
    }
  }

  /**
   * The manifest with the highest number.
   *
   * @param stamp equal only for the same file with the same bytes; null if the store cannot tell
   */
  record Latest(String name, @Nullable Object stamp) {}

  /** Descending names put the latest version on the first page of a listing. */
  private static @Nullable Latest listLatest(Store table, @Nullable TableManifest known)
      throws IOException {
    // Ascending names are all needed, and a first page of them would be a wasted request.
    int limit = known == null ? FULL_PAGE : isDescending(known) ? SHORT_PAGE : Integer.MAX_VALUE;
    List<Store.Entry> page = table.list(FOLDER, limit);
    Store.Entry last = highest(page);
    if (page.size() >= limit && (last == null || !isDescending(last.name()))) {
      last = highest(table.list(FOLDER));
    }
    return last == null ? null : new Latest(last.name(), last.etag() == null ? null : last);
  }

  private static Store.@Nullable Entry highest(List<Store.Entry> files) {
    return files.stream()
        .filter(file -> !file.folder() && number(file.name()) > 0)
        .max(Comparator.comparingLong(file -> number(file.name())))
        .orElse(null);
  }

  /** Reads the manifest at a path. */
  public static TableManifest read(Store table, String path) throws IOException {
    return TableManifest.parse(table, path, WholeFiles.read(table, path));
  }

  /**
   * Reads another version of the same table or branch.
   *
   * @throws NoSuchFileException if there is none of that number
   */
  public static TableManifest version(TableManifest sibling, long number) throws IOException {
    return version(sibling.store(), number, isDescending(sibling));
  }

  /** Reads a version of a table whose manifests are probably named in a given way. */
  public static TableManifest version(Store table, long number, boolean descending)
      throws IOException {
    try {
      return read(table, path(number, descending));
    } catch (NoSuchFileException e) {
      return read(table, path(number, !descending));
    }
  }

  /** Returns the path of each version's manifest. Detached versions are no part of the history. */
  public static NavigableMap<Long, String> list(Store table) throws IOException {
    NavigableMap<Long, String> paths = new TreeMap<>();
    for (Store.Entry file : table.list(FOLDER)) {
      long number = number(file.name());
      if (number > 0 && !file.folder()) {
        paths.put(number, FOLDER + "/" + file.name());
      }
    }
    return paths;
  }

  /** Tells whether a table names its manifests so that the latest sorts first. */
  public static boolean isDescending(TableManifest manifest) {
    String path = manifest.path();
    return path.indexOf(SUFFIX) - path.lastIndexOf('/') - 1 == DESCENDING_DIGITS;
  }

  static boolean isDescending(String name) {
    return name.length() == DESCENDING_DIGITS + SUFFIX.length();
  }

  /** Returns the path of a version's manifest within its table. */
  public static String path(long number, boolean descending) {
    String digits =
        descending
            ? Strings.padStart(Long.toUnsignedString(~number), DESCENDING_DIGITS, '0')
            : Long.toString(number);
    return FOLDER + "/" + digits + SUFFIX;
  }

  /** Returns the version of a file's name, or a negative number if it is no version's manifest. */
  public static long number(String name) {
    if (!name.endsWith(SUFFIX) || !Character.isDigit(name.charAt(0))) {
      return -1;
    }
    try {
      long written = Long.parseUnsignedLong(name, 0, name.length() - SUFFIX.length(), 10);
      return isDescending(name) ? ~written : written;
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}

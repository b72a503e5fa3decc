package io.lancejdbc.storage.namespace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that Lance gives to the folders of a directory namespace. */
public final class DirectoryLayout {
  public static final String TABLE_SUFFIX = ".lance";
  public static final String MANIFEST = "__manifest";
  public static final String VERSIONS = "_versions";

  /** The file by which a directory without a manifest hides a table. */
  public static final String DEREGISTERED = ".lance-deregistered";

  /** The file by which a directory holds a folder for a name that is only declared. */
  public static final String RESERVED = ".lance-reserved";

  private static final Pattern OWN_FOLDER =
      Pattern.compile("(?s)[^/]*\\.lance|\\p{XDigit}{8}_[^/]*|" + MANIFEST);

  private DirectoryLayout() {}

  /** Returns the name of the table that a folder of the root would hold, or null. */
  public static @Nullable String tableName(String folder) {
    int length = folder.length() - TABLE_SUFFIX.length();
    return length > 0 && folder.endsWith(TABLE_SUFFIX) ? folder.substring(0, length) : null;
  }

  /** Tells whether a folder holds a dataset; one that cannot be entered is presumed to. */
  public static boolean isDataset(Path folder) {
    return Files.isDirectory(folder.resolve(VERSIONS))
        || (Files.isDirectory(folder) && !canEnter(folder));
  }

  /** Tries it, since Windows lets users pass through a folder without the right to execute it. */
  public static boolean canEnter(Path folder) {
    return Files.exists(folder.resolve("."));
  }

  /** Tells whether the namespace chose a table's location itself, and so owns its files. */
  public static boolean isOwnFolder(String location) {
    return OWN_FOLDER.matcher(location).matches();
  }
}

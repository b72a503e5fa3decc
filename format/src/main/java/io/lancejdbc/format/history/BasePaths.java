package io.lancejdbc.format.history;

import com.google.common.base.CharMatcher;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.table.TableManifest;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Tells whose files a shallow clone shares. */
public final class BasePaths {
  private BasePaths() {}

  /** Tells whether a version of another table looks for files in a folder, at any depth. */
  public static boolean pointInto(TableManifest other, Store folder) {
    if (other.proto().getBasePathsCount() == 0) {
      return false;
    }
    String place = canonical(folder);
    return !canonical(other.store()).equals(place)
        && other.proto().getBasePathsList().stream()
            .anyMatch(base -> liesIn(base.getPath(), place, other.store()));
  }

  private static boolean liesIn(String base, String folder, Store clone) {
    if (Stores.isLocal(base) != Stores.isLocal(folder)) {
      return false;
    }
    try {
      if (Stores.isLocal(base) && !base.startsWith("file:") && !Path.of(base).isAbsolute()) {
        // It is relative to the working directory of whoever made the clone.
        String name = folder.substring(folder.lastIndexOf('/') + 1);
        return ("/" + base.replace('\\', '/') + "/").contains("/" + name + "/");
      }
      return (canonical(clone.at(base)) + "/").startsWith(folder + "/");
    } catch (UncheckedIOException | InvalidPathException e) {
      return false;
    }
  }

  /** Returns one spelling for all the links that lead to a folder. */
  private static String canonical(Store folder) {
    if (!(folder instanceof LocalStore local)) {
      return CharMatcher.is('/').trimTrailingFrom(folder.uri());
    }
    Path path;
    try {
      path = local.root().toRealPath();
    } catch (IOException e) {
      path = local.root().normalize();
    }
    return LocalPaths.text(path).replace(File.separatorChar, '/');
  }
}

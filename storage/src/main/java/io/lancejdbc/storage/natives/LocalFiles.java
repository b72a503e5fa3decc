package io.lancejdbc.storage.natives;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds the files of a dataset that lies on this machine. */
public final class LocalFiles {
  private LocalFiles() {}

  /** Returns the path of a file within a dataset, or null if that is on an object store. */
  public static @Nullable Path resolve(String uri, String file) {
    try {
      if (uri.startsWith("file:")) {
        return Path.of(URI.create(uri)).resolve(file);
      }
      return uri.contains("://") ? null : Path.of(uri, file);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}

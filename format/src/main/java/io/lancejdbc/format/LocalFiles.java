package io.lancejdbc.format;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds the files of a dataset that lies on this machine. */
public final class LocalFiles {
  private LocalFiles() {}

  /** Tells whether a dataset's location is a path or a {@code file:} URI. */
  public static boolean isLocal(String uri) {
    return uri.startsWith("file:") || !uri.contains("://");
  }

  /** Returns the path of a file within a dataset, or null if that is on an object store. */
  public static @Nullable Path resolve(String uri, String file) {
    if (!isLocal(uri)) {
      return null;
    }
    try {
      return uri.startsWith("file:") ? Path.of(URI.create(uri)).resolve(file) : Path.of(uri, file);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}

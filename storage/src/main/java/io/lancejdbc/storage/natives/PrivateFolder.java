package io.lancejdbc.storage.natives;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** Folders in which no other user can place or replace a file, so code can be loaded from them. */
public final class PrivateFolder {
  static final String CACHE_PROPERTY = "lancejdbc.cache";

  private static final boolean UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");
  private static final int ROOT_USER = 0;
  private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
  private static final int STICKY = 1 << 9;

  private PrivateFolder() {}

  /** Returns the places for the cache, best first. */
  public static List<Path> candidates() {
    String chosen = System.getProperty(CACHE_PROPERTY, "");
    if (!chosen.isEmpty()) {
      return List.of(Path.of(chosen));
    }
    List<Path> candidates = new ArrayList<>();
    String variable = UNIX ? "XDG_CACHE_HOME" : "LOCALAPPDATA";
    Path userCache = Path.of(System.getenv().getOrDefault(variable, ""));
    if (!userCache.isAbsolute()) {
      userCache = Path.of(System.getProperty("user.home"), ".cache");
    }
    // The home of a user without an account entry is "?".
    if (userCache.isAbsolute()) {
      candidates.add(userCache.resolve("lance-jdbc"));
    }
    String user = System.getProperty("user.name").replaceAll("[^\\w.-]", "_");
    candidates.add(Path.of(System.getProperty("java.io.tmpdir"), "lance-jdbc-" + user));
    return candidates;
  }

  /**
   * Creates the folder if it is missing and returns its real path.
   *
   * @throws IOException if another user could change the folder or one above it
   */
  public static Path open(Path folder) throws IOException {
    if (!UNIX) {
      // On Windows the usual places lie in the user's profile, whose permissions they inherit.
      return Files.createDirectories(folder).toRealPath();
    }
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    Path real = folder.toRealPath();
    int user = currentUser(real);
    for (Path level = real; level != null; level = level.getParent()) {
      int owner = attribute(level, "uid");
      int mode = attribute(level, "mode");
      // In a sticky folder such as /tmp others may add entries, but cannot replace ours.
      boolean guarded = (mode & STICKY) != 0 && !level.equals(real);
      if ((owner != user && owner != ROOT_USER) || ((mode & WRITABLE_BY_OTHERS) != 0 && !guarded)) {
        throw new IOException("other users can write to " + level);
      }
    }
    return real;
  }

  /** The owner of a new file is the only portable source of the process's user id. */
  private static int currentUser(Path folder) throws IOException {
    Path probe = Files.createTempFile(folder, "owner", null);
    try {
      return attribute(probe, "uid");
    } finally {
      Files.delete(probe);
    }
  }

  private static int attribute(Path path, String name) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:" + name);
  }
}

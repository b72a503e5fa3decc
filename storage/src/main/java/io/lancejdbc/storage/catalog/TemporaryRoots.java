package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.spill.ScratchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** The folders of temporary catalogs. Each lives for as long as a connection has it open. */
final class TemporaryRoots {
  private static final Map<String, Shared> BY_NAME = new HashMap<>();

  private TemporaryRoots() {}

  /** A folder, and how one connection gives it up. */
  record Lease(Path folder, Closeable release) {}

  private static final class Shared {
    private final ScratchFolder folder;
    private int users;

    Shared(ScratchFolder folder) {
      this.folder = folder;
    }
  }

  /** Opens the folder of a name, or makes it in a parent. Without a name it is not shared. */
  static Lease open(String name, Path parent) throws IOException {
    if (name.isEmpty()) {
      ScratchFolder own = ScratchFolder.in(parent, "catalog");
      return new Lease(own.path(), own);
    }
    Shared shared = join(name, parent);
    AtomicBoolean left = new AtomicBoolean();
    return new Lease(
        shared.folder.path(),
        () -> {
          if (!left.getAndSet(true) && leave(name, shared)) {
            shared.folder.close();
          }
        });
  }

  private static synchronized Shared join(String name, Path parent) throws IOException {
    Shared shared = BY_NAME.get(name);
    if (shared == null) {
      shared = new Shared(ScratchFolder.in(parent, "catalog"));
      BY_NAME.put(name, shared);
    }
    shared.users++;
    return shared;
  }

  /** Tells whether the last user has left. */
  private static synchronized boolean leave(String name, Shared shared) {
    shared.users--;
    return shared.users == 0 && BY_NAME.remove(name, shared);
  }
}

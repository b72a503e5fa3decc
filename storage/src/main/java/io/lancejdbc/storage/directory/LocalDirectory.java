package io.lancejdbc.storage.directory;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.StoredTable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A directory on this machine. */
public final class LocalDirectory extends DirectoryBackend {

  private static final CharMatcher SEPARATORS = CharMatcher.anyOf("/" + File.separator);

  private final Path directory;
  private final @Nullable Closeable temporary;

  /** Opens an existing directory, which is given up at close if it is temporary. */
  public LocalDirectory(Path directory, @Nullable Closeable temporary, boolean manifestEnabled) {
    super(LocalPaths.text(directory), Map.of(), manifestEnabled);
    this.directory = directory;
    this.temporary = temporary;
  }

  @Override
  Collection<String> folderTables(Cancellation cancellation) {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        String name = DirectoryLayout.tableName(LocalPaths.fileName(entry));
        if (name != null && isTable(entry)) {
          names.add(name);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      throw SqlState.IO_ERROR.error("Cannot list " + root + "; it is gone or may not be read", e);
    }
    return names;
  }

  @Override
  @Nullable StoredTable folderTable(String name, Cancellation cancellation) {
    if (name.isEmpty() || SEPARATORS.matchesAnyOf(name)) {
      return null;
    }
    Path folder = resolve(name + DirectoryLayout.TABLE_SUFFIX);
    // On Windows a name such as D:t would lead to another drive.
    return folder != null
            && LocalPaths.fileName(folder).startsWith(name)
            && isTable(folder)
            && !differsInCase(folder)
        ? new StoredTable(LocalPaths.text(folder))
        : null;
  }

  /** A file system that ignores case would give one table several names and locations. */
  private static boolean differsInCase(Path folder) {
    try {
      String asked = LocalPaths.fileName(folder);
      String stored = LocalPaths.fileName(folder.toRealPath(LinkOption.NOFOLLOW_LINKS));
      return !stored.equals(asked) && stored.equalsIgnoreCase(asked);
    } catch (IOException e) {
      // Opening the table reports what is wrong with it.
      return false;
    }
  }

  @Override
  NamespaceManifest readManifest(Cancellation cancellation) {
    return Files.exists(directory.resolve(DirectoryLayout.MANIFEST))
        ? refreshManifest(cancellation)
        : NamespaceManifest.EMPTY;
  }

  @Override
  @Nullable StoredTable registeredTable(String location) {
    Path folder = resolve(location);
    return folder != null
            && folder.normalize().startsWith(directory)
            && DirectoryLayout.isDataset(folder)
        ? new StoredTable(LocalPaths.text(folder))
        : null;
  }

  @Override
  public Changes changes(ExecutionContext context) {
    return new LocalChanges(this, context);
  }

  @Override
  public void close() {
    if (temporary != null) {
      try {
        temporary.close();
      } catch (IOException e) {
        throw SqlState.IO_ERROR.error("Cannot remove the temporary catalog " + directory, e);
      }
    }
  }

  Path path() {
    return directory;
  }

  /** Tells whether a dataset lies in a folder of exactly this spelling. */
  boolean holdsTable(String location) {
    Path folder = resolve(location);
    return folder != null && DirectoryLayout.isDataset(folder) && !differsInCase(folder);
  }

  @Nullable Path resolve(String relative) {
    try {
      return LocalPaths.resolve(directory, relative);
    } catch (InvalidPathException e) {
      return null;
    }
  }

  private static boolean isTable(Path folder) {
    return DirectoryLayout.isDataset(folder)
        && !Files.exists(folder.resolve(DirectoryLayout.DEREGISTERED));
  }
}

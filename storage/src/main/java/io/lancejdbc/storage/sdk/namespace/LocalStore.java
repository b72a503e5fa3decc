package io.lancejdbc.storage.sdk.namespace;

import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.config.LocalPaths;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.StoredTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A directory on this machine, read without the SDK, which misses folders with unusual names. */
public final class LocalStore implements DirectoryStore {

  private static final String DEREGISTERED_MARKER = ".lance-deregistered";
  private static final CharMatcher SEPARATORS = CharMatcher.anyOf("/" + File.separator);

  private final Path root;
  private final boolean temporary;
  private final LocalManifest manifest;

  /** Opens an existing directory, which is removed at close if it is temporary. */
  public LocalStore(Path root, boolean temporary) {
    this.root = root;
    this.temporary = temporary;
    this.manifest = new LocalManifest(root);
  }

  @Override
  public Collection<String> folderTables(Cancellation cancellation) {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(root)) {
      for (Path entry : entries) {
        String folder = LocalPaths.fileName(entry);
        int length = folder.length() - DirectoryLayout.TABLE_SUFFIX.length();
        if (length > 0 && folder.endsWith(DirectoryLayout.TABLE_SUFFIX) && isTable(entry)) {
          names.add(folder.substring(0, length));
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      throw SqlState.IO_ERROR.error(
          "Cannot list " + LocalPaths.text(root) + "; it is gone or may not be read", e);
    }
    return names;
  }

  @Override
  public @Nullable StoredTable folderTable(String name, Cancellation cancellation) {
    if (name.isEmpty() || SEPARATORS.matchesAnyOf(name)) {
      return null;
    }
    Path folder = resolve(name + DirectoryLayout.TABLE_SUFFIX);
    return folder != null && isTable(folder) ? new StoredTable(LocalPaths.text(folder)) : null;
  }

  @Override
  public NamespaceManifest manifest(Cancellation cancellation) {
    return manifest.latest();
  }

  @Override
  public @Nullable StoredTable registeredTable(String location) {
    Path folder = resolve(location);
    return folder != null
            && folder.normalize().startsWith(root)
            && DirectoryLayout.isDataset(folder)
        ? new StoredTable(LocalPaths.text(folder))
        : null;
  }

  @Override
  public Changes changes(boolean manifestEnabled) {
    return new LocalChanges(root, this, manifestEnabled);
  }

  @Override
  public Map<String, String> clientProperties() {
    return Map.of("root", LocalPaths.text(root));
  }

  @Override
  public void close() {
    if (temporary && Files.exists(root)) {
      try {
        MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
      } catch (IOException e) {
        throw SqlState.IO_ERROR.error("Cannot remove the temporary catalog " + root, e);
      }
    }
  }

  private @Nullable Path resolve(String relative) {
    try {
      return LocalPaths.resolve(root, relative);
    } catch (InvalidPathException e) {
      return null;
    }
  }

  private static boolean isTable(Path folder) {
    return DirectoryLayout.isDataset(folder) && !Files.exists(folder.resolve(DEREGISTERED_MARKER));
  }
}

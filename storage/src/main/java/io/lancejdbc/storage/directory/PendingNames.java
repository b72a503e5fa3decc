package io.lancejdbc.storage.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.StagingFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * A note of the folders that a change of a local directory is about to move. Their names leave the
 * manifest if no table lies there in the end, even if another process has to see to it. Only the
 * holder of the directory's lock may use it.
 */
record PendingNames(LocalDirectory directory, ManifestWriter writer, boolean sync) {
  private static final String FILE = ".pending-names";

  /** No folder of the directory's own has one in its name. */
  private static final String SEPARATOR = "/";

  /** A full disk must not stop the drop that would free it, and a name that stays does no harm. */
  void add(List<String> folders) {
    try {
      String all = String.join(SEPARATOR, Iterables.concat(read(), folders));
      directory.files.put(FILE, all.getBytes(UTF_8), sync);
    } catch (IOException e) {
      LoggerFactory.getLogger(PendingNames.class).debug("No note: {}", e.toString());
    }
  }

  boolean exist() {
    return directory.manifestEnabled && Files.exists(directory.path().resolve(FILE));
  }

  void settle() {
    if (!exist()) {
      return;
    }
    try {
      List<String> empty = read().stream().filter(this::isFree).toList();
      if (!empty.isEmpty()) {
        writer.edit(rows -> rows.removeAt(empty));
      }
      directory.files.delete(FILE);
    } catch (IOException e) {
      throw StagingFolder.failure("remove", directory.path().resolve(FILE), e);
    }
  }

  /** Another program may have declared the name since. */
  private boolean isFree(String folder) {
    Path reserved = directory.resolve(folder + "/" + DirectoryLayout.RESERVED);
    return !directory.holdsTable(folder) && (reserved == null || !Files.exists(reserved));
  }

  private List<String> read() throws IOException {
    try {
      return Splitter.on(SEPARATOR).splitToList(new String(directory.files.read(FILE), UTF_8));
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }
}

package io.lancejdbc.storage.sdk.damage;

import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.table.DeletionFiles;
import io.lancejdbc.storage.index.StoredIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.index.Index;

/**
 * The files in a local table's own folder that one version reads.
 *
 * @param bytes the size of all data files
 */
record StoredFiles(Path root, Map<Integer, Part> fragments, long bytes) {
  /** The assumed size of a row where the manifest gives none. */
  private static final long UNKNOWN_ROW_BYTES = 4_096;

  /** A fragment; its rows include the deleted ones. */
  record Part(int id, List<Path> data, @Nullable Path deletions, long rows, long bytes) {}

  /** The files of all indexes, by the name of the column that holds the indexed field. */
  record Indexes(Map<String, List<Path>> byColumn) {}

  static StoredFiles read(List<FragmentEntry> fragments, Path root) {
    Map<Integer, Part> parts = new HashMap<>();
    long bytes = 0;
    for (FragmentEntry fragment : fragments) {
      Part part = part(fragment, root);
      parts.put(part.id(), part);
      bytes += part.bytes();
    }
    return new StoredFiles(root, parts, bytes);
  }

  Indexes readIndexes(Dataset dataset, List<StoredIndex> indexes) {
    Map<String, List<Path>> files = new HashMap<>();
    for (Index segment : dataset.getIndexes()) {
      for (StoredIndex index : indexes) {
        if (index.name().equals(segment.name()) && !index.paths().isEmpty()) {
          files
              .computeIfAbsent(index.paths().get(0).get(0), column -> new ArrayList<>())
              .addAll(list(root.resolve("_indices/" + segment.uuid())));
        }
      }
    }
    return new Indexes(files);
  }

  private static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    } catch (IOException e) {
      // Lance reports an index that it cannot find.
      return List.of();
    }
  }

  private static Part part(FragmentEntry fragment, Path root) {
    List<Path> data = new ArrayList<>();
    long bytes = 0;
    for (DataFileEntry file : fragment.getFilesList()) {
      long size = file.getSize();
      bytes += size == 0 ? fragment.getPhysicalRows() * UNKNOWN_ROW_BYTES : size;
      if (!file.hasBaseId()) {
        data.add(root.resolve("data/" + file.getPath()));
      }
    }
    return new Part(
        (int) fragment.getId(), data, deletions(fragment, root), fragment.getPhysicalRows(), bytes);
  }

  private static @Nullable Path deletions(FragmentEntry fragment, Path root) {
    DeletionFileEntry file = fragment.getDeletionFile();
    return !fragment.hasDeletionFile() || file.hasBaseId()
        ? null
        : root.resolve("_deletions/" + DeletionFiles.name(fragment.getId(), file));
  }
}

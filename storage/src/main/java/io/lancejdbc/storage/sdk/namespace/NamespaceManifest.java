package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.sdk.damage.TrialRead;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.version.Scanners;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.Dataset;
import org.lance.Version;
import org.lance.ipc.ScanOptions;

/**
 * An in-memory copy of one version of a directory's {@code __manifest} table. It is read as the
 * plain table that the namespace specification defines, because the SDK's {@code
 * DirectoryNamespace} writes when it connects, splices names into filters, and scans the table for
 * every request.
 */
final class NamespaceManifest {

  static final NamespaceManifest EMPTY = new NamespaceManifest(0, Instant.EPOCH);

  static final String ID = "object_id";
  static final String LOCATION = "location";
  private static final String TYPE = "object_type";
  private static final List<String> COLUMNS = List.of(ID, TYPE, LOCATION);

  private final long version;
  private final Instant committed;
  private final Map<List<String>, Set<String>> namespaces = new HashMap<>();
  private final Map<List<String>, Map<String, String>> tables = new HashMap<>();
  private final Set<String> locations = new HashSet<>();

  private NamespaceManifest(long version, Instant committed) {
    this.version = version;
    this.committed = committed;
  }

  /** Returns the latest version at {@code uri}: this one, if it still is the latest. */
  NamespaceManifest refreshed(String uri, Map<String, String> storageOptions) {
    NativeRuntime.ensureLoaded();
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        Dataset dataset = Datasets.open(uri, storageOptions, allocator)) {
      if (dataset == null) {
        return EMPTY;
      }
      Version latest = dataset.getVersion();
      NamespaceManifest manifest =
          new NamespaceManifest(latest.getId(), latest.getDataTime().toInstant());
      if (manifest.version == version && manifest.committed.equals(committed)) {
        return this;
      }
      manifest.load(dataset);
      return manifest;
    }
  }

  long version() {
    return version;
  }

  Set<String> namespaces(List<String> parent) {
    return namespaces.getOrDefault(parent, Set.of());
  }

  /** Returns the location of each table, by name. */
  Map<String, String> tables(List<String> namespace) {
    return tables.getOrDefault(namespace, Map.of());
  }

  /** Tells whether a folder holds a registered table, which then has only its registered name. */
  boolean claims(String folder) {
    return locations.contains(folder);
  }

  private void load(Dataset dataset) {
    try {
      TrialRead.check(dataset, COLUMNS);
      forEachRow(
          dataset,
          new ScanOptions.Builder().columns(COLUMNS),
          (batch, row) ->
              add(text(batch, ID, row), text(batch, TYPE, row), text(batch, LOCATION, row)));
    } catch (IOException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  static void forEachRow(
      Dataset manifest, ScanOptions.Builder scan, ObjIntConsumer<VectorSchemaRoot> action) {
    try (ArrowReader reader = Scanners.open(manifest, scan.build())) {
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        IntStream.range(0, batch.getRowCount()).forEach(row -> action.accept(batch, row));
      }
    } catch (IOException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  static String text(VectorSchemaRoot batch, String column, int row) {
    return Objects.toString(batch.getVector(column).getObject(row), "");
  }

  private void add(String id, String type, String location) {
    List<String> levels = ObjectIds.STANDARD.split(id);
    List<String> parent = Ids.parent(levels);
    String name = Ids.name(levels);
    if (name.isEmpty()) {
      return;
    }
    if (type.equals("namespace")) {
      namespaces.computeIfAbsent(parent, unused -> new HashSet<>()).add(name);
    } else if (type.equals("table") && !location.isEmpty()) {
      tables.computeIfAbsent(parent, unused -> new HashMap<>()).put(name, location);
      locations.add(location);
    }
  }
}

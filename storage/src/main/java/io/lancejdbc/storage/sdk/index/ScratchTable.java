package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.spill.ScratchFolder;
import io.lancejdbc.format.commit.ShallowClone;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.NewFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.version.SdkDatasets;
import io.lancejdbc.storage.sdk.write.WriteFailures;
import io.lancejdbc.storage.table.Conflicts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.lance.Dataset;
import org.lance.ReadOptions;
import org.slf4j.LoggerFactory;

/**
 * Lets the SDK work on indexes without committing to a table, which it cannot do safely. It commits
 * to a shallow clone in the temporary directory, from which the new files are copied.
 */
public final class ScratchTable {
  private static final int COPY_BYTES = 1 << 20;
  private static final long MAX_SILENT_BYTES = 16 << 20;

  private final TableLocation location;
  private final Cancellation cancellation;
  private final ScratchFolder folder;
  private final Store store;

  private ScratchTable(TableLocation location, ExecutionContext context) throws IOException {
    this.location = location;
    cancellation = context.cancellation();
    folder = ScratchFolder.in(context.settings().tempDirectory(), "index");
    store = Stores.open(LocalPaths.text(folder.path()), Map.of());
  }

  /**
   * Does work on a clone of a version, which need not be published. A cancelled caller returns at
   * once, and the work is thrown away when it ends.
   *
   * @param segments those of the version's indexes that the work is to see
   */
  public static NewSegments run(
      TableLocation location,
      TableManifest version,
      List<IndexEntry> segments,
      ExecutionContext context,
      Consumer<Dataset> work) {
    NativeRuntime.checkLibrary("build an index of table " + location);
    return NativeCalls.call(
        location,
        context.cancellation(),
        () -> {
          try {
            return new ScratchTable(location, context).run(version, segments, work);
          } catch (Exception e) {
            // The SDK throws IOException without declaring it.
            throw WriteFailures.translate(location, e);
          }
        },
        NewSegments::discard);
  }

  private NewSegments run(TableManifest version, List<IndexEntry> segments, Consumer<Dataset> work)
      throws IOException {
    try {
      TableManifest clone = ShallowClone.write(version, segments, store);
      try (Dataset dataset =
          SdkDatasets.source(cloneLocation(), new ReadOptions.Builder()).build()) {
        work.accept(dataset);
      }
      cancellation.check();
      if (!version.store().isRemote() && version.store().list("").isEmpty()) {
        // Writing the files would make the table's folder again.
        throw Conflicts.conflict(location, "dropped it");
      }
      List<IndexEntry> after = Objects.requireNonNull(ManifestFiles.latest(store, clone)).indexes();
      List<IndexEntry> added =
          without(after, segments).stream()
              .map(segment -> segment.toBuilder().setTableVersion(version.version()).build())
              .toList();
      return copy(new NewSegments(version, added, without(segments, after)), version.store());
    } finally {
      remove();
    }
  }

  /** The catalog goes on renewing the credentials, and never learns of the clone's versions. */
  private TableLocation cloneLocation() {
    CatalogLink catalog = location.catalog();
    CatalogLink renewing =
        catalog == null
            ? null
            : new CatalogLink(
                LentClients.forBranch(catalog.client(), store.uri()), catalog.id(), false, null);
    return new TableLocation(
        location.schema(), location.name(), store.uri(), location.storageOptions(), renewing);
  }

  private static List<IndexEntry> without(List<IndexEntry> all, List<IndexEntry> some) {
    return all.stream()
        .filter(segment -> some.stream().noneMatch(other -> other.getId().equals(segment.getId())))
        .toList();
  }

  private NewSegments copy(NewSegments built, Store table) throws IOException {
    try {
      Map<String, Long> sizes = new LinkedHashMap<>();
      for (IndexEntry segment : built.added()) {
        String files = NewSegments.folder(segment);
        store.walk(files).forEach(file -> sizes.put(files + "/" + file.name(), file.size()));
      }
      long bytes = sizes.values().stream().mapToLong(Long::longValue).sum();
      if (bytes > MAX_SILENT_BYTES) {
        cancellation.progress().beginPhase("Storing the index", bytes);
      }
      for (String path : sizes.keySet()) {
        copy(path, table.cancelledBy(cancellation));
      }
      return built;
    } catch (IOException | RuntimeException e) {
      built.discard();
      throw e;
    }
  }

  private void copy(String path, Store table) throws IOException {
    byte[] buffer = new byte[COPY_BYTES];
    try (InputStream in = Files.newInputStream(folder.path().resolve(path));
        NewFile out = table.create(path)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        cancellation.check();
        out.write(buffer, 0, count);
        cancellation.progress().advance(count);
      }
      out.finish();
    }
  }

  private void remove() {
    try {
      folder.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(ScratchTable.class)
          .warn("Cannot remove {}: {}", folder.path(), e.toString());
    }
  }
}

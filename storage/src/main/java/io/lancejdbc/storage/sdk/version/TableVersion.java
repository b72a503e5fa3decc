package io.lancejdbc.storage.sdk.version;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.SchemaField;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.TableSchema;
import io.lancejdbc.storage.ColumnMetadata;
import io.lancejdbc.storage.Constraints;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexDeclarations;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;

/**
 * One version of a table. Its manifest tells all that describes it, and the SDK's handle is opened
 * only for a job that needs Lance's library.
 */
public final class TableVersion implements NativeCalls.Handle {
  private final TableLocation location;
  private final TableManifest manifest;
  private final RefCounted<TableCaches> caches;
  private final RefCounted<TableVersion> self = new RefCounted<>(this, TableVersion::close);
  private final StoredSchema schema;
  private final boolean legacy;
  private final VersionMemo derived = new VersionMemo();
  private final Supplier<SdkLimits> limits;
  private final Supplier<VersionTotals> totals;
  private final Supplier<List<IndexDeclaration>> declarations =
      Suppliers.memoize(this::readDeclarations);
  private volatile boolean published = true;
  private volatile @Nullable Dataset dataset;
  private volatile @Nullable Fragments fragments;
  private volatile @Nullable List<StoredIndex> indexes;

  private TableVersion(
      TableLocation location, TableManifest manifest, RefCounted<TableCaches> caches) {
    this.location = location;
    this.manifest = manifest;
    schema = describe(manifest);
    legacy = hasLegacyFiles(manifest);
    limits = Suppliers.memoize(() -> SdkLimits.of(manifest));
    totals = Suppliers.memoize(() -> VersionTotals.of(manifest));
    this.caches = caches.retain();
  }

  /** Returns the first reference to a version, which adds one to some caches. */
  static RefCounted<TableVersion> of(
      TableLocation location, TableManifest manifest, RefCounted<TableCaches> caches) {
    return new TableVersion(location, manifest, caches).self;
  }

  /** Returns the first reference to a version with caches of its own. */
  public static RefCounted<TableVersion> alone(TableLocation location, TableManifest manifest) {
    RefCounted<TableCaches> caches = TableCaches.create();
    try {
      return of(location, manifest, caches);
    } finally {
      caches.release();
    }
  }

  /** Returns the first reference to a version whose manifest Lance's library would not find. */
  public static RefCounted<TableVersion> unpublished(
      TableLocation location, TableManifest manifest) {
    RefCounted<TableVersion> version = alone(location, manifest);
    version.get().published = false;
    return version;
  }

  /** Returns the first reference to an earlier version, with the same caches if they suit it. */
  RefCounted<TableVersion> earlier(TableManifest version) {
    return caches.get().suit(version, manifest)
        ? of(location, version, caches)
        : alone(location, version);
  }

  private static StoredSchema describe(TableManifest manifest) {
    TableSchema stored = manifest.schema();
    List<Field> fields = stored.arrowFields();
    List<String> key = new ArrayList<>();
    for (SchemaField field : stored.primaryKey()) {
      key.add(String.join(".", Objects.requireNonNull(stored.paths().get(field.id()))));
    }
    Map<String, String> metadata = manifest.schemaMetadata();
    String comment =
        manifest
            .tableMetadata()
            .getOrDefault(ColumnMetadata.COMMENT, metadata.get(ColumnMetadata.COMMENT));
    return new StoredSchema(
        fields,
        ColumnMetadata.columnsOf(fields),
        List.copyOf(key),
        Constraints.read(metadata, fields),
        Strings.emptyToNull(comment),
        stored.paths());
  }

  public static Constraints constraintsOf(TableManifest manifest) {
    return Constraints.read(manifest.schemaMetadata(), manifest.schema().arrowFields());
  }

  /** Lance 0.16 could name one version in the manifest and write files of another. */
  private static boolean hasLegacyFiles(TableManifest manifest) {
    for (FragmentEntry fragment : manifest.proto().getFragmentsList()) {
      for (DataFileEntry file : fragment.getFilesList()) {
        if (file.getMajorVersion() == 0
            && FragmentFile.version(file).equals(FragmentFile.LEGACY_VERSION)) {
          return true;
        }
      }
    }
    return manifest.proto().getFragmentsCount() == 0
        && manifest.fileVersion().equals(FragmentFile.LEGACY_VERSION);
  }

  @Override
  public void checkNotRemoved(TableLocation table, Exception failure) {
    VanishedVersions.check(table, this, failure);
  }

  public TableManifest manifest() {
    return manifest;
  }

  /** Returns what the SDK cannot do with this version, which is known without its library. */
  public SdkLimits limits() {
    return limits.get();
  }

  /** Tells whether {@link #dataset} can work. It loads the library, so ask it last. */
  public boolean canOpenDataset() {
    return published && limits().reading() == null && NativeRuntime.hasLibrary();
  }

  /**
   * Returns the SDK's handle, for which the caller must hold a reference. It may call into Lance.
   */
  public Dataset dataset() {
    Dataset known = dataset;
    return known != null ? known : openDataset();
  }

  private synchronized Dataset openDataset() {
    Dataset known = dataset;
    if (known == null) {
      limits().checkReadable(location);
      NativeRuntime.checkLibrary("do this with table " + location);
      known = SdkDatasets.open(location, manifest, caches.get().session());
      dataset = known;
    }
    return known;
  }

  public RefCounted<TableCaches> caches() {
    return caches;
  }

  public StoredSchema schema() {
    return schema;
  }

  public VersionTotals totals() {
    return totals.get();
  }

  public boolean hasStableRowIds() {
    return manifest.hasStableRowIds();
  }

  /** Tells whether the files have the legacy format, which only the SDK reads. */
  public boolean isLegacy() {
    return legacy;
  }

  public @Nullable Fragments knownFragments() {
    return fragments;
  }

  /** Reads no file, unless an old writer left the numbers of rows out of the manifest. */
  public Fragments fragments() throws IOException {
    Fragments known = fragments;
    if (known == null) {
      known = Fragments.read(manifest);
      fragments = known;
    }
    return known;
  }

  /** Returns the indexes by name, without reading a file. */
  public List<StoredIndex> indexes() {
    List<StoredIndex> known = indexes;
    if (known == null) {
      try {
        known = manifest.indexes().isEmpty() ? List.of() : new StoredIndexes(location, self).read();
      } catch (MalformedFileException e) {
        throw LanceFailures.translate(location, e);
      }
      indexes = known;
    }
    return known;
  }

  /** Returns the declarations of indexes, without those that have lost their column unbuilt. */
  public List<IndexDeclaration> declarations() {
    return declarations.get();
  }

  private List<IndexDeclaration> readDeclarations() {
    List<IndexDeclaration> found = new ArrayList<>();
    for (IndexDeclaration index : IndexDeclarations.of(manifest)) {
      DataType column = schema.typeAt(index.path());
      if (isBuilt(index) || (column != null && index.kind().takes(column))) {
        found.add(index);
      }
    }
    return found;
  }

  /** Returns the indexes that are declared, and have no files yet. */
  public List<StoredIndex> pendingIndexes() {
    return declarations().stream()
        .filter(index -> !isBuilt(index))
        .map(IndexDeclaration::pending)
        .toList();
  }

  private boolean isBuilt(IndexDeclaration index) {
    return manifest.indexes().stream().anyMatch(segment -> segment.getName().equals(index.name()));
  }

  public VersionMemo derived() {
    return derived;
  }

  private void close() {
    derived.close();
    Dataset opened = dataset;
    if (opened != null) {
      opened.close();
    }
    caches.release();
  }
}

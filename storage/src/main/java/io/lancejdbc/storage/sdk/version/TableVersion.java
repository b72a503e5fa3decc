package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.manifest.ManifestStamp;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.VersionMemo;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.Version;

/** An open version of a dataset, which never moves to another, and what its manifest says. */
public final class TableVersion implements NativeCalls.Handle {
  private final Dataset dataset;
  private final RefCounted<TableCaches> caches;
  private final Identity identity;
  private final StoredSchema schema;
  private final boolean stableRowIds;
  private final boolean legacy;
  private final VersionMemo derived = new VersionMemo();
  private volatile @Nullable Fragments fragments;
  private volatile @Nullable List<StoredIndex> indexes;
  private volatile @Nullable ManifestStamp stamp;

  /** Tells a version from one of the same number in a table that was dropped and made again. */
  public record Identity(long number, Instant committed, Map<String, String> summary) {
    static Identity of(Dataset dataset) {
      Version version = dataset.getVersion();
      return new Identity(
          version.getId(), version.getDataTime().toInstant(), version.getMetadata());
    }
  }

  private TableVersion(Dataset dataset, RefCounted<TableCaches> caches) throws IOException {
    this.dataset = dataset;
    identity = Identity.of(dataset);
    schema = SchemaReader.read(dataset);
    stableRowIds = dataset.hasStableRowIds();
    legacy = dataset.getLanceFileFormatVersion().startsWith("0.");
    this.caches = caches.retain();
  }

  /** Takes over a dataset, even when that fails, and adds a reference to its caches. */
  static RefCounted<TableVersion> adopt(Dataset dataset, RefCounted<TableCaches> caches)
      throws IOException {
    try {
      return new RefCounted<>(new TableVersion(dataset, caches), TableVersion::close);
    } catch (IOException | RuntimeException e) {
      dataset.close();
      throw e;
    }
  }

  @Override
  public void checkNotRemoved(TableLocation table, Exception failure) {
    VanishedVersions.check(table, this, failure);
  }

  public Dataset dataset() {
    return dataset;
  }

  public RefCounted<TableCaches> caches() {
    return caches;
  }

  public Identity identity() {
    return identity;
  }

  /** Notes the stamp that was taken before this version was opened as the latest. */
  void stamp(ManifestStamp taken) {
    if (taken.standsFor(identity.number())) {
      stamp = taken;
    }
  }

  boolean hasStamp(ManifestStamp latest) {
    return latest.equals(stamp);
  }

  public StoredSchema schema() {
    return schema;
  }

  public boolean hasStableRowIds() {
    return stableRowIds;
  }

  /**
   * Tells whether Lance seeks to an offset. Otherwise it reads from the start and cuts a batch,
   * whose booleans then begin inside a byte, which Arrow's import overlooks.
   */
  public boolean seeks() {
    return !legacy && !stableRowIds;
  }

  /** Tells whether the files have the legacy format, where a batch size cuts batches likewise. */
  public boolean isLegacy() {
    return legacy;
  }

  public @Nullable Fragments knownFragments() {
    return fragments;
  }

  /** Calls into Lance unless the fragments are known. */
  public Fragments fragments() {
    Fragments known = Objects.requireNonNullElseGet(fragments, () -> Fragments.read(dataset));
    fragments = known;
    return known;
  }

  public @Nullable List<StoredIndex> knownIndexes() {
    return indexes;
  }

  /** Calls into Lance unless the indexes are known. */
  public List<StoredIndex> indexes() {
    List<StoredIndex> known =
        Objects.requireNonNullElseGet(
            indexes, () -> StoredIndexes.read(dataset, schema, this::fragments));
    indexes = known;
    return known;
  }

  public VersionMemo derived() {
    return derived;
  }

  private void close() {
    derived.close();
    dataset.close();
    caches.release();
  }
}

package io.lancejdbc.format.commit;

import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Manifests.BytesPair;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.FeatureFlags;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The next version of a table. It starts as a copy of the latest, so all that no edit touches
 * survives, known or not. A draft takes one operation, and any edits of metadata and indexes.
 */
public final class ManifestDraft {
  private static final String MEM_WAL_INDEX = "__lance_mem_wal";

  final Store store;
  final @Nullable TableManifest previous;

  /** Holds all but the fragments. */
  final Manifest.Builder manifest;

  final NavigableMap<Long, FragmentEntry> fragments = new TreeMap<>();
  final List<IndexEntry> indexes = new ArrayList<>();
  final Transaction.Builder transaction;

  /** The highest id that any fragment has had or may have, or -1. */
  long maxFragmentId = -1;

  /** The version of which this began as a copy. */
  @Nullable TableManifest source;

  boolean changesRows;
  boolean claimsKeys;
  @Nullable KeyFilter keys;

  private ManifestDraft(Store store, @Nullable TableManifest previous, long readVersion) {
    this.store = store;
    this.previous = previous;
    manifest = Manifest.newBuilder();
    transaction =
        Transaction.newBuilder().setReadVersion(readVersion).setUuid(UUID.randomUUID().toString());
  }

  /** Begins the version after one. */
  public static ManifestDraft after(TableManifest latest) throws IOException {
    checkWritable(latest);
    ManifestDraft draft = new ManifestDraft(latest.store(), latest, latest.version());
    draft.copy(latest);
    draft.manifest.setVersion(latest.version() + 1);
    return draft;
  }

  /** Begins the first version of a table, which {@link #overwrite} must fill. */
  public static ManifestDraft first(Store table, boolean stableRowIds) {
    ManifestDraft draft = new ManifestDraft(table, null, 0);
    long flags = stableRowIds ? FeatureFlags.STABLE_ROW_IDS : 0;
    draft.manifest.setVersion(1).setReaderFlags(flags).setWriterFlags(flags);
    return draft;
  }

  /** Refuses a table whose writers must know something that this one does not. */
  public static void checkWritable(TableManifest table) throws UnsupportedFormatException {
    FeatureFlags.check("writer", table.proto().getWriterFlags(), FeatureFlags.BASIC);
    FeatureFlags.check("reader", table.proto().getReaderFlags(), FeatureFlags.BASIC);
    for (IndexEntry index : table.indexes()) {
      if (index.getName().equals(MEM_WAL_INDEX)) {
        throw new UnsupportedFormatException("a MemWAL");
      }
    }
  }

  private void copy(TableManifest version) {
    source = version;
    Manifest proto = version.proto();
    manifest.clear().mergeFrom(proto).clearFragments();
    fragments.clear();
    for (FragmentEntry fragment : proto.getFragmentsList()) {
      fragments.put(fragment.getId(), fragment);
      maxFragmentId = Math.max(maxFragmentId, fragment.getId());
    }
    if (proto.hasMaxFragmentId()) {
      maxFragmentId = Math.max(maxFragmentId, Integer.toUnsignedLong(proto.getMaxFragmentId()));
    }
    indexes.clear();
    indexes.addAll(version.indexes());
  }

  /** Returns the version that this one follows, which must exist. */
  public TableManifest previous() {
    return Objects.requireNonNull(previous);
  }

  public RowEdits rows() {
    return new RowEdits(this);
  }

  public FieldEdits columns() {
    return new FieldEdits(this);
  }

  public IndexEdits indexes() {
    return new IndexEdits(this);
  }

  public MetadataEdits metadata() {
    return new MetadataEdits(this);
  }

  /** Replaces the columns, rows and indexes. The config and the table's metadata stay. */
  public void overwrite(
      List<FieldEntry> fields,
      Map<String, String> schemaMetadata,
      String fileVersion,
      List<FragmentEntry> written)
      throws IOException {
    List<BytesPair> pairs = MetadataEdits.pairs(schemaMetadata);
    manifest.clearFields().addAllFields(fields).clearSchemaMetadata().addAllSchemaMetadata(pairs);
    manifest.setFileFormat(
        Manifest.FileFormat.newBuilder().setName("lance").setVersion(fileVersion));
    source = null;
    fragments.clear();
    indexes.clear();
    // Lance numbers from 0 again here, and programs see these ids.
    for (FragmentEntry fragment : Lineage.ofNewRows(this, written)) {
      put(fragment.toBuilder().setId(fragments.size()).build());
    }
    transaction.setOverwrite(
        Transaction.Overwrite.newBuilder()
            .addAllFragments(fragments.values())
            .addAllFields(fields)
            .addAllSchemaMetadata(pairs));
  }

  /**
   * Takes the columns and metadata of a version that was built on the previous one, with the same
   * rows.
   */
  public void adopt(TableManifest unpublished) throws IOException {
    long version = manifest.getVersion();
    copy(unpublished);
    manifest.setVersion(version);
    transaction.setMerge(
        Transaction.Merge.newBuilder()
            .addAllFragments(fragments.values())
            .addAllFields(manifest.getFieldsList())
            .addAllSchemaMetadata(manifest.getSchemaMetadataList()));
  }

  /** Brings an earlier version back. No fragment id or row id is given out again afterwards. */
  public void restore(TableManifest earlier) throws IOException {
    checkWritable(earlier);
    long version = manifest.getVersion();
    long nextRowId = Math.max(manifest.getNextRowId(), earlier.proto().getNextRowId());
    copy(earlier);
    manifest.setVersion(version).setNextRowId(nextRowId);
    transaction.setRestore(Transaction.Restore.newBuilder().setVersion(earlier.version()));
    metadata().setTableMetadata(CommitStamps.KEY, previous().tableMetadata().get(CommitStamps.KEY));
    metadata().setTableMetadata(Reservation.KEY, null);
  }

  /** Sets fragment ids aside for a later {@link Compaction}, and returns the first. */
  public long reserveFragments(int count) {
    maxFragmentId += count;
    transaction.setReserveFragments(Transaction.ReserveFragments.newBuilder().setCount(count));
    return maxFragmentId - count + 1;
  }

  /** Tells whether no edit was made, so that there is nothing to publish. */
  public boolean isEmpty() {
    return !changesRows
        && transaction.getOperationCase() == Transaction.OperationCase.OPERATION_NOT_SET;
  }

  /** Returns the version as it stands, which can be read before it is published. */
  public NextVersion build(boolean sync) throws IOException {
    String path =
        ManifestFiles.path(
            manifest.getVersion(), previous == null || ManifestFiles.isDescending(previous));
    Transaction.Builder record = transaction.clone();
    if (changesRows) {
      rows().describe(record);
    }
    if (sync && !store.isRemote()) {
      CommitRecords.markSynced(record);
    }
    byte[] bytes = ManifestBytes.of(this, record.build());
    TableManifest next = TableManifest.parse(store, path, bytes);
    return new NextVersion(previous, next, bytes, NewFiles.of(previous, next), sync);
  }

  boolean hasStableRowIds() {
    return (manifest.getReaderFlags() & FeatureFlags.STABLE_ROW_IDS) != 0;
  }

  /** Adds a fragment after all others, and returns it with its id. */
  FragmentEntry append(FragmentEntry fragment) {
    FragmentEntry numbered = fragment.toBuilder().setId(maxFragmentId + 1).build();
    put(numbered);
    return numbered;
  }

  void put(FragmentEntry fragment) {
    fragments.put(fragment.getId(), fragment);
    maxFragmentId = Math.max(maxFragmentId, fragment.getId());
  }
}

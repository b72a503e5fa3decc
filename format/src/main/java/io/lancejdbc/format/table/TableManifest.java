package io.lancejdbc.format.table;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Manifests.BasePath;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Manifests.IndexSection;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, as its manifest file describes it. It never changes, and any thread may
 * use it. What lies in other files is read when it is first asked for.
 */
public final class TableManifest {
  private static final long MAX_COMMIT_SECOND = 253_402_300_799L;

  private final Store store;
  private final String path;
  private final long fingerprint;
  private final Manifest proto;
  private final TableSchema schema;
  private final List<IndexEntry> indexes;
  private final @Nullable ByteString transaction;
  private final List<Fragment> fragments;
  private final Map<Integer, Fragment> fragmentsById;
  private final Map<Integer, Store> bases = new ConcurrentHashMap<>();
  private volatile @Nullable RowIdIndex rowIdIndex;
  private volatile @Nullable Object stamp;

  private TableManifest(Store store, String path, byte[] bytes) throws MalformedFileException {
    this.store = store;
    this.path = path;
    fingerprint = fingerprintOf(bytes);
    Sections sections = new Sections(bytes);
    long position = sections.mainPosition();
    proto = Sections.parse(Manifest.parser(), sections.at(position));
    long second = proto.getCommitted().getSeconds();
    // Zeroed bytes parse as an empty manifest, which would read as an empty table.
    if (!sections.isLast(position) || proto.getVersion() == 0) {
      throw new MalformedFileException("a part of it is missing");
    }
    if (second < 0 || second > MAX_COMMIT_SECOND) {
      throw new MalformedFileException("its time is out of range");
    }
    schema = new TableSchema(proto.getFieldsList());
    indexes =
        proto.hasIndexPosition()
            ? Sections.parse(IndexSection.parser(), sections.at(proto.getIndexPosition()))
                .getIndexesList()
            : List.of();
    transaction = transaction(proto, sections);
    List<Fragment> all = new ArrayList<>(proto.getFragmentsCount());
    fragmentsById = new HashMap<>(2 * proto.getFragmentsCount());
    for (FragmentEntry entry : proto.getFragmentsList()) {
      Fragment fragment = new Fragment(this, entry);
      // Lance 0.x kept the id that an appended fragment came with.
      if (fragmentsById.put(fragment.id(), fragment) != null
          && !proto.getWriter().getVersion().startsWith("0.")) {
        throw new MalformedFileException("two fragments have the id " + fragment.id());
      }
      all.add(fragment);
    }
    fragments = Collections.unmodifiableList(all);
  }

  /**
   * Reads the bytes of a manifest file.
   *
   * @param store the table's folder, or the branch's
   * @param path where the file lies in it
   */
  public static TableManifest parse(Store store, String path, byte[] bytes)
      throws MalformedFileException {
    try {
      TableManifest manifest = new TableManifest(store, path, bytes);
      long named = ManifestFiles.number(path.substring(path.lastIndexOf('/') + 1));
      if (named >= 0 && named != manifest.version()) {
        throw new MalformedFileException("it holds version " + manifest.version());
      }
      return manifest;
    } catch (MalformedFileException e) {
      throw new MalformedFileException(
          "the manifest " + store.uri() + "/" + path + " is damaged: " + e.getMessage(), e);
    }
  }

  private static @Nullable ByteString transaction(Manifest proto, Sections sections)
      throws MalformedFileException {
    if (proto.hasTransactionPosition()) {
      return sections.at(proto.getTransactionPosition());
    }
    return proto.hasInertTransactionPosition() && sections.has(proto.getInertTransactionPosition())
        ? sections.at(proto.getInertTransactionPosition())
        : null;
  }

  private static long fingerprintOf(byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return (long) bytes.length << Integer.SIZE | checksum.getValue();
  }

  /** Returns the folder of the table, or of its branch. */
  public Store store() {
    return store;
  }

  /** Returns the path of the manifest file in the store. */
  public String path() {
    return path;
  }

  /** Returns the message, with the fields that this driver does not know. */
  public Manifest proto() {
    return proto;
  }

  public long version() {
    return proto.getVersion();
  }

  public Instant committed() {
    return Instant.ofEpochSecond(
        proto.getCommitted().getSeconds(), proto.getCommitted().getNanos());
  }

  /** Tells a version from one of the same number in a table that was dropped and made again. */
  public boolean isSameCommit(TableManifest other) {
    return fingerprint == other.fingerprint
        && version() == other.version()
        && committed().equals(other.committed());
  }

  public TableSchema schema() {
    return schema;
  }

  public Map<String, String> config() {
    return Pairs.ofText(proto.getConfigList());
  }

  public Map<String, String> tableMetadata() {
    return Pairs.ofText(proto.getTableMetadataList());
  }

  public Map<String, String> schemaMetadata() {
    return Pairs.ofBytes(proto.getSchemaMetadataList());
  }

  public boolean hasStableRowIds() {
    return (proto.getReaderFlags() & FeatureFlags.STABLE_ROW_IDS) != 0;
  }

  /** Returns the version in which new data files are written, such as {@code 2.1}. */
  public String fileVersion() {
    if (proto.hasFileFormat()) {
      return proto.getFileFormat().getVersion();
    }
    if (!fragments.isEmpty() && proto.getFragments(0).getFilesCount() > 0) {
      return FragmentFile.version(proto.getFragments(0).getFiles(0));
    }
    return (proto.getWriterFlags() & FeatureFlags.VERSION_2_FILES) == 0
        ? FragmentFile.LEGACY_VERSION
        : "2.0";
  }

  /** Returns every segment of every index, and Lance's own entries, which are over no field. */
  public List<IndexEntry> indexes() {
    return indexes;
  }

  /** Returns the transaction that made this version, if the manifest file holds it. */
  public @Nullable ByteString transaction() {
    return transaction;
  }

  /** Returns all fragments in the order of their rows, unless an unknown feature changes them. */
  public List<Fragment> fragments() throws UnsupportedFormatException {
    checkFeatures();
    return fragments;
  }

  /** Returns the fragment with an id, or null. */
  public @Nullable Fragment fragment(int id) throws UnsupportedFormatException {
    checkFeatures();
    return fragmentsById.get(id);
  }

  private void checkFeatures() throws UnsupportedFormatException {
    if ((proto.getReaderFlags() & ~FeatureFlags.READABLE) != 0) {
      FeatureFlags.check("reader", proto.getReaderFlags(), FeatureFlags.READABLE);
    }
    if (proto.hasFileFormat() && !proto.getFileFormat().getName().equals("lance")) {
      throw new UnsupportedFormatException(
          "data files of the format " + proto.getFileFormat().getName());
    }
  }

  /** Tells whether rows may lie in a log, which grows without a new version. */
  public boolean hasMemWal() {
    return memWal() != null;
  }

  private @Nullable IndexEntry memWal() {
    for (IndexEntry index : indexes) {
      if (index.getName().equals(MemWal.INDEX_NAME)) {
        return index;
      }
    }
    return null;
  }

  /**
   * Refuses a version whose fragments are not all of its rows. If it {@link #hasMemWal}, each
   * statement that reads or counts rows must ask.
   */
  public void checkReadable() throws IOException {
    if (fragmentsById.size() < fragments.size()) {
      throw new UnsupportedFormatException("fragments that share an id");
    }
    checkFeatures();
    IndexEntry log = memWal();
    if (log != null) {
      MemWal.checkMerged(store, log);
    }
  }

  /** Returns the addresses of the stable row ids, which the table must have. */
  public RowIdIndex rowIdIndex() throws IOException {
    RowIdIndex known = rowIdIndex;
    if (known == null) {
      known = new RowIdIndex(fragments());
      rowIdIndex = known;
    }
    return known;
  }

  /**
   * Returns the folder of one kind of file.
   *
   * @param baseId the base path that the file's entry names, or null for the table's own folder
   * @param folder where a table keeps such files, such as {@code data}
   */
  public Store folder(@Nullable Integer baseId, String folder) throws MalformedFileException {
    if (baseId == null) {
      return store.folder(folder);
    }
    for (BasePath base : proto.getBasePathsList()) {
      if (base.getId() == baseId) {
        Store root = bases.computeIfAbsent(baseId, id -> store.at(base.getPath()));
        return base.getTableRoot() ? root.folder(folder) : root;
      }
    }
    throw new MalformedFileException("the manifest " + path + " lacks the base path " + baseId);
  }

  /** Returns what the store told of the file when this version was last found to be the latest. */
  @Nullable Object stamp() {
    return stamp;
  }

  void stamp(@Nullable Object found) {
    stamp = found;
  }
}

package io.lancejdbc.format.table;

import com.google.protobuf.ByteString;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Some rows of a version: their data files, which of them are deleted, and their ids. */
public final class Fragment {
  private static final int UNKNOWN = -1;

  private final TableManifest manifest;
  private final FragmentEntry entry;
  private volatile int countedRows = UNKNOWN;
  private volatile @Nullable RowIds rowIds;

  Fragment(TableManifest manifest, FragmentEntry entry) throws MalformedFileException {
    if (!isInt(entry.getId())
        || !isInt(entry.getPhysicalRows())
        || !isInt(entry.getDeletionFile().getDeletedRows())) {
      throw new MalformedFileException("a fragment's id or size is out of range");
    }
    this.manifest = manifest;
    this.entry = entry;
  }

  private static boolean isInt(long number) {
    return number >= 0 && number <= Integer.MAX_VALUE;
  }

  public int id() {
    return (int) entry.getId();
  }

  /** Returns what the manifest says. Its counts may be missing or wrong, unlike those below. */
  public FragmentEntry entry() {
    return entry;
  }

  /** Returns the data files. A field that none of them holds is NULL in every row. */
  public List<FragmentFile> files() throws IOException {
    if (entry.getOverlaysCount() > 0) {
      throw new UnsupportedFormatException("data overlay files");
    }
    List<FragmentFile> files = new ArrayList<>(entry.getFilesCount());
    for (DataFileEntry file : entry.getFilesList()) {
      files.add(FragmentFile.of(manifest, file));
    }
    return files;
  }

  /** Tells whether the counts of rows are known without reading a file. */
  public boolean isCounted() {
    return hasPhysicalRows() && (!hasDeletions() || entry.getDeletionFile().getDeletedRows() > 0);
  }

  /** Writers that did not yet name themselves left the count out, or gave that of the live rows. */
  private boolean hasPhysicalRows() {
    return entry.getPhysicalRows() > 0 && manifest.proto().hasWriter();
  }

  /** Returns the number of rows in each data file, the deleted ones included. */
  public int physicalRows() throws IOException {
    if (hasPhysicalRows()) {
      return (int) entry.getPhysicalRows();
    }
    if (countedRows == UNKNOWN) {
      if (entry.getFilesCount() == 0) {
        throw damaged("has neither files nor rows");
      }
      countedRows = RowCounts.read(files().get(0));
    }
    return countedRows;
  }

  public int liveRows() throws IOException {
    int deleted = (int) entry.getDeletionFile().getDeletedRows();
    int live =
        physicalRows() - (hasDeletions() && deleted == 0 ? deletions().getCardinality() : deleted);
    if (live < 0) {
      throw damaged("has more deleted rows than rows");
    }
    return live;
  }

  public boolean hasDeletions() {
    return entry.hasDeletionFile();
  }

  /** Tells whether its files hold deleted rows, or columns that were dropped or replaced. */
  public boolean hasDeadValues() {
    return hasDeletions()
        || entry.getFilesList().stream()
            .flatMap(file -> file.getFieldIdsList().stream())
            .anyMatch(id -> manifest.schema().field(id) == null);
  }

  /** Returns the offsets of the deleted rows. The bitmap is shared, and must not be changed. */
  public RoaringBitmap deletions() throws IOException {
    return deletions(new Cancellation());
  }

  /** As {@link #deletions()}, for a statement that may give up waiting for the store. */
  public RoaringBitmap deletions(Cancellation cancellation) throws IOException {
    if (!hasDeletions()) {
      return new RoaringBitmap();
    }
    DeletionFileEntry file = entry.getDeletionFile();
    return DeletionFiles.read(
        manifest
            .folder(file.hasBaseId() ? file.getBaseId() : null, DeletionFiles.FOLDER)
            .cancelledBy(cancellation),
        id(),
        file,
        physicalRows());
  }

  /** Returns the stable id of each row, the deleted ones included. The table must have them. */
  public RowIds rowIds() throws IOException {
    RowIds known = rowIds;
    if (known == null) {
      if (!entry.hasInlineRowIds()) {
        throw entry.getRowIdsCase() == FragmentEntry.RowIdsCase.ROWIDS_NOT_SET
            ? damaged("has no row ids")
            : new UnsupportedFormatException("row ids outside the manifest");
      }
      known = RowIds.parse(entry.getInlineRowIds(), physicalRows());
      rowIds = known;
    }
    return known;
  }

  /** Returns the version that inserted each row. */
  public RowVersions createdVersions() throws IOException {
    return versions(
        entry.getInlineCreatedVersions(),
        entry.hasExternalCreatedVersions() || entry.hasColumnCreatedVersions());
  }

  /** Returns the version that last changed each row. */
  public RowVersions updatedVersions() throws IOException {
    return versions(
        entry.getInlineUpdatedVersions(),
        entry.hasExternalUpdatedVersions() || entry.hasColumnUpdatedVersions());
  }

  private RowVersions versions(ByteString inline, boolean elsewhere) throws IOException {
    if (elsewhere) {
      throw new UnsupportedFormatException("row lineage outside the manifest");
    }
    return RowVersions.parse(inline, physicalRows());
  }

  private IOException damaged(String fault) {
    return new MalformedFileException(
        "fragment " + id() + " in the manifest " + manifest.path() + " " + fault);
  }
}

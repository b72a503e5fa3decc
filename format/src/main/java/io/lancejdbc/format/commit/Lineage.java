package io.lancejdbc.format.commit;

import com.google.common.base.Preconditions;
import com.google.protobuf.ByteString;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.RowIds;
import io.lancejdbc.format.table.RowVersions;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import org.roaringbitmap.RoaringBitmap;

/** Gives new fragments their row ids and versions, if their table has stable row ids. */
final class Lineage {
  private record Source(RowIds ids, RowVersions created, RowVersions updated) {}

  private Lineage() {}

  static List<FragmentEntry> ofNewRows(ManifestDraft draft, List<FragmentEntry> written) {
    if (!draft.hasStableRowIds()) {
      return written;
    }
    List<FragmentEntry> fragments = new ArrayList<>();
    for (FragmentEntry fragment : written) {
      long rows = fragment.getPhysicalRows();
      long first = draft.manifest.getNextRowId();
      draft.manifest.setNextRowId(first + rows);
      ByteString versions = SequenceBytes.sameVersion(draft.manifest.getVersion(), rows);
      fragments.add(
          fragment.toBuilder()
              .setInlineRowIds(SequenceBytes.idRange(first, rows))
              .setInlineCreatedVersions(versions)
              .setInlineUpdatedVersions(versions)
              .build());
    }
    return fragments;
  }

  /**
   * Gives rows the ids of those that they replace.
   *
   * @param origins for each row, an address in a version, or {@link RowEdits#NEW_ROW}
   * @param changed whether the rows count as updated
   */
  static List<FragmentEntry> carry(
      ManifestDraft draft,
      List<FragmentEntry> written,
      TableManifest version,
      PrimitiveIterator.OfLong origins,
      boolean changed)
      throws IOException {
    if (!draft.hasStableRowIds()) {
      return written;
    }
    long now = draft.manifest.getVersion();
    long nextId = draft.manifest.getNextRowId();
    Map<Integer, Source> sources = new HashMap<>();
    List<FragmentEntry> fragments = new ArrayList<>();
    for (FragmentEntry fragment : written) {
      long[] ids = new long[(int) fragment.getPhysicalRows()];
      long[] created = new long[ids.length];
      long[] updated = new long[ids.length];
      for (int row = 0; row < ids.length; row++) {
        long origin = origins.nextLong();
        Source source = origin == RowEdits.NEW_ROW ? null : source(sources, version, origin);
        int offset = RowAddress.offset(origin);
        ids[row] = source == null ? nextId++ : source.ids().get(offset);
        created[row] = source == null ? now : source.created().get(offset);
        updated[row] = source == null || changed ? now : source.updated().get(offset);
      }
      fragments.add(
          fragment.toBuilder()
              .setInlineRowIds(SequenceBytes.ids(ids))
              .setInlineCreatedVersions(SequenceBytes.versions(created))
              .setInlineUpdatedVersions(SequenceBytes.versions(updated))
              .build());
    }
    Preconditions.checkState(!origins.hasNext(), "fewer rows were written than read");
    draft.manifest.setNextRowId(nextId);
    return fragments;
  }

  private static Source source(Map<Integer, Source> known, TableManifest version, long address)
      throws IOException {
    int id = RowAddress.fragment(address);
    Source source = known.get(id);
    if (source == null) {
      Fragment fragment = Objects.requireNonNull(version.fragment(id));
      source =
          new Source(fragment.rowIds(), fragment.createdVersions(), fragment.updatedVersions());
      known.put(id, source);
    }
    return source;
  }

  /** Returns a fragment in which the rows at some offsets are updated by the draft's version. */
  static FragmentEntry ofUpdatesInPlace(
      ManifestDraft draft, Fragment old, FragmentEntry next, RoaringBitmap offsets)
      throws IOException {
    if (!draft.hasStableRowIds()) {
      return next;
    }
    long[] updated = new long[old.physicalRows()];
    old.updatedVersions().read(0, updated, 0, updated.length);
    for (int offset : offsets) {
      updated[offset] = draft.manifest.getVersion();
    }
    return next.toBuilder().setInlineUpdatedVersions(SequenceBytes.versions(updated)).build();
  }
}

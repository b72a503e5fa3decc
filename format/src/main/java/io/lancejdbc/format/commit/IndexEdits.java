package io.lancejdbc.format.commit;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.Bitmaps;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.ListIterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Changes which indexes a draft has, and which fragments they cover. */
public final class IndexEdits {
  private final ManifestDraft draft;

  IndexEdits(ManifestDraft draft) {
    this.draft = draft;
  }

  /**
   * Adds a segment of an index. It does not cover a fragment whose values have changed since.
   *
   * @param builtOn the version whose rows it holds
   */
  public void add(IndexEntry segment, TableManifest builtOn) throws IOException {
    IndexEntry added = segment;
    RoaringBitmap covered = covered(segment);
    if (covered != null && !covered.isEmpty()) {
      covered.andNot(changedSince(builtOn, segment));
      added = covering(segment, covered);
    }
    draft.indexes.add(added);
    record().addAdded(added);
  }

  /**
   * Removes a segment of an index.
   *
   * @throws CommitConflictException if it is gone, so that what replaces it would undo a drop
   */
  public void remove(IndexEntry segment) throws CommitConflictException {
    if (!draft.indexes.removeIf(index -> index.getId().equals(segment.getId()))) {
      throw new CommitConflictException("changed its index " + segment.getName());
    }
    record().addRemoved(segment);
  }

  private Transaction.CreateIndex.Builder record() {
    return draft.isEmpty()
            || draft.transaction.hasUpdateConfig()
            || draft.transaction.hasCreateIndex()
        ? draft.transaction.getCreateIndexBuilder()
        : Transaction.CreateIndex.newBuilder();
  }

  /** Returns the fragments that a segment covers, or null if an old writer did not tell. */
  public static @Nullable RoaringBitmap covered(IndexEntry segment) throws MalformedFileException {
    return segment.getFragmentBitmap().isEmpty()
        ? null
        : Bitmaps.parse(segment.getFragmentBitmap().asReadOnlyByteBuffer(), Integer.MAX_VALUE);
  }

  /** Returns a segment that covers other fragments. */
  public static IndexEntry covering(IndexEntry segment, RoaringBitmap fragments) {
    return segment.toBuilder().setFragmentBitmap(serialize(fragments)).build();
  }

  static ByteString serialize(RoaringBitmap bitmap) {
    ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
    bitmap.serialize(bytes);
    return ByteString.copyFrom(bytes.array());
  }

  /** Drops the indexes of fields that are gone, and uncovers fragments whose values are new. */
  void followColumns() throws IOException {
    Set<Integer> left = new HashSet<>();
    draft.manifest.getFieldsList().forEach(field -> left.add(field.getId()));
    draft.indexes.removeIf(index -> !left.containsAll(index.getFieldIdsList()));
    for (ListIterator<IndexEntry> each = draft.indexes.listIterator(); each.hasNext(); ) {
      IndexEntry index = each.next();
      RoaringBitmap stale = changedSince(draft.previous(), index);
      if (!stale.isEmpty()) {
        RoaringBitmap covered = covered(index);
        each.set(
            covering(
                index,
                covered == null ? new RoaringBitmap() : RoaringBitmap.andNot(covered, stale)));
      }
    }
  }

  /** Returns the fragments that have other files for an index's columns than they had. */
  private RoaringBitmap changedSince(TableManifest version, IndexEntry index) throws IOException {
    Set<Integer> fields = FieldEdits.wholeColumns(draft.manifest, index.getFieldIdsList());
    RoaringBitmap changed = new RoaringBitmap();
    for (Fragment old : version.fragments()) {
      FragmentEntry current = draft.fragments.get((long) old.id());
      if (current != null && !files(old.entry(), fields).equals(files(current, fields))) {
        changed.add(old.id());
      }
    }
    return changed;
  }

  private static List<String> files(FragmentEntry fragment, Set<Integer> fields) {
    return fragment.getFilesList().stream()
        .filter(file -> !Collections.disjoint(fields, file.getFieldIdsList()))
        .map(DataFileEntry::getPath)
        .toList();
  }
}

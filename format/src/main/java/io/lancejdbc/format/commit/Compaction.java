package io.lancejdbc.format.commit;

import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.FragmentFile;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Moves rows to other fragments, with their stable ids and lineage. A row that another writer has
 * deleted or moved meanwhile is marked as deleted in its new place, so that neither has to fail.
 */
public final class Compaction {
  private final List<Move> moves = new ArrayList<>();

  /**
   * Fragments, and those that hold their live rows in the same order from now on.
   *
   * @param added they have reserved ids
   */
  public record Group(List<Fragment> removed, List<FragmentEntry> added) {}

  /** Gives a fragment a file that lists its deleted rows. */
  public interface Deletions {
    DeletionFileEntry write(int fragment, RoaringBitmap rows) throws IOException;
  }

  private record Source(Fragment fragment, RoaringBitmap deleted) {}

  private record Move(List<Source> sources, List<FragmentEntry> added) {}

  /** Does the part of the work that grows with the rows, for groups read from a version. */
  public Compaction(TableManifest version, List<Group> groups) throws IOException {
    ManifestDraft unused = ManifestDraft.after(version);
    for (Group group : groups) {
      List<Source> sources = new ArrayList<>();
      for (Fragment fragment : group.removed()) {
        sources.add(new Source(fragment, fragment.deletions()));
      }
      boolean keepsFiles =
          group.added().size() == 1
              && group
                  .added()
                  .get(0)
                  .getFilesList()
                  .equals(group.removed().get(0).entry().getFilesList());
      moves.add(
          new Move(
              sources,
              keepsFiles
                  ? group.added()
                  : Lineage.carry(
                      unused, group.added(), version, new LiveAddresses(group.removed()), false)));
    }
  }

  /**
   * Returns a version whose rows are read and written with all their bits. A date64 may hold a time
   * of day, which SQL does not show, and is stored as a 64-bit integer is.
   */
  public static TableManifest forCopying(TableManifest version) throws IOException {
    ManifestDraft draft = ManifestDraft.after(version);
    for (FieldEntry.Builder field : draft.manifest.getFieldsBuilderList()) {
      field.setLogicalType(field.getLogicalType().replace("date64:ms", "int64"));
    }
    return version.fileVersion().equals(FragmentFile.LEGACY_VERSION)
            || draft.manifest.getFieldsList().equals(version.proto().getFieldsList())
        ? version
        : draft.build(false).manifest();
  }

  /**
   * Makes the change. No index covers the new fragments.
   *
   * @throws CommitConflictException if values have changed in place, or all rows have moved
   */
  public void apply(ManifestDraft draft, Deletions deletions) throws IOException {
    Transaction.Rewrite.Builder record = Transaction.Rewrite.newBuilder();
    for (Move move : moves) {
      Transaction.Rewrite.Group.Builder group = Transaction.Rewrite.Group.newBuilder();
      List<RoaringBitmap> gone = goneRows(move, draft.previous());
      for (Source source : move.sources()) {
        FragmentEntry current = draft.fragments.remove((long) source.fragment().id());
        if (current != null) {
          group.addRemoved(current);
        }
      }
      for (int i = 0; i < gone.size(); i++) {
        FragmentEntry added = move.added().get(i);
        if (gone.get(i).isEmpty()) {
          group.addAdded(added);
        } else if (gone.get(i).getLongCardinality() < added.getPhysicalRows()) {
          DeletionFileEntry file = deletions.write((int) added.getId(), gone.get(i));
          group.addAdded(added.toBuilder().setDeletionFile(file));
        }
      }
      for (FragmentEntry added : group.getAddedList()) {
        // Some versions of Lance forget a reservation when they restore a table.
        if (draft.fragments.containsKey(added.getId())) {
          throw new CommitConflictException("took the ids of the new fragments");
        }
        draft.put(added);
      }
      if (group.getRemovedCount() > 0) {
        record.addGroups(group);
      }
    }
    if (record.getGroupsCount() == 0) {
      throw new CommitConflictException("moved the same rows");
    }
    draft.transaction.setRewrite(record);
  }

  /** Returns, for each new fragment, the rows that are no longer in their old place. */
  private static List<RoaringBitmap> goneRows(Move move, TableManifest latest) throws IOException {
    List<RoaringBitmap> gone =
        Stream.generate(RoaringBitmap::new).limit(move.added().size()).toList();
    int target = 0;
    long targetStart = 0;
    long sourceStart = 0;
    for (Source source : move.sources()) {
      for (int offset : goneRows(source, latest)) {
        long row = sourceStart + offset - source.deleted().rank(offset);
        while (row >= targetStart + rows(move, target)) {
          targetStart += rows(move, target++);
        }
        gone.get(target).add((int) (row - targetStart));
      }
      sourceStart += source.fragment().physicalRows() - source.deleted().getCardinality();
    }
    return gone;
  }

  private static long rows(Move move, int target) {
    return move.added().get(target).getPhysicalRows();
  }

  private static RoaringBitmap goneRows(Source source, TableManifest latest) throws IOException {
    Fragment old = source.fragment();
    Fragment current = latest.fragment(old.id());
    if (current == null) {
      return RoaringBitmap.flip(source.deleted(), 0L, old.physicalRows());
    }
    if (LaterCommits.hasSameRows(old.entry(), current.entry())) {
      return new RoaringBitmap();
    }
    FragmentEntry undeleted = old.entry().toBuilder().clearDeletionFile().build();
    if (!LaterCommits.hasSameRows(
            undeleted, current.entry().toBuilder().clearDeletionFile().build())
        || !current.deletions().contains(source.deleted())) {
      throw new CommitConflictException("changed the rows that were to be moved");
    }
    return RoaringBitmap.andNot(current.deletions(), source.deleted());
  }
}

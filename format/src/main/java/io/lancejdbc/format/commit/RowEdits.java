package io.lancejdbc.format.commit;

import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** Adds, deletes and moves the rows of a draft. New fragments come without ids or lineage. */
public final class RowEdits {
  /** The origin of a row that replaces none. */
  public static final long NEW_ROW = -1;

  private final ManifestDraft draft;

  RowEdits(ManifestDraft draft) {
    this.draft = draft;
  }

  /** Adds new rows. */
  public void insert(List<FragmentEntry> written) throws IOException {
    append(Lineage.ofNewRows(draft, written));
  }

  /**
   * Adds rows that keep the stable ids and the creation of those that they replace.
   *
   * @param origins for each row, that row's address in a version, or {@link #NEW_ROW}
   */
  public void insert(
      List<FragmentEntry> written, TableManifest version, PrimitiveIterator.OfLong origins)
      throws IOException {
    append(Lineage.carry(draft, written, version, origins, true));
  }

  private void append(List<FragmentEntry> fragments) {
    fragments.forEach(draft::append);
    draft.changesRows |= !fragments.isEmpty();
  }

  /** Gives a fragment a file that lists all its deleted rows. */
  public void delete(int fragment, DeletionFileEntry deletions) {
    FragmentEntry old = Objects.requireNonNull(draft.fragments.get((long) fragment));
    draft.put(old.toBuilder().setDeletionFile(deletions).build());
    draft.changesRows = true;
  }

  /** Deletes all rows of some fragments. Their indexes stay, even if they cover nothing else. */
  public void remove(Collection<Integer> fragments) {
    fragments.forEach(id -> draft.fragments.remove((long) id));
    draft.changesRows |= !fragments.isEmpty();
  }

  /**
   * Tells other writers that the new rows rely on the absence of their keys.
   *
   * @param keys null if they are too many, or not those of the primary key
   */
  public void claimKeys(@Nullable KeyFilter keys) {
    draft.claimsKeys = true;
    noteKeys(keys);
  }

  /** Tells other writers which primary keys may be new. */
  public void noteKeys(@Nullable KeyFilter keys) {
    draft.keys = keys;
  }

  /**
   * Replaces the last fragments by one with the same rows, and notes where each row went.
   *
   * @param current this draft, built
   * @throws IOException with the draft unchanged
   */
  public void fold(TableManifest current, List<Fragment> last, FragmentEntry written)
      throws IOException {
    List<FragmentEntry> folded =
        Lineage.carry(draft, List.of(written), current, new LiveAddresses(last), false);
    FragmentEntry target = folded.get(0).toBuilder().setId(draft.maxFragmentId + 1).build();
    CommitRecords.noteFold(draft.transaction, Fold.entry(last, target));
    last.forEach(fragment -> draft.fragments.remove((long) fragment.id()));
    draft.put(target);
    draft.changesRows = true;
  }

  /** Describes the edits as the simplest operation that tells other writers all they need. */
  void describe(Transaction.Builder transaction) throws IOException {
    Transaction.Update.Builder update = Transaction.Update.newBuilder();
    TableManifest previous = draft.previous();
    for (Fragment old : previous.fragments()) {
      FragmentEntry current = draft.fragments.get((long) old.id());
      if (current == null) {
        update.addRemovedIds(old.id());
      } else if (!current.equals(old.entry())) {
        update.addUpdated(current);
      }
    }
    for (FragmentEntry fragment : draft.fragments.values()) {
      if (previous.fragment((int) fragment.getId()) == null) {
        update.addAdded(fragment);
      }
    }
    if (draft.claimsKeys) {
      update.addRemovedIds(CommitRecords.KEY_FRAGMENT);
    }
    if (update.getAddedCount() == 0) {
      transaction
          .getDeleteBuilder()
          .addAllUpdated(update.getUpdatedList())
          .addAllRemovedIds(update.getRemovedIdsList());
    } else if (update.getRemovedIdsCount() + update.getUpdatedCount() == 0) {
      transaction.getAppendBuilder().addAllFragments(update.getAddedList());
    } else {
      transaction.setUpdate(
          draft.keys == null ? update : update.setInsertedKeys(draft.keys.toProto()));
    }
  }
}

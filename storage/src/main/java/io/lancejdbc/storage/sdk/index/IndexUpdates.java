package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.IndexEdits;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.history.CompactionPlan;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Manifests.Uuid;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.index.IndexDeclarations;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.sdk.version.StoredIndexes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Brings the indexes of a table up to date within one commit, each as its policy allows. */
public final class IndexUpdates {
  /** Moving any indexed row has the index read all rows again, which takes long above this many. */
  private static final long MAX_CHEAP_ROWS = 1 << 21;

  /** So many small fragments are worth that. */
  private static final int MIN_WORTHWHILE_FRAGMENTS = 8;

  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final List<IndexUpdate> updates = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Map<IndexUpdate, NewSegments> built = new LinkedHashMap<>();
  private final List<IndexUpdate> committed = new ArrayList<>();
  private long firstMovable;

  /** Begins without any update. */
  IndexUpdates(LanceSnapshot table, ExecutionContext context) {
    this.table = table;
    this.context = context;
  }

  /** Decides what happens to each index, given the compaction that would be best for the rows. */
  public IndexUpdates(LanceSnapshot table, CompactionPlan wanted, ExecutionContext context)
      throws IOException {
    this(table, context);
    List<IndexState> indexes = new SnapshotSearch(table).indexes();
    Set<Integer> indexed = new HashSet<>();
    indexes.forEach(index -> indexed.addAll(index.indexedFragments()));
    Set<Integer> moving = new HashSet<>();
    if (isWorthMoving(wanted, indexed)) {
      wanted.moved().forEach(fragment -> moving.add(fragment.id()));
    } else {
      firstMovable = Collections.max(indexed) + 1L;
    }
    for (IndexState index : indexes) {
      plan(index, !Collections.disjoint(moving, index.indexedFragments()));
    }
  }

  private boolean isWorthMoving(CompactionPlan plan, Set<Integer> indexed) {
    List<Fragment> rewritten =
        plan.steps().stream()
            .filter(CompactionPlan.Step::rewrites)
            .flatMap(step -> step.fragments().stream())
            .filter(fragment -> indexed.contains(fragment.id()))
            .toList();
    return indexed.isEmpty()
        || table.rowCount() <= MAX_CHEAP_ROWS
        || rewritten.size() >= MIN_WORTHWHILE_FRAGMENTS
        || rewritten.stream().anyMatch(Fragment::hasDeadValues);
  }

  /**
   * Adds the update of one index, or else returns what keeps it from that.
   *
   * @param rows the table, or those of its fragments that the index is to cover
   */
  @Nullable String add(IndexState index, LanceSnapshot rows, boolean anew) throws IOException {
    return rows.rowCount() == 0 ? null : add(new IndexUpdate(table, index, rows, context), anew);
  }

  private @Nullable String add(IndexUpdate update, boolean anew) throws IOException {
    String obstacle = update.prepare(anew);
    if (obstacle == null) {
      updates.add(update);
    }
    return obstacle;
  }

  TableManifest base() {
    return table.manifest();
  }

  private void plan(IndexState index, boolean moves) throws IOException {
    IndexUpdate update = new IndexUpdate(table, index, table, context);
    boolean due = moves || index.unindexedRows() > 0 || index.stored().segments().size() > 1;
    if (due || update.holdsRemovedFragments()) {
      String obstacle = add(update, false);
      if (obstacle == null) {
        return;
      }
      if (due && (!index.isPending() || table.canOpenDataset())) {
        warnings.add(
            "Index "
                + SqlText.name(index.name())
                + (index.isPending()
                    ? " is not built. "
                    : " was left as it is, and so were the fragments that it covers. ")
                + obstacle);
      }
    }
    for (IndexEntry entry : table.manifest().indexes()) {
      if (entry.getName().equals(index.name())) {
        freeze(IndexEdits.covered(entry));
      } else if (StoredIndexes.isRemapping(entry)
          && index.stored().writer() == IndexPolicy.Writer.UNKNOWN) {
        // The index may name the predecessors of these fragments.
        freeze(IndexEdits.covered(entry));
      }
    }
  }

  private void freeze(@Nullable RoaringBitmap fragments) {
    if (fragments == null) {
      firstMovable = Long.MAX_VALUE;
    } else if (!fragments.isEmpty()) {
      firstMovable = Math.max(firstMovable, fragments.last() + 1L);
    }
  }

  /** Returns the id after that of the last fragment which an index needs as it is. */
  public long firstMovable() {
    return firstMovable;
  }

  /** Tells whether no index is to be updated. */
  public boolean isEmpty() {
    return updates.isEmpty();
  }

  public List<String> warnings() {
    return warnings;
  }

  /**
   * Builds the new segments for a version, which need not be published, and tells if there are any.
   */
  public boolean build(TableManifest version) throws IOException {
    for (IndexUpdate update : updates) {
      NewSegments segments = update.build(version);
      if (segments != null) {
        built.put(update, segments);
      }
    }
    return !built.isEmpty();
  }

  /**
   * Commits the segments of the indexes that nobody has dropped or changed meanwhile.
   *
   * @param moved the fragments that the draft removes
   * @throws CommitConflictException if that would cost a newer index its rows
   */
  public void commitTo(ManifestDraft draft, RoaringBitmap moved) throws IOException {
    Map<Uuid, IndexEntry> left = new HashMap<>();
    draft.previous().indexes().forEach(entry -> left.put(entry.getId(), entry));
    committed.clear();
    for (Map.Entry<IndexUpdate, NewSegments> update : built.entrySet()) {
      if (update.getKey().appliesTo(draft.previous())) {
        update.getValue().commitTo(draft);
        committed.add(update.getKey());
        update.getValue().removed().forEach(segment -> left.remove(segment.getId()));
      }
    }
    IndexDeclarations.edit(draft, all -> committed.forEach(update -> update.noteIn(all)));
    table.manifest().indexes().forEach(entry -> left.remove(entry.getId()));
    for (IndexEntry entry : left.values()) {
      RoaringBitmap covered = IndexEdits.covered(entry);
      if (covered == null ? !moved.isEmpty() : RoaringBitmap.intersects(covered, moved)) {
        throw new CommitConflictException("changed its indexes");
      }
    }
  }

  /** Removes the files that the commit left out, and returns how many indexes it updated. */
  public int finish() {
    committed.forEach(built::remove);
    discard();
    return committed.size();
  }

  public void discard() {
    built.values().forEach(NewSegments::discard);
    built.clear();
  }
}

package io.lancejdbc.storage.sdk.index;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Brings the indexes of a table up to date within one compaction, each as its policy allows. */
public final class IndexUpdates {
  /** Moving any indexed row has the index read all rows again, which takes long above this many. */
  private static final long MAX_CHEAP_ROWS = 1 << 21;

  /** So many small fragments are worth that. */
  private static final int MIN_WORTHWHILE_FRAGMENTS = 8;

  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final List<IndexUpdate> updates = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<NewSegments> built = new ArrayList<>();
  private final List<NewSegments> committed = new ArrayList<>();
  private long firstMovable;

  /** Decides what happens to each index, given the compaction that would be best for the rows. */
  public IndexUpdates(LanceSnapshot table, CompactionPlan wanted, ExecutionContext context)
      throws IOException {
    this.table = table;
    this.context = context;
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

  private void plan(IndexState index, boolean moves) throws IOException {
    IndexUpdate update = new IndexUpdate(table, index, context);
    boolean due = moves || index.unindexedRows() > 0 || index.stored().segments().size() > 1;
    if (due || update.holdsRemovedFragments()) {
      String obstacle = update.prepare();
      if (obstacle == null) {
        updates.add(update);
        return;
      }
      if (due) {
        warnings.add(
            "Index "
                + SqlText.name(index.name())
                + " was left as it is, and so were the fragments that it covers. "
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

  /** Builds the new segments for a version, which need not be published. */
  public void build(TableManifest version) throws IOException {
    for (IndexUpdate update : updates) {
      NewSegments segments = update.build(version);
      if (segments != null) {
        built.add(segments);
      }
    }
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
    for (NewSegments segments : built) {
      String name = segments.removed().get(0).getName();
      List<Uuid> replaced = Lists.transform(segments.removed(), IndexEntry::getId);
      if (Set.copyOf(replaced)
          .equals(Maps.filterValues(left, entry -> entry.getName().equals(name)).keySet())) {
        segments.commitTo(draft);
        committed.add(segments);
        replaced.forEach(left::remove);
      }
    }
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
    built.removeAll(committed);
    discard();
    return committed.size();
  }

  public void discard() {
    built.forEach(NewSegments::discard);
    built.clear();
  }
}

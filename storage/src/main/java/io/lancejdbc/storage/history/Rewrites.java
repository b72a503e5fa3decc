package io.lancejdbc.storage.history;

import com.google.common.base.Preconditions;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.format.commit.Compaction;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NewFiles;
import io.lancejdbc.format.history.CompactionPlan;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.table.DeletionFiles;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.DeletionFileWriter;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.VanishedVersions;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.search.SearchScope;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The new files of one compaction, from when they are written until they are committed. */
final class Rewrites {
  private final LanceSnapshot table;
  private final TableManifest base;
  private final long firstId;
  private final ExecutionContext context;
  private final List<Compaction.Group> groups = new ArrayList<>();
  private final List<String> written = new ArrayList<>();
  private final RoaringBitmap moved = new RoaringBitmap();
  private @Nullable Compaction compaction;
  private int usedIds;
  private int fragmentsRemoved;
  private int fragmentsAdded;

  /**
   * Begins without any file.
   *
   * @param base the version whose rows are moved, in which the ids from the first on are reserved
   */
  Rewrites(LanceSnapshot table, TableManifest base, long firstId, ExecutionContext context) {
    this.table = table;
    this.base = base;
    this.firstId = firstId;
    this.context = context;
  }

  /** Streams the rows of each step into new files. */
  void write(CompactionPlan plan, int reservedIds) throws IOException {
    if (plan.isEmpty()) {
      return;
    }
    context.cancellation().progress().beginPhase("Compacting files", 0);
    try (LanceSnapshot rows = table.open(Compaction.forCopying(base), context.cancellation())) {
      for (CompactionPlan.Step step : plan.steps()) {
        write(step, rows);
      }
    }
    if (usedIds > reservedIds) {
      throw SqlState.TOO_COMPLEX.error(
          "Compacting table " + table.location() + " would cut it into too many fragments");
    }
    try {
      compaction = groups.isEmpty() ? null : new Compaction(base, groups);
    } catch (NoSuchFileException e) {
      VanishedVersions.checkExists(table.location(), base);
      throw e;
    }
  }

  private void write(CompactionPlan.Step step, LanceSnapshot rows) throws IOException {
    List<Fragment> old = step.fragments();
    if (!step.rewrites()) {
      if (!groups.isEmpty()) {
        add(old, List.of(old.get(0).entry()));
      }
      return;
    }
    List<FragmentEntry> copies = copy(step, rows);
    if (copies == null
        || (copies.size() >= old.size() && old.stream().noneMatch(Fragment::hasDeadValues))) {
      // They gain nothing by being merged, as their dictionaries or encodings differ.
      for (Fragment fragment : old) {
        write(CompactionPlan.step(List.of(fragment)), rows);
      }
      return;
    }
    add(old, copies);
    fragmentsRemoved += old.size();
    fragmentsAdded += copies.size();
  }

  /** Returns null if several fragments have more values than a dictionary's codes can number. */
  private @Nullable List<FragmentEntry> copy(CompactionPlan.Step step, LanceSnapshot rows) {
    SearchScope scope = SearchScope.of(rows, context);
    List<Integer> columns = IntStream.range(0, rows.columns().size()).boxed().toList();
    Expression filter = scope.inFragments(Lists.transform(step.fragments(), Fragment::id));
    NewFragments copies;
    try {
      copies =
          FragmentWriter.write(
              FragmentTarget.appending(table.location(), rows.manifest()),
              scope.scan(columns, filter, null).open(context),
              context);
    } catch (QueryException e) {
      if (e.state() == SqlState.NUMERIC_OVERFLOW && step.fragments().size() > 1) {
        return null;
      }

      throw e;
    }
    written.addAll(NewFiles.paths(copies.fragments()));
    Preconditions.checkState(copies.rowCount() == step.liveRows(), "a compaction lost rows");
    return copies.fragments();
  }

  private void add(List<Fragment> removed, List<FragmentEntry> added) {
    List<FragmentEntry> numbered = new ArrayList<>();
    for (FragmentEntry fragment : added) {
      numbered.add(fragment.toBuilder().setId(firstId + usedIds++).build());
    }
    groups.add(new Compaction.Group(removed, numbered));
    removed.forEach(fragment -> moved.add(fragment.id()));
  }

  /** Returns the version that the compaction would make if nobody else had written. */
  TableManifest preview() throws IOException {
    if (compaction == null) {
      return base;
    }
    ManifestDraft draft = ManifestDraft.after(base);
    commitTo(draft);
    return draft.build(false).manifest();
  }

  void commitTo(ManifestDraft draft) throws IOException {
    if (compaction == null) {
      return;
    }
    TableManifest latest = draft.previous();
    try {
      compaction.apply(draft, (fragment, rows) -> writeDeletions(latest, fragment, rows));
    } catch (NoSuchFileException e) {
      VanishedVersions.checkExists(table.location(), latest);
      throw e;
    }
  }

  private DeletionFileEntry writeDeletions(TableManifest latest, int fragment, RoaringBitmap rows)
      throws IOException {
    DeletionFileEntry file =
        DeletionFileWriter.write(latest.store(), fragment, latest.version(), rows);
    written.add(DeletionFiles.FOLDER + "/" + DeletionFiles.name(fragment, file));
    return file;
  }

  /** Returns the ids of the fragments whose rows get other addresses. */
  RoaringBitmap moved() {
    return moved;
  }

  int fragmentsRemoved() {
    return fragmentsRemoved;
  }

  int fragmentsAdded() {
    return fragmentsAdded;
  }

  void discard() {
    discardUnused(null);
  }

  /** Removes the files of attempts that came to nothing. */
  void discardUnused(@Nullable TableManifest published) {
    if (published != null) {
      written.removeAll(Set.copyOf(NewFiles.paths(published.proto().getFragmentsList())));
    }
    NewFragments.remove(base.store(), written);
    written.clear();
  }
}

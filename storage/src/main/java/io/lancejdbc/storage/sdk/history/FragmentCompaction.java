package io.lancejdbc.storage.sdk.history;

import io.lancejdbc.engine.exec.Cancellation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.lance.Dataset;
import org.lance.FragmentMetadata;
import org.lance.compaction.Compaction;
import org.lance.compaction.CompactionOptions;
import org.lance.compaction.CompactionTask;
import org.lance.compaction.RewriteResult;

/**
 * Has the SDK merge small neighbouring fragments, and rewrite those with deleted rows.
 *
 * @param frozen the fragments that an index needs as they are
 */
record FragmentCompaction(IntPredicate frozen, Cancellation cancellation) {
  private static final long TARGET_ROWS = 1 << 20;

  /** Returns the fragments that would be rewritten if all had the same indexes. */
  Set<Integer> candidates(List<FragmentMetadata> fragments) {
    Set<Integer> found = new HashSet<>();
    FragmentMetadata before = null;
    for (FragmentMetadata fragment : fragments) {
      boolean hasDeletions = fragment.getDeletionFile() != null;
      if (frozen.test(fragment.getId())
          || !(hasDeletions || fragment.getPhysicalRows() < TARGET_ROWS)) {
        before = null;
        continue;
      }
      if (before != null) {
        found.add(before.getId());
      }
      if (before != null || hasDeletions) {
        found.add(fragment.getId());
      }
      before = fragment;
    }
    return found;
  }

  /** Compacts all fragments except the spared ones. */
  void run(Dataset dataset, IntPredicate spared) {
    cancellation.check();
    cancellation.progress().beginPhase("Compacting files", 0);
    CompactionOptions options =
        CompactionOptions.builder()
            .withTargetRowsPerFragment(TARGET_ROWS)
            .withMaterializeDeletionsThreshold(0)
            .withDeferIndexRemap(false)
            .build();
    List<CompactionTask> tasks = Compaction.planCompaction(dataset, options).getCompactionTasks();
    List<CompactionTask> allowed =
        tasks.stream()
            .filter(
                task ->
                    task.getTaskData().getFragments().stream()
                        .noneMatch(fragment -> spared.test(fragment.getId())))
            .toList();
    if (allowed.size() == tasks.size()) {
      // This way the SDK runs the tasks side by side, and no metadata passes through Java.
      dataset.compact(options);
    } else if (!allowed.isEmpty()) {
      List<RewriteResult> results = allowed.stream().map(task -> task.execute(dataset)).toList();
      Compaction.commitCompaction(dataset, results, options);
      dataset.checkoutLatest();
    }
  }
}

package io.lancejdbc.format.history;

import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The fragments that a compaction moves. Rows are ordered by the ids of their fragments, and new
 * ids are the highest, so all fragments after the first rewritten one get new ids too.
 *
 * @param steps neighbours in the stored order, up to the table's end
 */
public record CompactionPlan(List<Step> steps) {
  private static final long MAX_SMALL_BYTES = 256L << 20;

  /**
   * Neighbouring fragments.
   *
   * @param rewrites false for one fragment whose files stay as they are
   */
  public record Step(List<Fragment> fragments, long liveRows, boolean rewrites) {}

  /**
   * Plans to merge small neighbours and to drop dead values.
   *
   * @param firstMovable the fragments with lower ids must stay as they are
   */
  public static CompactionPlan of(TableManifest version, int rowsPerFile, long firstMovable)
      throws IOException {
    List<Step> steps = new ArrayList<>();
    List<Fragment> run = new ArrayList<>();
    for (Fragment fragment : version.fragments()) {
      if (fragment.id() < firstMovable) {
        // An old writer may have left the ids out of order.
        steps.clear();
        run.clear();
      } else if (fragment.hasDeadValues() || isSmall(fragment, rowsPerFile)) {
        run.add(fragment);
      } else {
        add(run, steps);
        add(List.of(fragment), steps);
        run.clear();
      }
    }
    add(run, steps);
    return new CompactionPlan(List.copyOf(steps));
  }

  private static void add(List<Fragment> run, List<Step> steps) throws IOException {
    Step step = step(run);
    if (step.rewrites() || (!run.isEmpty() && !steps.isEmpty())) {
      steps.add(step);
    }
  }

  /** Returns the step that moves some neighbours. */
  public static Step step(List<Fragment> run) throws IOException {
    long rows = 0;
    for (Fragment fragment : run) {
      rows += fragment.liveRows();
    }
    return new Step(
        List.copyOf(run), rows, run.size() > 1 || run.stream().anyMatch(Fragment::hasDeadValues));
  }

  private static boolean isSmall(Fragment fragment, int rowsPerFile) throws IOException {
    return fragment.physicalRows() <= rowsPerFile / 2
        && fragment.entry().getFilesList().stream().mapToLong(DataFileEntry::getSize).sum()
            < MAX_SMALL_BYTES;
  }

  public boolean isEmpty() {
    return steps.isEmpty();
  }

  /** Returns all fragments that get other addresses. */
  public List<Fragment> moved() {
    return steps.stream().flatMap(step -> step.fragments().stream()).toList();
  }

  /** Returns how many ids to set aside. A writer may end a file early, to change its encoding. */
  public int maxNewFragments(int rowsPerFile) {
    return Math.toIntExact(
        steps.stream()
            .mapToLong(
                step ->
                    step.fragments().size()
                        + (step.rewrites() ? 2 * (step.liveRows() / rowsPerFile + 1) : 0))
            .sum());
  }
}

package io.lancejdbc.storage.define;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Commit;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * Commits a change that needs work on every fragment. Those that others add meanwhile get their
 * turn just before the commit, so that no writer has to wait for the rest, or makes it start again.
 */
final class FragmentPass {
  private final LanceSnapshot table;
  private final ExecutionContext context;
  private final Committer committer;
  private final Work work;
  private TableManifest done;

  /** What is done for one fragment. */
  interface Work {
    /** Takes a fragment, and a snapshot that shows only its rows. */
    void apply(Fragment fragment, LanceSnapshot rows) throws IOException;
  }

  FragmentPass(LanceSnapshot table, ExecutionContext context, Work work) {
    this.table = table;
    this.context = context;
    this.committer = Committer.of(table.location(), context);
    this.work = work;
    this.done = table.manifest();
  }

  /** Does the work, and then an edit. If that is not committed, {@code discard} runs. */
  void commit(Committer.Edit edit, Runnable discard) {
    Committer.Edit last =
        (draft, others) -> {
          catchUp(others.latest());
          edit.apply(draft, others);
        };
    try (Commit commit = committer.onLatest(table.manifest(), last).orElse(discard)) {
      LongWork.run(
          committer,
          table,
          () -> {
            visit(table, done.fragments());
            return Objects.requireNonNull(commit.run());
          });
    }
  }

  private void catchUp(TableManifest latest) throws IOException {
    List<Fragment> added =
        new LaterCommits(done, latest, committer.log(latest.store())).newFragments();
    if (!added.isEmpty()) {
      try (LanceSnapshot version = table.open(latest, context.cancellation())) {
        visit(version, added);
      }
    }
    done = latest;
  }

  private void visit(LanceSnapshot version, List<Fragment> fragments) throws IOException {
    for (Fragment fragment : fragments) {
      try (LanceSnapshot rows = version.openFragment(fragment.id(), context.cancellation())) {
        work.apply(fragment, rows);
      }
    }
  }
}

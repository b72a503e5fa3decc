package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.RowIndex;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.function.condition.Condition;

/**
 * Flags the left rows of a semi, anti or mark join that have a match. It stops at a row's first
 * match.
 */
final class MatchFinder {
  private final Prober prober;
  private final JoinTable table;
  private final RowIndex index;
  private final Batch probe;
  private final Candidates candidates;
  private final int[] groups;

  MatchFinder(Prober prober, JoinTable table, Batch probe) {
    this.prober = prober;
    this.table = table;
    this.probe = probe;
    index = table.index();
    candidates = table.find(probe, prober);
    groups = candidates.groups();
  }

  /** Sets the flags of the probe rows that have a match. */
  void flagProbeRows(boolean[] matched) {
    Condition residual = prober.residual();
    if (residual == null) {
      for (int row = 0; row < groups.length; row++) {
        matched[row] |= groups[row] >= 0;
      }
      return;
    }
    int[] open = new int[groups.length];
    int openCount = 0;
    for (int row = 0; row < groups.length; row++) {
      if (groups[row] >= 0 && !matched[row]) {
        open[openCount++] = row;
      }
    }
    // Each round tries the next few candidates of every row that is still without a match.
    int tried = 0;
    while (openCount > 0) {
      int step = Math.max(1, Math.min(tried + 1, table.batchRows() / openCount));
      tryCandidates(residual, open, openCount, tried, step, matched);
      tried += step;
      int stillOpen = 0;
      for (int i = 0; i < openCount; i++) {
        int row = open[i];
        if (!matched[row] && candidates.end(row) - candidates.start(row) > tried) {
          open[stillOpen++] = row;
        }
      }
      openCount = stillOpen;
    }
  }

  private void tryCandidates(
      Condition residual, int[] open, int openCount, int skipped, int step, boolean[] matched) {
    int[] rows = candidates.rows();
    int[] probeRows = new int[openCount * step];
    int[] buildRows = new int[probeRows.length];
    int count = 0;
    for (int i = 0; i < openCount; i++) {
      int from = candidates.start(open[i]) + skipped;
      int to = Math.min(candidates.end(open[i]), from + step);
      for (int position = from; position < to; position++) {
        probeRows[count] = open[i];
        buildRows[count++] = rows[position];
      }
    }
    flagPassing(residual, probeRows, buildRows, count, probeRows, matched);
  }

  /** Sets the table's flags of the build rows that have a match. */
  void flagBuildRows() {
    Condition residual = prober.residual();
    if (residual == null) {
      flagGroups();
      return;
    }
    boolean[] matched = table.matched();
    int[] rows = candidates.rows();
    int capacity = table.batchRows();
    int[] probeRows = new int[capacity];
    int[] buildRows = new int[capacity];
    int count = 0;
    for (int row = 0; row < groups.length; row++) {
      if (groups[row] < 0) {
        continue;
      }
      prober.cancellation().check();
      int end = candidates.end(row);
      for (int position = candidates.start(row); position < end; position++) {
        if (!matched[rows[position]]) {
          probeRows[count] = row;
          buildRows[count++] = rows[position];
        }
        if (count == capacity) {
          flagPassing(residual, probeRows, buildRows, count, buildRows, matched);
          probeRows = new int[capacity];
          buildRows = new int[capacity];
          count = 0;
        }
      }
    }
    if (count > 0) {
      flagPassing(residual, probeRows, buildRows, count, buildRows, matched);
    }
  }

  private void flagGroups() {
    boolean[] matched = table.matched();
    int[] rows = index.rows();
    for (int group : groups) {
      // Whichever thread flagged the first row of a group flags the rest too.
      if (group >= 0 && !matched[rows[index.start(group)]]) {
        for (int position = index.start(group); position < index.end(group); position++) {
          matched[rows[position]] = true;
        }
      }
    }
  }

  private void flagPassing(
      Condition residual,
      int[] probeRows,
      int[] buildRows,
      int count,
      int[] leftRows,
      boolean[] flags) {
    prober.cancellation().check();
    int[] passed = new int[count];
    int size = residual.select(table.pairs(probe.take(probeRows, count), buildRows), passed);
    for (int i = 0; i < size; i++) {
      flags[leftRows[passed[i]]] = true;
    }
  }
}

package io.lancejdbc.engine.join;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.function.condition.Condition;
import org.jspecify.annotations.Nullable;

/** Gives the result of an inner or outer join for one probe batch, in the order of its rows. */
final class PairCursor {
  private final JoinLayout layout;
  private final JoinTable table;
  private final @Nullable Condition residual;
  private final Cancellation cancellation;
  private final Batch probe;
  private final Candidates candidates;
  private final int[] groups;
  private final boolean[] probeMatched;
  private final boolean padsUnmatched;
  private final int capacity;

  /** The first probe row whose pairs have not all been given, and how many of them have. */
  private int row;

  private int given;
  private int[] probeRows = new int[0];
  private int[] buildRows = new int[0];
  private int count;

  /** The arguments are those of {@link Prober#probe}. */
  PairCursor(
      Prober prober, JoinTable table, Batch probe, boolean[] probeMatched, boolean lastTable) {
    this.layout = prober.layout();
    this.residual = prober.residual();
    this.cancellation = prober.cancellation();
    this.table = table;
    this.probe = probe;
    this.probeMatched = probeMatched;
    candidates = table.find(probe, prober);
    groups = candidates.groups();
    padsUnmatched = lastTable && layout.keepsUnmatchedProbeRows();
    boolean keepsBatchWhole = table.index().isUnique() && table.batchRows() == Batch.TARGET_ROWS;
    capacity = keepsBatchWhole ? probe.size() : table.batchRows();
  }

  @Nullable Batch next() {
    while (row < probe.size()) {
      cancellation.check();
      int firstRow = row;
      OutOfLine.run(table.index().isUnique() ? this::collectSingles : this::collectGroups);
      if (residual != null && count > 0) {
        applyResidual(residual);
      }
      recordMatches();
      if (padsUnmatched) {
        addUnmatched(firstRow);
      }
      if (count > 0) {
        return layout.output(pairs());
      }
    }
    return null;
  }

  private Batch pairs() {
    boolean eachRowOnce = table.index().isUnique() && count == probe.size();
    return table.pairs(eachRowOnce ? probe : probe.take(probeRows, count), buildRows);
  }

  private void collectSingles() {
    int end = Math.min(probe.size(), row + capacity);
    int[] found = new int[end - row];
    int size = 0;
    for (int i = row; i < end; i++) {
      found[size] = i;
      size += ~groups[i] >>> 31;
    }
    int[] rows = table.index().rows();
    int[] partners = new int[size];
    for (int i = 0; i < size; i++) {
      partners[i] = rows[groups[found[i]]];
    }
    row = end;
    hold(found, partners, size);
  }

  private void collectGroups() {
    int[] rows = candidates.rows();
    int end = padsUnmatched ? Math.min(probe.size(), row + capacity) : probe.size();
    int room = (int) Math.min(capacity, (long) (end - row) * rows.length);
    int[] found = new int[room];
    int[] partners = new int[room];
    int size = 0;
    for (; row < end; row++) {
      if (groups[row] >= 0) {
        int from = candidates.start(row) + given;
        int left = candidates.end(row) - from;
        int taken = Math.min(left, room - size);
        for (int i = 0; i < taken; i++) {
          found[size + i] = row;
          partners[size + i] = rows[from + i];
        }
        size += taken;
        if (taken < left) {
          given += taken;
          break;
        }
        given = 0;
      }
    }
    hold(found, partners, size);
  }

  private void applyResidual(Condition condition) {
    int[] passed = new int[count];
    int size = condition.select(pairs(), passed);
    int[] partners = new int[size];
    for (int i = 0; i < size; i++) {
      partners[i] = buildRows[passed[i]];
      passed[i] = probeRows[passed[i]];
    }
    hold(passed, partners, size);
  }

  private void recordMatches() {
    if (layout.keepsUnmatchedProbeRows()) {
      for (int i = 0; i < count; i++) {
        probeMatched[probeRows[i]] = true;
      }
    }
    if (layout.tracksBuildRows()) {
      boolean[] buildMatched = table.matched();
      for (int i = 0; i < count; i++) {
        buildMatched[buildRows[i]] = true;
      }
    }
  }

  /** Pairs each finished probe row that has no match with NULLs, at its place in the order. */
  private void addUnmatched(int firstRow) {
    int[] merged = new int[count + row - firstRow];
    int[] partners = new int[merged.length];
    int size = 0;
    int pair = 0;
    for (int current = firstRow; current <= row; current++) {
      for (; pair < count && probeRows[pair] == current; pair++) {
        merged[size] = current;
        partners[size++] = buildRows[pair];
      }
      if (current < row && !probeMatched[current]) {
        merged[size] = current;
        partners[size++] = -1;
      }
    }
    hold(merged, partners, size);
  }

  private void hold(int[] newProbeRows, int[] newBuildRows, int size) {
    probeRows = newProbeRows;
    buildRows = newBuildRows;
    count = size;
  }
}

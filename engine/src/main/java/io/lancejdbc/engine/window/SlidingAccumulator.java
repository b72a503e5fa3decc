package io.lancejdbc.engine.window;

import io.lancejdbc.engine.aggregate.Accumulator;
import io.lancejdbc.engine.aggregate.Columns;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates a changing set of rows in a binary tree, by recomputing the path to each changed leaf.
 */
final class SlidingAccumulator implements SlidingFrames.State {
  private static final int ROOT = 1;

  private final int leaves;
  private final Accumulator rows;
  private final Accumulator nodes;
  private final int[] from = new int[2 * Integer.SIZE];
  private final int[] to = new int[from.length];

  SlidingAccumulator(FrameInput input) {
    leaves = input.size();
    rows = input.newAccumulator(leaves);
    rows.add(Columns.range(0, leaves), input.arguments(), leaves);
    nodes = input.newAccumulator(Math.multiplyExact(2, Math.max(1, leaves)));
  }

  @Override
  public void change(int row, int by) {
    int leaf = leaves + row;
    nodes.clear(leaf);
    if (by > 0) {
      from[0] = row;
      to[0] = leaf;
      nodes.merge(rows, from, to, 1);
    }
    int merges = 0;
    for (int node = leaf / 2; node >= ROOT; node /= 2) {
      nodes.clear(node);
      for (int child = 2 * node; child <= 2 * node + 1; child++) {
        from[merges] = child;
        to[merges++] = node;
      }
    }
    nodes.merge(nodes, from, to, merges);
  }

  @Override
  public @Nullable Object result() {
    return nodes.results(ROOT, 1).get(0);
  }
}

package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.RowIndex;
import org.jspecify.annotations.Nullable;

/**
 * The build rows that each row of a probe batch may match, as a range of {@code rows}.
 *
 * @param groups each probe row's group in the index, or -1 if it has no candidate
 * @param starts with {@code ends}, the ranges, if they are narrower than the groups
 */
record Candidates(
    RowIndex index, int[] groups, int[] rows, int @Nullable [] starts, int @Nullable [] ends) {
  int start(int probeRow) {
    return starts == null ? index.start(groups[probeRow]) : starts[probeRow];
  }

  int end(int probeRow) {
    return ends == null ? index.end(groups[probeRow]) : ends[probeRow];
  }
}

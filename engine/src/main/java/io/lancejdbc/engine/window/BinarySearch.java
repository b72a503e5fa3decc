package io.lancejdbc.engine.window;

import java.util.function.IntPredicate;

/** Binary search for the point at which a condition starts to hold. */
final class BinarySearch {
  private BinarySearch() {}

  /**
   * Returns the first position from {@code from} at which the condition holds, or {@code to}. The
   * search widens from a guess, so it is quick when the guess is near.
   */
  static int first(int from, int to, int guess, IntPredicate holds) {
    int low = from;
    int high = to;
    int probe = Math.max(from, Math.min(guess, to - 1));
    for (long step = 1; probe >= low && probe < high; step *= 2) {
      if (holds.test(probe)) {
        high = probe;
        probe = (int) Math.max(-1, probe - step);
      } else {
        low = probe + 1;
        probe = (int) Math.min(to, probe + step);
      }
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}

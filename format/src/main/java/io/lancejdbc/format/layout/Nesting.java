package io.lancejdbc.format.layout;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** For each depth down to a leaf: its number of values, their NULLs, and where its lists begin. */
final class Nesting {
  private final int[] counts;
  private final boolean[] @Nullable [] nulls;
  private final int[] @Nullable [] offsets;

  Nesting(int depths) {
    counts = new int[depths];
    nulls = new boolean[depths][];
    offsets = new int[depths][];
  }

  void set(int depth, int count, boolean @Nullable [] flags, int @Nullable [] starts) {
    counts[depth] = count;
    nulls[depth] = flags;
    offsets[depth] = starts;
  }

  int count(int depth) {
    return counts[depth];
  }

  boolean @Nullable [] nulls(int depth) {
    return nulls[depth];
  }

  int[] offsets(int depth) {
    return Objects.requireNonNull(offsets[depth]);
  }

  /** Returns the number of values one depth further down. */
  int children(int depth) {
    int[] starts = offsets[depth];
    return starts == null ? counts[depth] : starts[counts[depth]];
  }

  int leafCount() {
    return counts[counts.length - 1];
  }

  boolean @Nullable [] leafNulls() {
    return nulls[nulls.length - 1];
  }

  /** Keeps one value in so many down to a depth: a fixed-size list repeats their levels. */
  void thin(int lastDepth, int step) {
    for (int depth = 0; depth <= lastDepth; depth++) {
      counts[depth] /= step;
      boolean[] flags = nulls[depth];
      for (int i = 0; flags != null && i < counts[depth]; i++) {
        flags[i] = flags[i * step];
      }
    }
  }

  /** Leaves NULL at a depth only what is NULL in another leaf too. */
  void keepNullsOf(Nesting other, int depth) {
    boolean[] own = nulls[depth];
    boolean[] others = other.nulls[depth];
    for (int i = 0; own != null && i < counts[depth]; i++) {
      own[i] &= others != null && others[i];
    }
  }
}

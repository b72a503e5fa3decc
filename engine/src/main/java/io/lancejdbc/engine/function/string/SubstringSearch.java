package io.lancejdbc.engine.function.string;

import java.util.function.IntUnaryOperator;

/** Finds text in text, in linear time however long and repetitive both are. */
final class SubstringSearch {
  /** Up to this length, trying every offset is faster than preparing the needle. */
  static final int SHORT = 128;

  private SubstringSearch() {}

  static int indexOf(String text, String needle, int from) {
    return needle.length() <= SHORT
        ? text.indexOf(needle, from)
        : indexOf(text::charAt, from, text.length(), needle::charAt, needle.length());
  }

  /** Searches as Knuth, Morris and Pratt do, and returns the offset of the first match, or -1. */
  static int indexOf(IntUnaryOperator text, int from, int to, IntUnaryOperator needle, int length) {
    if (to - from < length) {
      return -1;
    }
    int[] borders = new int[length];
    for (int i = 1; i < length; i++) {
      borders[i] = extend(borders[i - 1], needle.applyAsInt(i), needle, borders);
    }
    int matched = 0;
    for (int i = from; i < to; i++) {
      matched = extend(matched, text.applyAsInt(i), needle, borders);
      if (matched == length) {
        return i + 1 - length;
      }
    }
    return -1;
  }

  private static int extend(int matched, int unit, IntUnaryOperator needle, int[] borders) {
    int kept = matched;
    while (kept > 0 && needle.applyAsInt(kept) != unit) {
      kept = borders[kept - 1];
    }
    return needle.applyAsInt(kept) == unit ? kept + 1 : 0;
  }
}

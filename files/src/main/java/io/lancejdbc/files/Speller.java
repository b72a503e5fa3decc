package io.lancejdbc.files;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Normalizes a column's cells to text that a cast can read, or to null.
 *
 * @param ready the cells that need no change
 */
record Speller(Ready ready, Function<String, @Nullable String> normalization) {
  static final Speller UNCHANGED = new Speller(Ready.ALL, text -> text);

  /** The kinds of cell that can be recognized without decoding them. */
  enum Ready {
    ALL,
    FILLED,
    INTEGERS,
    DECIMALS,
    ISO_DATES,
    NONE
  }

  boolean isReady(byte[] data, int start, int length) {
    return switch (ready) {
      case ALL -> true;
      case FILLED -> length > 0;
      case INTEGERS -> Shapes.isPlainNumber(data, start, length, false);
      case DECIMALS -> Shapes.isPlainNumber(data, start, length, true);
      case ISO_DATES -> Shapes.ofIsoDate(data, start, length) != Shapes.NONE;
      case NONE -> false;
    };
  }
}

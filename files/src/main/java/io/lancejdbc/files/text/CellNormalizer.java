package io.lancejdbc.files.text;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Normalizes a column's cells to text that a cast can read, or to null.
 *
 * @param ready the cells that need no change
 */
public record CellNormalizer(Ready ready, Function<String, @Nullable String> normalization) {
  public static final CellNormalizer UNCHANGED = new CellNormalizer(Ready.ALL, text -> text);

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
      case INTEGERS -> ValueShapes.isPlainNumber(data, start, length, false);
      case DECIMALS -> ValueShapes.isPlainNumber(data, start, length, true);
      case ISO_DATES -> ValueShapes.ofIsoDate(data, start, length) != ValueShapes.NONE;
      case NONE -> false;
    };
  }
}

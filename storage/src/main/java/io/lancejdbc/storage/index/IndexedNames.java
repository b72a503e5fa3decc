package io.lancejdbc.storage.index;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;

/**
 * While Lance builds or extends a vector index, it puts columns of its own beside the vectors, such
 * as {@code __ivf_part_id}, and {@code flat} for those that it does not quantize. It aborts the
 * process if the vectors' column has such a name.
 */
public final class IndexedNames {
  private IndexedNames() {}

  /**
   * Refuses an index that Lance cannot write for the name of its column.
   *
   * @param column the names that lead to the indexed field, joined by dots
   */
  public static void check(String method, String column) {
    boolean clashes =
        column.equals("flat")
            ? !method.endsWith("Q")
            : column.startsWith("__") && !column.contains(".");
    if (clashes && IndexState.isVector(method)) {
      throw SqlState.UNUSABLE_NAME.error(
          "Lance cannot write an index of kind "
              + method
              + " over a column named "
              + SqlText.name(column)
              + "; rename the column");
    }
  }
}

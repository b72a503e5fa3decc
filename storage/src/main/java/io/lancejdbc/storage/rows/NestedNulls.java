package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.arrow.FieldKinds;
import java.util.function.IntPredicate;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.jspecify.annotations.Nullable;

/**
 * Enforces NOT NULL inside structs, lists and maps, and for all that is in a packed struct, which
 * has no place for a NULL. Lance counts even the NULLs that a NULL parent hides, so those become
 * zeros.
 */
final class NestedNulls {
  private NestedNulls() {}

  /**
   * Returns the path of a field that has a NULL that it must not have, or null if there is none.
   */
  static @Nullable String violation(FieldVector column) {
    return inside(column, row -> false, false);
  }

  private static @Nullable String inside(
      FieldVector parent, IntPredicate parentHidden, boolean inPacked) {
    boolean packed = inPacked || FieldKinds.isPacked(parent.getField());
    IntPredicate hidden = row -> false;
    if (parent instanceof StructVector) {
      hidden = row -> parent.isNull(row) || parentHidden.test(row);
    } else if (parent instanceof FixedSizeListVector lists) {
      int size = lists.getListSize();
      hidden = row -> parent.isNull(row / size) || parentHidden.test(row / size);
    }
    for (FieldVector child : parent.getChildrenFromFields()) {
      String below = inside(child, hidden, packed);
      if (below != null) {
        return SqlText.name(parent.getName()) + "." + below;
      }
      if ((packed || !child.getField().isNullable()) && !fillHiddenNulls(child, hidden)) {
        return SqlText.name(parent.getName()) + "." + SqlText.name(child.getName());
      }
    }
    return null;
  }

  /** Tells whether every NULL was hidden. */
  private static boolean fillHiddenNulls(FieldVector vector, IntPredicate hidden) {
    if (vector instanceof NullVector || vector.getNullCount() == 0) {
      return true;
    }
    for (int row = 0; row < vector.getValueCount(); row++) {
      if (vector.isNull(row)) {
        if (!hidden.test(row)) {
          return false;
        }
        BitVectorHelper.setBit(vector.getValidityBuffer(), row);
      }
    }
    return true;
  }
}

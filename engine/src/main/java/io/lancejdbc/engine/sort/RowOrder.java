package io.lancejdbc.engine.sort;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.SortKey;
import java.util.List;
import java.util.stream.Collectors;

/** Compares values in heap columns as ORDER BY does. */
public final class RowOrder {
  private RowOrder() {}

  /** Compares two values of one type, neither of them NULL, in ascending order. */
  public static int compareValues(HeapColumn left, int leftRow, HeapColumn right, int rightRow) {
    if (left instanceof LongColumn first && right instanceof LongColumn second) {
      return Long.compare(first.values()[leftRow], second.values()[rightRow]);
    }
    if (left instanceof DoubleColumn doubles) {
      return BoxedValues.compareDoubles(doubles.values()[leftRow], right.getDouble(rightRow));
    }
    HeapColumn leftKeys = left.sortKeys();
    HeapColumn rightKeys = right.sortKeys();
    return leftKeys instanceof BytesColumn bytes
        ? bytes.compare(leftRow, (BytesColumn) rightKeys, rightRow)
        : BoxedValues.compare(leftKeys.get(leftRow), rightKeys.get(rightRow));
  }

  /** Compares two values of one type in the direction of a key, whose column is ignored. */
  public static int compare(
      HeapColumn left, int leftRow, HeapColumn right, int rightRow, SortKey key) {
    boolean leftNull = left.isNull(leftRow);
    boolean rightNull = right.isNull(rightRow);
    if (leftNull || rightNull) {
      return key.nullsFirst()
          ? Boolean.compare(rightNull, leftNull)
          : Boolean.compare(leftNull, rightNull);
    }
    int order = compareValues(left, leftRow, right, rightRow);
    return key.descending() ? -Integer.signum(order) : order;
  }

  /** Returns keys as a plan shows them, such as {@code [a DESC, b NULLS FIRST]}. */
  public static String describe(List<SortKey> keys, List<String> columnNames) {
    return keys.stream()
        .map(
            key ->
                columnNames.get(key.column())
                    + (key.descending() ? " DESC" : "")
                    + (key.nullsFirst() ? " NULLS FIRST" : ""))
        .collect(Collectors.joining(", ", "[", "]"));
  }
}

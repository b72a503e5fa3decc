package io.lancejdbc.engine.column;

import java.math.BigDecimal;
import java.time.Period;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Order and hash of boxed values of one type, as SQL groups and sorts them: NULL is highest, NaN is
 * above every other number, and the two zeros are equal. JSON needs its {@link SortKeys} first.
 */
public final class BoxedValues {
  private static final int OBJECT_BYTES = 24;

  private BoxedValues() {}

  public static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null);
    }
    if (left instanceof Double number) {
      return compareDoubles(number, (Double) right);
    }
    if (left instanceof String text) {
      return compareCodePoints(text, (String) right);
    }
    if (left instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) right);
    }
    if (left instanceof List<?> list) {
      return compareLists(list, (List<?>) right);
    }
    if (left instanceof Period period) {
      return Long.compare(period.toTotalMonths(), ((Period) right).toTotalMonths());
    }
    if (left instanceof BlobValue blob) {
      return Arrays.compareUnsigned(blob.readAll(), ((BlobValue) right).readAll());
    }
    @SuppressWarnings("unchecked") // Both sides box one type, and the remaining classes compare.
    Comparable<Object> comparable = (Comparable<Object>) left;
    return comparable.compareTo(right);
  }

  public static int compareDoubles(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /** Returns a hash that is equal for values that {@link #compare} finds equal. */
  public static int hash(@Nullable Object value) {
    if (value instanceof Double number) {
      return Double.hashCode(number + 0.0);
    }
    if (value instanceof byte[] bytes) {
      return Arrays.hashCode(bytes);
    }
    if (value instanceof List<?> list) {
      int hash = 1;
      for (Object element : list) {
        hash = 31 * hash + hash(element);
      }
      return hash;
    }
    if (value instanceof BlobValue blob) {
      return Long.hashCode(blob.length());
    }
    return Objects.hashCode(value);
  }

  /** Returns about how many bytes of heap a value needs. */
  public static long estimatedBytes(@Nullable Object value) {
    if (value instanceof VectorValue vector) {
      return 2L * OBJECT_BYTES + vector.dataBytes();
    }
    if (value instanceof List<?> list) {
      long bytes = 2L * OBJECT_BYTES;
      for (Object element : list) {
        bytes += estimatedBytes(element);
      }
      return bytes;
    }
    if (value instanceof String text) {
      return 2L * OBJECT_BYTES + text.length();
    }
    if (value instanceof byte[] bytes) {
      return (long) OBJECT_BYTES + bytes.length;
    }
    return value instanceof BigDecimal ? 4L * OBJECT_BYTES : OBJECT_BYTES;
  }

  /** Wraps values, which nobody may change afterwards, as an array, struct or map entry. */
  public static List<@Nullable Object> listOf(@Nullable Object... values) {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  private static int compareLists(List<?> left, List<?> right) {
    int shared = Math.min(left.size(), right.size());
    for (int i = 0; i < shared; i++) {
      int order = compare(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  private static int compareCodePoints(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}

package io.lancejdbc.storage.filter;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Strings and binary values, which Lance too orders by their bytes. */
record BytesScale(ArrowType stored, DataType type) implements Scale {
  @Override
  public Range<ValueKey> all() {
    return Range.all();
  }

  @Override
  public @Nullable Range<ValueKey> equalTo(Constant constant) {
    Object value = constant.value();
    boolean usable =
        constant.type().kind() == type.kind()
            && !(value instanceof String text && !isUnicode(text));
    return usable && value != null ? Range.singleton(new ValueKey(value)) : null;
  }

  static boolean isUnicode(String text) {
    return text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
  }

  /** Returns the strings that begin with some text. */
  static Range<ValueKey> startingWith(String prefix) {
    int[] points = prefix.codePoints().toArray();
    for (int last = points.length - 1; last >= 0; last--) {
      if (points[last] < Character.MAX_CODE_POINT) {
        int next = points[last] + 1;
        points[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
        return Range.closedOpen(
            new ValueKey(prefix), new ValueKey(new String(points, 0, last + 1)));
      }
    }
    return Range.atLeast(new ValueKey(prefix));
  }

  @Override
  public @Nullable List<ValueKey> points(Range<ValueKey> range, int max) {
    boolean one =
        range.hasLowerBound()
            && range.hasUpperBound()
            && range.lowerEndpoint().equals(range.upperEndpoint());
    return one && max > 0 ? List.of(range.lowerEndpoint()) : null;
  }

  @Override
  public @Nullable String literal(ValueKey key) {
    if (!(key.value() instanceof byte[] bytes)) {
      return LanceText.string((String) key.value());
    }
    boolean fits =
        !(stored instanceof ArrowType.FixedSizeBinary fixed)
            || fixed.getByteWidth() == bytes.length;
    return fits ? LanceText.binary(bytes) : null;
  }

  @Override
  public @Nullable String condition(String column, Range<ValueKey> range) {
    List<String> bounds = new ArrayList<>();
    if (range.hasLowerBound()) {
      String literal = literal(range.lowerEndpoint());
      if (literal == null) {
        return null;
      }
      bounds.add(column + (range.lowerBoundType() == BoundType.CLOSED ? " >= " : " > ") + literal);
    }
    if (range.hasUpperBound()) {
      String literal = literal(range.upperEndpoint());
      if (literal == null) {
        return null;
      }
      bounds.add(column + (range.upperBoundType() == BoundType.CLOSED ? " <= " : " < ") + literal);
    }
    return String.join(" AND ", bounds);
  }
}

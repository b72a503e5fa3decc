package io.lancejdbc.storage.filter;

import io.lancejdbc.engine.column.BoxedValues;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A place in the order of a column's values: a {@code BigInteger}, a string or bytes. */
public record ValueKey(Object value) implements Comparable<ValueKey> {
  static ValueKey of(long number) {
    return new ValueKey(BigInteger.valueOf(number));
  }

  BigInteger number() {
    return (BigInteger) value;
  }

  ValueKey plus(long step) {
    return new ValueKey(number().add(BigInteger.valueOf(step)));
  }

  @Override
  public int compareTo(ValueKey other) {
    return BoxedValues.compare(value, other.value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValueKey that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return BoxedValues.hash(value);
  }
}

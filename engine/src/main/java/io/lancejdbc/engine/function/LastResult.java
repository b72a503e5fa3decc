package io.lancejdbc.engine.function;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers the last result of a costly step, such as compiling a pattern, for the next row. */
public final class LastResult<K, V> implements Function<K, V> {
  private final Function<K, V> compute;
  private @Nullable K key;
  private @Nullable V value;

  public LastResult(Function<K, V> compute) {
    this.compute = compute;
  }

  @Override
  public V apply(K wanted) {
    if (value == null || !Objects.equals(wanted, key)) {
      value = compute.apply(wanted);
      key = wanted;
    }
    return value;
  }
}

package io.lancejdbc.engine.type;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An immutable list that indexes its elements by name once it has been searched often. */
final class NameIndex<T> extends AbstractList<T> implements RandomAccess {
  private static final int SEARCHES_WITHOUT_INDEX = 32;

  private final List<T> elements;
  private @Nullable Map<String, List<T>> byName;
  private int searches;

  NameIndex(List<T> elements) {
    this.elements = List.copyOf(elements);
  }

  /** Returns candidates in order. They include every element with this name, ignoring case. */
  synchronized List<T> near(String name, Function<? super T, String> nameOf) {
    if (byName == null) {
      if (++searches <= SEARCHES_WITHOUT_INDEX) {
        return elements;
      }
      byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (T element : elements) {
        byName.computeIfAbsent(nameOf.apply(element), unused -> new ArrayList<>(1)).add(element);
      }
    }
    return byName.getOrDefault(name, List.of());
  }

  @Override
  public T get(int index) {
    return elements.get(index);
  }

  @Override
  public int size() {
    return elements.size();
  }
}

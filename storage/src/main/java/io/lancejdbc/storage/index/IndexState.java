package io.lancejdbc.storage.index;

import io.lancejdbc.storage.sdk.scan.Fragments;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An index, and how much of one version of its table it covers. */
public record IndexState(
    StoredIndex stored,
    List<Integer> indexedFragments,
    long unindexedRows,
    List<Integer> unindexedFragments) {

  public static IndexState of(StoredIndex index, Fragments fragments) {
    Set<Integer> covered = new HashSet<>();
    index.segments().forEach(segment -> segment.fragments().ifPresent(covered::addAll));
    List<Integer> ids = fragments.ids();
    List<Integer> missing = new ArrayList<>();
    long rows = 0;
    for (int position = 0; position < ids.size(); position++) {
      if (!covered.contains(ids.get(position))) {
        missing.add(ids.get(position));
        rows += fragments.start(position + 1) - fragments.start(position);
      }
    }
    return new IndexState(index, List.copyOf(covered), rows, List.copyOf(missing));
  }

  public String name() {
    return stored.name();
  }

  public String method() {
    return stored.method();
  }

  /** Returns the names that lead to the indexed field. */
  public List<String> path() {
    return stored.paths().isEmpty() ? List.of() : stored.paths().get(0);
  }

  public IndexPolicy policy() {
    return stored.policy();
  }

  public boolean isVector() {
    return isVector(method());
  }

  public static boolean isVector(String method) {
    return method.startsWith("IVF_") || method.equals("VECTOR");
  }

  public boolean isText() {
    return method().equals("INVERTED");
  }
}

package io.lancejdbc.storage.index;

import java.util.List;

/** An index, and how much of one version of its table it covers. */
public record IndexState(
    StoredIndex stored,
    List<Integer> indexedFragments,
    long unindexedRows,
    List<Integer> unindexedFragments) {

  /** Returns the fragments that any of some indexes does not cover. */
  public static List<Integer> unindexedFragments(List<IndexState> indexes) {
    return indexes.stream().flatMap(index -> index.unindexedFragments.stream()).distinct().toList();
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

  /** Tells whether the index is declared, and has no files yet. */
  public boolean isPending() {
    return stored.segments().isEmpty() && policy().equals(IndexPolicy.PENDING);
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

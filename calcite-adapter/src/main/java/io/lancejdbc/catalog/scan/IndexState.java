package io.lancejdbc.catalog.scan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * An index, and how much of one version of its table it covers.
 *
 * @param path the names that lead to the indexed field
 * @param details Lance's description of the settings, as a JSON object
 */
public record IndexState(
    String name,
    String method,
    List<String> path,
    String details,
    List<Integer> indexedFragments,
    long unindexedRows,
    List<Integer> unindexedFragments) {

  static List<IndexState> read(
      List<org.lance.index.IndexDescription> descriptions,
      List<StoredIndex> indexes,
      Fragments fragments) {
    Map<String, StoredIndex> byName =
        com.google.common.collect.Maps.uniqueIndex(indexes, StoredIndex::name);
    List<IndexState> states = new ArrayList<>();
    for (org.lance.index.IndexDescription description : descriptions) {
      StoredIndex index = byName.get(description.getName());
      if (index == null) {
        continue;
      }
      Set<Integer> covered = new HashSet<>();
      description.getMetadata().forEach(segment -> segment.fragments().ifPresent(covered::addAll));
      List<Integer> ids = fragments.ids(0, fragments.count() - 1);
      List<Integer> missing = new ArrayList<>();
      long rows = 0;
      for (int position = 0; position < ids.size(); position++) {
        if (!covered.contains(ids.get(position))) {
          missing.add(ids.get(position));
          rows += fragments.start(position + 1) - fragments.start(position);
        }
      }
      states.add(
          new IndexState(
              index.name(),
              index.method(),
              index.paths().isEmpty() ? List.of() : index.paths().get(0),
              Objects.requireNonNullElse(description.getDetailsJson(), "{}"),
              List.copyOf(covered),
              rows,
              List.copyOf(missing)));
    }
    return List.copyOf(states);
  }

  public boolean isVector() {
    return isVector(method);
  }

  static boolean isVector(String method) {
    return method.startsWith("IVF_") || method.equals("VECTOR");
  }

  public boolean isText() {
    return method.equals("INVERTED");
  }
}

package io.lancejdbc.lakehouse;

import java.util.List;
import java.util.stream.Stream;

/** The parts of a table's id. */
final class Ids {
  private Ids() {}

  static List<String> parent(List<String> id) {
    return id.subList(0, id.size() - 1);
  }

  static String name(List<String> id) {
    return id.get(id.size() - 1);
  }

  static List<String> child(List<String> parent, String name) {
    return Stream.concat(parent.stream(), Stream.of(name)).toList();
  }
}

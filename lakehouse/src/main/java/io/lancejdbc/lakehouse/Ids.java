package io.lancejdbc.lakehouse;

import java.util.List;
import java.util.stream.Stream;

/** Splits and builds the id of a table or a namespace, which is a list of levels. */
public final class Ids {
  private Ids() {}

  public static List<String> parent(List<String> id) {
    return id.subList(0, id.size() - 1);
  }

  public static String name(List<String> id) {
    return id.get(id.size() - 1);
  }

  public static List<String> child(List<String> parent, String name) {
    return Stream.concat(parent.stream(), Stream.of(name)).toList();
  }
}

package io.lancejdbc.turns;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** A row of the table {@code t}. */
record Row(int id, int n, String body) {
  static final String COLUMNS = "id INT PRIMARY KEY, n INT, body VARCHAR, v VECTOR(2)";

  /** No two rows have the same vector. */
  @JsonProperty("v")
  List<Double> vector() {
    return List.of((double) (id % 37), (double) (id / 37));
  }

  String literal() {
    return "(" + id + ", " + n + ", '" + body + "', " + vector() + ")";
  }
}

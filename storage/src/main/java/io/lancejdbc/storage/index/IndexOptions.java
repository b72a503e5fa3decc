package io.lancejdbc.storage.index;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The options of one CREATE INDEX. One that nothing asks for is unknown. */
public final class IndexOptions {
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "distance_type", "metric",
          "metric_type", "metric",
          "partitions", "num_partitions",
          "lists", "num_partitions",
          "sub_vectors", "num_sub_vectors",
          "tokenizer", "base_tokenizer");

  private final String method;
  private final Map<String, String> given = new LinkedHashMap<>();
  private final Set<String> known = new TreeSet<>();

  public IndexOptions(String method, Map<String, String> written) {
    this.method = method;
    written.forEach(
        (key, value) -> {
          String name = key.toLowerCase(Locale.ROOT);
          if (given.put(SYNONYMS.getOrDefault(name, name), value) != null) {
            throw SqlState.INVALID_ARGUMENT.error(
                "Option " + SqlText.name(key) + " is given twice");
          }
        });
  }

  /** Returns the options by their usual names. */
  public Map<String, String> given() {
    return Collections.unmodifiableMap(given);
  }

  @Nullable String text(String name) {
    known.add(name);
    return given.get(name);
  }

  public Metric metric() {
    return Metric.parse(Objects.requireNonNullElse(text("metric"), "l2"));
  }

  int number(String name, int absent, long min, long max) {
    String text = text(name);
    if (text == null) {
      return absent;
    }
    Integer value = Ints.tryParse(text.strip());
    if (value == null || value < min || value > max) {
      throw invalid(name, "a whole number from " + min + " to " + max);
    }
    return value;
  }

  boolean flag(String name, boolean absent) {
    return text(name) == null
        ? absent
        : Boolean.parseBoolean(choice(name, List.of("true", "false")));
  }

  /** Returns one of some words in its own spelling; the first if the option is absent. */
  String choice(String name, List<String> choices) {
    String text = Objects.requireNonNullElse(text(name), choices.get(0));
    return choices.stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> invalid(name, "one of " + String.join(", ", choices)));
  }

  QueryException invalid(String name, String expected) {
    return SqlState.INVALID_ARGUMENT.error(
        "Option "
            + name
            + " must be "
            + expected
            + ", not "
            + SqlText.string(String.valueOf(given.get(name))));
  }

  public void checkAllKnown() {
    for (String name : given.keySet()) {
      if (!known.contains(name)) {
        throw SqlState.INVALID_ARGUMENT.error(
            "An index of kind "
                + method
                + " has no option "
                + SqlText.name(name)
                + (known.isEmpty() ? "" : "; it takes " + String.join(", ", known)));
      }
    }
  }
}

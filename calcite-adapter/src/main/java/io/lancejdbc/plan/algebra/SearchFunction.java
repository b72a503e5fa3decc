package io.lancejdbc.plan.algebra;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table functions that search, and the arguments that each takes after the table's name. */
public enum SearchFunction {
  VECTOR_SEARCH("_distance", List.of("column", "query"), Options.VECTOR),
  FULL_TEXT_SEARCH("_score", List.of("column", "query"), Options.TEXT),
  HYBRID_SEARCH(
      "_relevance_score",
      List.of("vector_column", "vector", "text_column", "text"),
      Stream.of(
              Options.VECTOR,
              Options.TEXT,
              List.of("candidates", "rrf_k", "vector_weight", "text_weight"))
          .flatMap(List::stream)
          .toList());

  private final String score;
  private final ImmutableList<String> required;
  private final ImmutableList<String> options;

  private static final class Options {
    static final List<String> VECTOR = List.of("metric", "probes", "refine_factor", "ef", "exact");
    static final List<String> TEXT = List.of("operator", "phrase", "slop", "fuzziness");
  }

  SearchFunction(String score, List<String> required, List<String> options) {
    this.score = score;
    this.required = ImmutableList.copyOf(required);
    this.options = ImmutableList.<String>builder().add("k", "filter").addAll(options).build();
  }

  /** Returns the function of a name in lower case, or null. */
  public static @Nullable SearchFunction named(String name) {
    return Stream.of(values())
        .filter(function -> function.toString().equals(name))
        .findFirst()
        .orElse(null);
  }

  /**
   * Returns the names of the columns that the function adds: its score, then those of its parts.
   */
  public List<String> scores() {
    return this == HYBRID_SEARCH
        ? List.of(score, VECTOR_SEARCH.score, FULL_TEXT_SEARCH.score)
        : List.of(score);
  }

  public List<String> required() {
    return required;
  }

  /** Returns the optional arguments, of which the first two may be given by position. */
  public List<String> options() {
    return options;
  }

  /** Returns the argument that holds a vector, if there is one. */
  public @Nullable String vectorArgument() {
    return this == FULL_TEXT_SEARCH ? null : required.get(1);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package io.lancejdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One query, as each side is given it. DuckDB gets literals where the driver gets parameters. */
record Trial(
    String sql,
    List<Object> arguments,
    String duckDbSql,
    boolean ordered,
    Settings settings,
    Choices.Tree choices) {
  record Parameter(Object value, String literal) {}

  /** What a seed runs under. The periods have no common factor, so all combinations occur. */
  record Settings(boolean large, int threads, String pushdown, boolean spilling) {
    static Settings of(long seed, int largeEvery) {
      return new Settings(
          seed % largeEvery == 0,
          seed % 2 == 0 ? 1 : 4,
          List.of("auto", "always", "never").get((int) (seed % 3)),
          seed % 5 < (seed % largeEvery == 0 ? 2 : 1));
    }

    List<String> statements() {
      String memory = !spilling ? "1GB" : large ? "2MB" : "16KB";
      return List.of(
          "SET threads = " + threads,
          "SET pushdown = '" + pushdown + "'",
          "SET memory_limit = '" + memory + "'");
    }
  }

  private static final Pattern PARAMETER = Pattern.compile("⟦(\\d+)⟧");

  static Trial of(Choices choices, Settings settings) {
    RandomQueries queries = new RandomQueries(choices, settings.large());
    RandomQueries.Statement statement = queries.statement();
    List<Object> arguments = new ArrayList<>();
    Matcher marks = PARAMETER.matcher(statement.sql().replaceAll("[⟪⟫]", ""));
    String duckDbSql =
        marks.replaceAll(
            mark -> {
              Parameter parameter = queries.parameters().get(Integer.parseInt(mark.group(1)));
              arguments.add(parameter.value());
              return Matcher.quoteReplacement(parameter.literal());
            });
    String sql = PARAMETER.matcher(statement.sql().replaceAll("⟪.*?⟫", "")).replaceAll("?");
    return new Trial(sql, arguments, duckDbSql, statement.ordered(), settings, choices.recorded());
  }

  static String parameterMark(int index) {
    return "⟦" + index + "⟧";
  }

  static String onlyInDuckDb(String text) {
    return "⟪" + text + "⟫";
  }
}

package io.lancejdbc.query;

import io.lancejdbc.testing.ComparableRows;
import io.lancejdbc.testing.DuckDbOracle;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compares the driver with DuckDB on generated queries, and counts the outcomes. */
final class QuerySearch implements AutoCloseable {
  static final String SAME = "same rows";

  private record Outcome(String name, boolean fault, String detail) {
    Outcome(String name) {
      this(name, false, "");
    }
  }

  private final DuckDbOracle oracle;
  private final Map<String, Integer> counts = new TreeMap<>();

  QuerySearch(Path directory) throws SQLException {
    oracle = new DuckDbOracle(directory, "query_timeout=600", "temp_directory=" + directory);
    RandomTables.load(oracle);
  }

  /** Returns how many queries had each outcome. */
  Map<String, Integer> counts() {
    return counts;
  }

  /**
   * Runs the query of a seed. For a fault, returns a report with the smallest query that has it.
   */
  Optional<String> run(long seed, int largeEvery) throws SQLException {
    Trial trial = Trial.of(new Choices(seed), Trial.Settings.of(seed, largeEvery));
    for (String setting : trial.settings().statements()) {
      Sql.execute(oracle.lance(), setting);
    }
    Outcome outcome = compare(trial);
    counts.merge(outcome.name(), 1, Integer::sum);
    if (!outcome.fault()) {
      return Optional.empty();
    }
    Trial small = Shrinker.shrink(trial, each -> compare(each).name().equals(outcome.name()));
    return Optional.of(
        String.join(
            "\n  ",
            "Seed " + seed + ": " + outcome.name(),
            String.join("; ", trial.settings().statements()),
            small.sql() + (small.arguments().isEmpty() ? "" : " with " + small.arguments()),
            compare(small).detail()));
  }

  private Outcome compare(Trial trial) {
    ComparableRows actual = null;
    SQLException refusal = null;
    try {
      actual = ComparableRows.read(oracle.lance(), trial.sql(), trial.arguments().toArray());
    } catch (SQLException e) {
      refusal = e;
    }
    if (refusal != null) {
      return trial.settings().spilling() && "53200".equals(refusal.getSQLState())
          ? new Outcome("the driver refuses: 53200, under the small memory limit")
          : new Outcome("the driver fails: " + refusal.getSQLState(), true, firstLine(refusal));
    }
    try {
      Optional<String> difference = difference(trial, actual);
      if (difference.isEmpty()) {
        return new Outcome(actual.rows().isEmpty() ? "no rows on both sides" : SAME);
      }
      return agreesWithoutOptimizer(trial, actual)
          ? new Outcome("same rows once DuckDB's optimizer is off")
          : new Outcome("different rows", true, difference.get());
    } catch (SQLException e) {
      return new Outcome("DuckDB refuses: " + firstLine(e).replaceAll("\"[^\"]*\"|\\d+", "_"));
    }
  }

  /**
   * An optimizer must not change an answer, so where DuckDB's does, its plain plan is the judge.
   */
  private boolean agreesWithoutOptimizer(Trial trial, ComparableRows actual) throws SQLException {
    Sql.execute(oracle.duckDb(), "PRAGMA disable_optimizer");
    try {
      return difference(trial, actual).isEmpty();
    } finally {
      Sql.execute(oracle.duckDb(), "PRAGMA enable_optimizer");
    }
  }

  private Optional<String> difference(Trial trial, ComparableRows actual) throws SQLException {
    ComparableRows expected = ComparableRows.read(oracle.duckDb(), trial.duckDbSql());
    try {
      actual.assertSame(expected, trial.ordered());
      return Optional.empty();
    } catch (AssertionError e) {
      return Optional.of(e.getMessage().substring(trial.sql().length()).strip().replace('\n', ' '));
    }
  }

  private static String firstLine(SQLException e) {
    return e.getMessage().lines().findFirst().orElse("");
  }

  @Override
  public void close() throws SQLException {
    oracle.close();
  }
}

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Times the queries of TPC-DS, as Spark's test jar spells them, against DuckDB over Parquet. */
final class TpcdsTimes {
  private static final int ROUNDS = 2;
  private static final int QUERIES = 99;
  private static final int STUCK_SECONDS = 10;
  private static final int WORST_SHOWN = 5;

  private TpcdsTimes() {}

  static void run(Path folder) throws Exception {
    Map<String, Race> races = new LinkedHashMap<>();
    try (TpcdsData data = new TpcdsData(folder)) {
      for (Map.Entry<String, String> query : queries().entrySet()) {
        helpDuckDbIfStuck(data.duckDb, query.getKey(), query.getValue());
        races.put(query.getKey(), race(data, query.getKey(), query.getValue()));
        BenchmarkData.rows(data.duckDb, "RESET disabled_optimizers");
      }
    }
    List<Map.Entry<String, Race>> worstFirst =
        races.entrySet().stream()
            .sorted(Comparator.comparing(each -> each.getValue().theirs() / each.getValue().ours()))
            .toList();
    Race sum = races.values().stream().reduce(new Race(0, 0), Race::plus);
    sum.print("**TPC-DS, sum of " + races.size() + "**", "DuckDB");
    Map.Entry<String, Race> median = worstFirst.get(worstFirst.size() / 2);
    median.getValue().print("TPC-DS, median ratio: Q" + median.getKey(), "DuckDB");
    for (Map.Entry<String, Race> each : worstFirst.subList(0, WORST_SHOWN)) {
      each.getValue().print("TPC-DS, worst ratios: Q" + each.getKey(), "DuckDB");
    }
  }

  /** Returns the texts by name. Four of the queries have a part a and a part b. */
  static Map<String, String> queries() throws IOException {
    Map<String, String> queries = new LinkedHashMap<>();
    for (int number = 1; number <= QUERIES; number++) {
      for (String part : List.of("", "a", "b")) {
        try (InputStream text =
            TpcdsTimes.class.getResourceAsStream("/tpcds/q" + number + part + ".sql")) {
          if (text != null) {
            queries.put(
                number + part, portable(new String(text.readAllBytes(), StandardCharsets.UTF_8)));
          }
        }
      }
    }
    return queries;
  }

  /** Uses standard quotes, also around two of DuckDB's keywords, and the generator's names. */
  private static String portable(String sql) {
    return sql.replace('`', '"')
        .replaceAll("(?<![\"\\w])(at|returns)\\b", "\"$1\"")
        .replace("c_last_review_date", "c_last_review_date_sk");
  }

  /** One bad join order of DuckDB's would outweigh all other queries in the sum. */
  static void helpDuckDbIfStuck(Connection duckDb, String name, String sql) throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      statement.setQueryTimeout(STUCK_SECONDS);
      statement.execute(sql);
    } catch (SQLTimeoutException e) {
      System.err.println(
          "TPC-DS Q"
              + name
              + ": DuckDB took over "
              + STUCK_SECONDS
              + " s, so it joins in the written order");
      BenchmarkData.rows(duckDb, "SET disabled_optimizers = 'join_order'");
    }
  }

  /** Times a query. Where rows tie in its order, the answers agree if all rows do, in any order. */
  static Race race(TpcdsData data, String name, String sql) throws Exception {
    if (!Race.agree(BenchmarkData.rows(data.lance, sql), BenchmarkData.rows(data.duckDb, sql))
        && !Race.agree(allRows(data.lance, sql), allRows(data.duckDb, sql))) {
      throw new IllegalStateException("The answers to TPC-DS Q" + name + " differ");
    }
    return Race.run(
        ROUNDS,
        () -> BenchmarkData.rows(data.lance, sql).size(),
        () -> BenchmarkData.rows(data.duckDb, sql).size());
  }

  static List<List<Object>> allRows(Connection connection, String sql) throws SQLException {
    List<List<Object>> rows =
        BenchmarkData.rows(connection, sql.replaceFirst("(?i)LIMIT \\d+\\s*$", ""));
    rows.sort(Comparator.comparing(TpcdsTimes::sortKey));
    return rows;
  }

  private static String sortKey(List<Object> row) {
    return row.stream()
        .map(
            value ->
                value instanceof Number number
                    ? String.format(Locale.ROOT, "%.3f", number.doubleValue())
                    : String.valueOf(value))
        .collect(Collectors.joining("|"));
  }
}

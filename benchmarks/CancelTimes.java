import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Times how soon a cancel ends each kind of work, and checks that the work has then stopped. */
final class CancelTimes {
  private static final long RUNNING_MILLIS = 1_000;
  private static final long WATCHED_MILLIS = 200;
  private static final double BOUND_MILLIS = 1_000;
  private static final int JOINED_TABLES = 250;
  private static final int JOINS = 20;
  private static final String ENDLESS = "generate_series(1, 1000000000000) g(i)";
  private static final String WORK =
      """
      generate_series: SELECT i FROM $endless WHERE i < 0
      Scan: SELECT max(l_comment) FROM lineitem, LATERAL (SELECT max(o_comment) AS m FROM orders WHERE o_orderkey > l_orderkey) WHERE m = ''
      Parquet: SELECT max(md5(l_comment || i)) FROM read_parquet($parquet), generate_series(1, 1000) g(i)
      Cross join: SELECT max(a.o_orderkey + b.o_orderkey) FROM orders a, orders b
      Skewed join: SELECT max(a.l_tax + b.l_tax) FROM lineitem a JOIN lineitem b USING (l_returnflag)
      Spilling sort: SELECT i FROM $endless ORDER BY i % 1000003
      Spilling aggregation: SELECT max(n) FROM (SELECT count(*) AS n FROM $endless GROUP BY i)
      Spilling join: SELECT count(*) FROM $endless JOIN (SELECT i + 1 AS j FROM $endless) ON i = j
      Set operation: SELECT i FROM $endless INTERSECT SELECT -i FROM $endless
      Window: SELECT max(length(s)) FROM (SELECT string_agg('', '') OVER (ORDER BY o_orderkey) AS s FROM orders)
      Recursion: WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r
      Regular expression: SELECT regexp_matches(repeat('a', 50000000), '(a{1,30}){1,30}b')
      LIKE: SELECT repeat('a', 5000000) LIKE '%' || repeat('a_', 500000) || 'b%'
      Write: CREATE TEMPORARY TABLE cancelled AS SELECT md5(i::VARCHAR) AS s FROM $endless
      """;

  private CancelTimes() {}

  static void run(BenchmarkData data) throws Exception {
    String parquet = "'" + data.folder.resolve("lineitem.parquet") + "'";
    Map<String, String> work = new LinkedHashMap<>();
    for (String line : WORK.lines().toList()) {
      String[] parts = line.split(": ", 2);
      work.put(parts[0], parts[1].replace("$endless", ENDLESS).replace("$parquet", parquet));
    }
    work.put("Parsing", "SELECT * FROM (VALUES " + "(1, 'a'), ".repeat(1_000_000) + "(1, 'a'))");
    String join =
        IntStream.range(0, JOINED_TABLES)
            .mapToObj(i -> " JOIN region r" + i + " USING (r_regionkey)")
            .collect(Collectors.joining("", "SELECT count(*) FROM region", ""));
    work.put("Planning", String.join(" UNION ALL ", Collections.nCopies(JOINS, join)));
    try (Connection connection = DriverManager.getConnection("jdbc:lance:" + data.folder)) {
      BenchmarkData.rows(connection, "SET memory_limit = '256MB'");
      BenchmarkData.rows(connection, "SELECT max(r_name) FROM region");
      for (Map.Entry<String, String> each : work.entrySet()) {
        double millis = millisToStop(connection, each.getValue());
        String name =
            String.format(
                Locale.ROOT, "Cancel: %s (then %.0f ms of CPU)", each.getKey(), cpuMillisAhead());
        new Race(millis, BOUND_MILLIS).print(name, "the bound");
      }
    }
  }

  private static double millisToStop(Connection connection, String sql) throws Exception {
    try (Statement statement = connection.createStatement()) {
      FutureTask<Long> running = new FutureTask<>(() -> timeOfCancelError(statement, sql));
      new Thread(running).start();
      Thread.sleep(RUNNING_MILLIS);
      long start = System.nanoTime();
      statement.cancel();
      return (running.get() - start) / 1e6;
    }
  }

  private static long timeOfCancelError(Statement statement, String sql) throws SQLException {
    try {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {}
      }
    } catch (SQLException e) {
      if (!"57014".equals(e.getSQLState())) {
        throw e;
      }
      return System.nanoTime();
    }
    throw new IllegalStateException("The work ended before its cancel: " + sql);
  }

  /** Returns how much processor time the Java threads use in the next moment. */
  private static double cpuMillisAhead() throws InterruptedException {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long[] ids = threads.getAllThreadIds();
    long[] before = LongStream.of(ids).map(threads::getThreadCpuTime).toArray();
    Thread.sleep(WATCHED_MILLIS);
    return IntStream.range(0, ids.length)
            .mapToLong(i -> Math.max(0, threads.getThreadCpuTime(ids[i]) - before[i]))
            .sum()
        / 1e6;
  }
}

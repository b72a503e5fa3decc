import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Counts the requests and bytes that warm statements cost on an object store. */
final class RemoteRequests {
  private static final int TABLES = 20;
  private static final String POINT = "SELECT %s FROM orders WHERE o_orderkey = 19233";
  private static final String SUM =
      "SELECT sum(o_totalprice), max(o_comment) FROM orders WHERE o_custkey ";

  private final CountedStore store;

  private RemoteRequests(CountedStore store) {
    this.store = store;
  }

  static void count(BenchmarkData data) throws Exception {
    if (!CountedStore.isInstalled()) {
      System.err.println("Requests to an object store are not counted: minio is not on the PATH");
      return;
    }
    try (CountedStore store = new CountedStore(data.folder.resolve("minio"))) {
      RemoteRequests counts = new RemoteRequests(store);
      counts.load(data);
      System.out.println("\n| On S3, warm | Properties | Requests | KB |\n|---|---|--:|--:|");
      counts.points(data);
      counts.filters(data);
      counts.listings();
    }
  }

  private void load(BenchmarkData data) throws SQLException {
    try (Connection lake = DriverManager.getConnection(store.url("tpch"))) {
      String copy = "CREATE TABLE IF NOT EXISTS %s AS SELECT * FROM '%s'";
      BenchmarkData.rows(lake, copy.formatted("orders", data.uri("orders")));
      BenchmarkData.rows(lake, "CREATE INDEX IF NOT EXISTS i ON orders (o_orderkey)");
      for (int number = 1; number < TABLES; number++) {
        BenchmarkData.rows(lake, copy.formatted("t" + number, data.uri("region")));
      }
    }
  }

  private void points(BenchmarkData data) throws Exception {
    query(data, "Look-up by an indexed key, 9 columns", POINT.formatted("*"), "");
    for (String properties : List.of("", "max_staleness=60")) {
      query(data, "The same, 1 column", POINT.formatted("o_totalprice"), properties);
    }
  }

  private void filters(BenchmarkData data) throws Exception {
    for (String condition : List.of("= 1", "<= 150", "<= 75000", "<> 1")) {
      String work = "No index, `o_custkey " + condition + "`";
      for (String mode : List.of("auto", "never")) {
        query(data, work, SUM + condition, "pushdown=" + mode);
      }
    }
  }

  private void listings() throws Exception {
    try (Connection lake = DriverManager.getConnection(store.url("tpch"))) {
      for (String column : List.of("TABLE_NAME", "REMARKS")) {
        String work = "`getTables` over %d tables, reading `%s`".formatted(TABLES, column);
        measure(work, "", () -> ListingTimes.list(lake, column), (long) TABLES);
      }
    }
  }

  private void query(BenchmarkData data, String work, String sql, String properties)
      throws Exception {
    try (Connection lake = DriverManager.getConnection(store.url("tpch") + "&" + properties)) {
      Object local = BenchmarkData.rows(data.lance, sql);
      measure(work, properties, () -> BenchmarkData.rows(lake, sql), local);
    }
  }

  private void measure(String work, String properties, Callable<?> statement, Object expected)
      throws Exception {
    statement.call();
    store.requests.set(0);
    store.bytes.set(0);
    Object answer = statement.call();
    if (!answer.equals(expected)) {
      throw new IllegalStateException("Answers differ: " + answer + " and " + expected);
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %d | %,d |%n",
        work,
        properties.isEmpty() ? "" : "`" + properties + "`",
        store.requests.get(),
        store.bytes.get() / 1_000);
  }
}

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times large statements against a tenth of their size. A ratio of 10 is linear growth. */
final class LimitTimes {
  private static final int ROUNDS = 8;
  private static final int ROWS = 10_000;
  private static final int VALUES = 100_000;
  private static final int COLUMNS = 2_000;
  private static final int WIDE_ROWS = 10;

  private LimitTimes() {}

  /**
   * A statement, and the count of rows that it must give or change.
   *
   * @param setUp what runs before the clock starts
   */
  private record Work(List<String> setUp, String sql, int rows) {}

  static void run() throws SQLException {
    compare("SELECT from 10,000 rows of VALUES", ROWS, LimitTimes::selectValues);
    compare("INSERT of 10,000 rows of VALUES", ROWS, LimitTimes::insertValues);
    compare("IN list of 100,000 numbers", VALUES, n -> inList(n, "id", i -> "" + 2 * i));
    compare("IN list of 100,000 strings", VALUES, n -> inList(n, "name", i -> "'n" + 2 * i + "'"));
    compare("CREATE TABLE of 2,000 columns", COLUMNS, n -> new Work(List.of(), createWide(n), 0));
    compare(
        "INSERT of 10 rows into 2,000 columns",
        COLUMNS,
        n -> new Work(List.of(createWide(n)), fillWide(n), WIDE_ROWS));
    compare(
        "SELECT of 2,000 columns by name",
        COLUMNS,
        n -> onWide(n, "SELECT " + list(n, i -> "c" + i) + " FROM wide"));
    compare(
        "UPDATE of 2,000 columns",
        COLUMNS,
        n -> onWide(n, "UPDATE wide SET " + list(n, i -> "c" + i + " = c" + i + " + 1")));
  }

  private static Work selectValues(int rows) {
    return new Work(List.of(), "SELECT * FROM (" + values(rows) + ") v(id, name, price)", rows);
  }

  private static Work insertValues(int rows) {
    String create = "CREATE TABLE t (id BIGINT, name VARCHAR, price DOUBLE)";
    return new Work(List.of(create), "INSERT INTO t " + values(rows), rows);
  }

  private static String values(int rows) {
    return "VALUES " + list(rows, i -> "(" + i + ", 'name " + i + "', " + i + ".5)");
  }

  private static Work inList(int size, String column, IntFunction<String> value) {
    String create =
        "CREATE TABLE t AS SELECT i AS id, 'n' || i AS name FROM generate_series(1, 1000) g(i)";
    String query = "SELECT id FROM t WHERE " + column + " IN (" + list(size, value) + ")";
    return new Work(List.of(create), query, 500);
  }

  private static String createWide(int columns) {
    return "CREATE TABLE wide (" + list(columns, i -> "c" + i + " INTEGER") + ")";
  }

  private static String fillWide(int columns) {
    return "INSERT INTO wide VALUES "
        + list(WIDE_ROWS, row -> "(" + list(columns, i -> "" + (row + i)) + ")");
  }

  private static Work onWide(int columns, String sql) {
    return new Work(List.of(createWide(columns), fillWide(columns)), sql, WIDE_ROWS);
  }

  private static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
  }

  private static void compare(String name, int size, IntFunction<Work> ofSize) throws SQLException {
    Work large = ofSize.apply(size);
    Work small = ofSize.apply(size / 10);
    double largeMillis = Double.MAX_VALUE;
    double smallMillis = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      largeMillis = Math.min(largeMillis, millis(large));
      smallMillis = Math.min(smallMillis, millis(small));
    }
    new Race(largeMillis, smallMillis).print(name, "Driver at a tenth");
  }

  /** Each round has a new catalog and connection, so that no plan is reused. */
  private static double millis(Work work) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:");
        Statement statement = connection.createStatement()) {
      for (String sql : work.setUp()) {
        statement.execute(sql);
      }
      long start = System.nanoTime();
      int rows = 0;
      if (statement.execute(work.sql())) {
        while (statement.getResultSet().next()) {
          rows++;
        }
      } else {
        rows = statement.getUpdateCount();
      }
      double millis = (System.nanoTime() - start) / 1e6;
      if (rows != work.rows()) {
        throw new IllegalStateException("Expected " + work.rows() + " rows, but got " + rows);
      }
      return millis;
    }
  }
}

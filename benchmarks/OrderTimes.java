import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;

/**
 * Times a durable order-entry transaction over four tables with primary and foreign keys, beside
 * SQLite, H2 and DuckDB, at two sizes. It reads a customer, adds an order and three lines, takes
 * their products from stock, and charges the customer. The property {@code orders} sets the smaller
 * size, and {@code transactions} how many are timed.
 */
final class OrderTimes implements AutoCloseable {
  private static final int ORDERS = Integer.getInteger("orders", 20_000);
  private static final int TRANSACTIONS = Integer.getInteger("transactions", 2_000);
  private static final int ROUNDS = 10;
  private static final int LINES = 3;
  private static final int LOADED_ROWS = 1_000;

  private final Connection connection;
  private final boolean syncsByStatement;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();
  private final Random random = new Random(1);
  private final int customers;
  private final int products;
  private long nextOrder;

  private OrderTimes(String url, int orders) throws SQLException {
    connection = DriverManager.getConnection(url);
    syncsByStatement = url.startsWith("jdbc:h2:");
    customers = orders / 4;
    products = orders / 10;
    nextOrder = orders;
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL,"
              + " balance DECIMAL(12, 2) NOT NULL)");
      statement.execute(
          "CREATE TABLE product (id INT PRIMARY KEY, price DECIMAL(12, 2) NOT NULL,"
              + " stock INT NOT NULL CHECK (stock >= 0))");
      statement.execute(
          "CREATE TABLE orders (id BIGINT PRIMARY KEY,"
              + " customer INT NOT NULL REFERENCES customer (id), ship_to VARCHAR(40))");
      statement.execute(
          "CREATE TABLE order_line (order_id BIGINT REFERENCES orders (id), place INT,"
              + " product INT NOT NULL REFERENCES product (id), units INT NOT NULL,"
              + " PRIMARY KEY (order_id, place))");
    }
    connection.setAutoCommit(false);
    load("customer", customers, i -> i + ", 'customer " + i + "', 0");
    load("product", products, i -> i + ", " + (1 + i % 90) + ".25, 1000000");
    load("orders", orders, i -> i + ", " + random.nextInt(customers) + ", 'somewhere'");
    load(
        "order_line",
        LINES * orders,
        i -> i / LINES + ", " + i % LINES + ", " + random.nextInt(products) + ", 1");
  }

  public static void main(String[] args) throws Exception {
    run(Path.of(args[0]));
  }

  static void run(Path parent) throws Exception {
    Path folder = Files.createTempDirectory(Files.createDirectories(parent), "orders");
    try {
      double small = compare(Files.createDirectory(folder.resolve("small")), ORDERS);
      double large = compare(Files.createDirectory(folder.resolve("large")), 10 * ORDERS);
      new Race(large, small).print(title(10 * ORDERS), "a tenth of the rows");
    } finally {
      CommitTimes.delete(folder);
    }
  }

  /** Prints a row for each peer, and returns the driver's time. */
  private static double compare(Path folder, int orders) throws Exception {
    Map<String, String> peers = new LinkedHashMap<>();
    peers.put(
        "SQLite",
        "jdbc:sqlite:"
            + folder.resolve("sqlite.db")
            + "?journal_mode=WAL&synchronous=FULL&foreign_keys=true");
    peers.put("H2", "jdbc:h2:" + folder.toAbsolutePath().resolve("h2"));
    peers.put("DuckDB", "jdbc:duckdb:" + folder.resolve("duck.db"));
    Timing ours = measure("jdbc:lance:" + folder.resolve("lance") + "?create=true", orders);
    for (Map.Entry<String, String> peer : peers.entrySet()) {
      Timing theirs = measure(peer.getValue(), orders);
      if (!ours.totals().equals(theirs.totals())) {
        throw new IllegalStateException(peer.getKey() + " differs: " + ours + " and " + theirs);
      }
      new Race(ours.millis(), theirs.millis()).print(title(orders), peer.getKey());
    }
    return ours.millis();
  }

  private static String title(int orders) {
    return "Order entry, " + orders + " orders";
  }

  private record Timing(double millis, List<Long> totals) {}

  /** Takes the median of some rounds, after as many to warm up. */
  private static Timing measure(String url, int orders) throws SQLException {
    try (OrderTimes shop = new OrderTimes(url, orders)) {
      List<Double> times = new ArrayList<>();
      int count = TRANSACTIONS / ROUNDS;
      for (int round = 0; round < 2 * ROUNDS; round++) {
        long start = System.nanoTime();
        for (int i = 0; i < count; i++) {
          shop.enterOrder();
        }
        times.add((System.nanoTime() - start) / 1e6 / count);
      }
      double median = times.stream().skip(ROUNDS).sorted().toList().get(ROUNDS / 2);
      return new Timing(median, shop.totals());
    }
  }

  private void load(String table, int rows, IntFunction<String> values) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (int first = 0; first < rows; first += LOADED_ROWS) {
        List<String> some = new ArrayList<>();
        for (int row = first; row < Math.min(rows, first + LOADED_ROWS); row++) {
          some.add("(" + values.apply(row) + ")");
        }
        statement.executeUpdate("INSERT INTO " + table + " VALUES " + String.join(", ", some));
      }
    }
    connection.commit();
  }

  private void enterOrder() throws SQLException {
    long order = nextOrder++;
    int customer = random.nextInt(customers);
    String name = value("SELECT name FROM customer WHERE id = ?", customer);
    change("INSERT INTO orders VALUES (?, ?, ?)", order, customer, name);
    BigDecimal total = BigDecimal.ZERO;
    for (int place = 0; place < LINES; place++) {
      int product = random.nextInt(products);
      int units = 1 + random.nextInt(5);
      String price = value("SELECT price FROM product WHERE id = ?", product);
      change("INSERT INTO order_line VALUES (?, ?, ?, ?)", order, place, product, units);
      change("UPDATE product SET stock = stock - ? WHERE id = ?", units, product);
      total = total.add(new BigDecimal(price).multiply(BigDecimal.valueOf(units)));
    }
    change("UPDATE customer SET balance = balance + ? WHERE id = ?", total, customer);
    connection.commit();
    if (syncsByStatement) {
      // H2 has no setting by which a commit syncs.
      bound("CHECKPOINT SYNC").execute();
    }
  }

  private List<Long> totals() throws SQLException {
    List<Long> totals = new ArrayList<>();
    for (String query :
        List.of(
            "SELECT sum(id * balance * 4) FROM customer",
            "SELECT sum(id * (1000000 - stock)) FROM product",
            "SELECT sum(customer + length(ship_to)) FROM orders",
            "SELECT sum(order_id + product * units) FROM order_line")) {
      try (ResultSet row = bound(query).executeQuery()) {
        row.next();
        totals.add(row.getLong(1));
      }
    }
    return totals;
  }

  private String value(String query, int key) throws SQLException {
    try (ResultSet row = bound(query, key).executeQuery()) {
      row.next();
      return row.getString(1);
    }
  }

  private void change(String sql, Object... arguments) throws SQLException {
    if (bound(sql, arguments).executeUpdate() != 1) {
      throw new IllegalStateException(sql + " did not change one row");
    }
  }

  private PreparedStatement bound(String sql, Object... arguments) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}

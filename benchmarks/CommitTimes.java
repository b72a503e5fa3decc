import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.lance.CommitBuilder;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.Transaction;
import org.lance.WriteParams;
import org.lance.operation.Append;

/**
 * Times one-row commits with syncing on, and look-ups by key, beside SQLite, DuckDB and the bare
 * SDK. The keys are scattered, so that no order helps. The property {@code commits} shortens it.
 */
final class CommitTimes {
  private static final int COMMITS = Integer.getInteger("commits", 100_000);
  private static final int SAMPLE = Math.min(1_000, COMMITS / 4);
  private static final int THREADS = 8;
  private static final int BLOCK_BYTES = 4_096;

  private final String url;
  private final AtomicLong rows = new AtomicLong();

  private CommitTimes(String url, String... settings) throws SQLException {
    this.url = url;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (id BIGINT PRIMARY KEY, name VARCHAR)");
      for (String setting : settings) {
        statement.execute(setting);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    run(Path.of(args[0]));
  }

  static void run(Path parent) throws Exception {
    Path folder = Files.createTempDirectory(Files.createDirectories(parent), "commits");
    try {
      compare(folder);
    } finally {
      delete(folder);
    }
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static void compare(Path folder) throws Exception {
    CommitTimes warmUp = new CommitTimes(url(folder.resolve("warm")));
    warmUp.commit(COMMITS / 10, 1);
    double alone = warmUp.commit(4 * SAMPLE, 1);
    warmUp.commit(4 * SAMPLE, THREADS);
    print("One-row commit, 8 threads", warmUp.commit(8 * SAMPLE, THREADS), "one thread", alone);

    CommitTimes lance = new CommitTimes(url(folder.resolve("lance")));
    CommitTimes duckDb = new CommitTimes("jdbc:duckdb:" + folder.resolve("duck.db"));
    CommitTimes sqlite =
        new CommitTimes(
            "jdbc:sqlite:" + folder.resolve("sqlite.db") + "?journal_mode=WAL&synchronous=FULL");
    double early = lance.afterFirstHalf();
    print("One-row commit, 1,000th", early, "DuckDB", duckDb.afterFirstHalf());
    print("One-row commit, 1,000th", early, "SQLite", sqlite.afterFirstHalf());
    print("One-row commit, 1,000th", early, "SDK, unsynced", bareCommit(folder.resolve("sdk")));
    lance.commit(COMMITS - SAMPLE - (int) lance.rows.get(), 1);
    print("One-row commit, " + COMMITS + "th", lance.commit(SAMPLE, 1), "the 1,000th", early);
    duckDb.fill(COMMITS);
    sqlite.fill(COMMITS);
    double lookUp = lance.lookUp();
    print("Prepared look-up by key", lookUp, "DuckDB", duckDb.lookUp());
    print("Prepared look-up by key", lookUp, "SQLite", sqlite.lookUp());
    System.out.printf(
        Locale.ROOT,
        "%nDisk use, in whole blocks: %.1f KB a commit%n",
        kilobytes(folder.resolve("lance")) / COMMITS);

    CommitTimes retained =
        new CommitTimes(url(folder.resolve("retained")), "ALTER TABLE t SET (retain = '1 second')");
    for (int part = 0; part < 2; part++) {
      double millis = retained.commit(COMMITS / 10, 1);
      System.out.printf(
          Locale.ROOT,
          "With retain = '1 second', after %d commits of %.2f ms: %.0f KB%n",
          retained.rows.get(),
          millis,
          kilobytes(folder.resolve("retained")));
    }
  }

  private double afterFirstHalf() throws Exception {
    commit(SAMPLE / 2, 1);
    return commit(SAMPLE, 1);
  }

  /** Returns the milliseconds of elapsed time for each commit. */
  private double commit(int count, int threads) throws Exception {
    Callable<Long> writer =
        () -> {
          try (Connection connection = DriverManager.getConnection(url)) {
            long start = System.nanoTime();
            insert(connection, count / threads);
            return System.nanoTime() - start;
          }
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      long nanos = 0;
      for (Future<Long> time : pool.invokeAll(Collections.nCopies(threads, writer))) {
        nanos = Math.max(nanos, time.get());
      }
      return nanos / 1e6 / (count / threads * threads);
    } finally {
      pool.shutdown();
    }
  }

  private void fill(int total) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      connection.setAutoCommit(false);
      insert(connection, total - (int) rows.get());
      connection.commit();
    }
  }

  private void insert(Connection connection, int count) throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
      for (int i = 0; i < count; i++) {
        long row = rows.getAndIncrement();
        insert.setLong(1, key(row));
        insert.setString(2, "name " + row);
        insert.executeUpdate();
      }
    }
  }

  /** Returns the milliseconds of a look-up, after as many to warm up. */
  private double lookUp() throws SQLException {
    int count = 20 * SAMPLE;
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement query = connection.prepareStatement("SELECT name FROM t WHERE id = ?")) {
      long start = 0;
      for (long i = -count; i < count; i++) {
        start = i == 0 ? System.nanoTime() : start;
        long row = Math.floorMod(i * 7_919, rows.get());
        query.setLong(1, key(row));
        try (ResultSet found = query.executeQuery()) {
          if (!found.next() || !found.getString(1).equals("name " + row)) {
            throw new IllegalStateException(url + " lacks row " + row);
          }
        }
      }
      return (System.nanoTime() - start) / 1e6 / count;
    }
  }

  private static double bareCommit(Path folder) throws SQLException {
    new CommitTimes(url(folder));
    String uri = folder.resolve("t.lance").toString();
    try (BufferAllocator allocator = new RootAllocator()) {
      Dataset table = Dataset.open().allocator(allocator).uri(uri).build();
      long start = 0;
      for (int row = -SAMPLE / 2; row < SAMPLE; row++) {
        start = row == 0 ? System.nanoTime() : start;
        try (Dataset before = table;
            VectorSchemaRoot values = VectorSchemaRoot.create(before.getSchema(), allocator)) {
          ((BigIntVector) values.getVector(0)).setSafe(0, key(row));
          ((VarCharVector) values.getVector(1))
              .setSafe(0, ("name " + row).getBytes(StandardCharsets.UTF_8));
          values.setRowCount(1);
          Append append =
              Append.builder()
                  .fragments(
                      Fragment.write()
                          .datasetUri(uri)
                          .allocator(allocator)
                          .data(values)
                          .mode(WriteParams.WriteMode.APPEND)
                          .dataStorageVersion(before.getLanceFileFormatVersion())
                          .execute())
                  .build();
          try (Transaction transaction = new Transaction(before.version(), append)) {
            table = new CommitBuilder(before).execute(transaction);
          }
        }
      }
      table.close();
      return (System.nanoTime() - start) / 1e6 / SAMPLE;
    }
  }

  private static String url(Path catalog) {
    return "jdbc:lance:" + catalog + "?create=true";
  }

  private static long key(long row) {
    return row * 2_654_435_761L % 4_294_967_311L;
  }

  private static double kilobytes(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> all = files.toList();
      long blocks = 0;
      for (Path file : all) {
        blocks += (Files.size(file) + BLOCK_BYTES - 1) / BLOCK_BYTES;
      }
      return blocks * (BLOCK_BYTES / 1024.0);
    }
  }

  private static void print(String work, double ours, String peer, double theirs) {
    System.out.printf(
        Locale.ROOT, "| %s | %.3f | %s | %.3f | %.2f |%n", work, ours, peer, theirs, ours / theirs);
  }
}

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.lancejdbc.api.LanceArrow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.duckdb.DuckDBConnection;

/**
 * Loads and searches vectors and texts beside the SDK, LanceDB, DuckDB and PostgreSQL with
 * pgvector. {@code benchmarks/run search} starts it, with the number of rows, the folder of
 * PostgreSQL's programs and that of LanceDB's package.
 */
final class SearchTimes {
  private static final int BATCH_ROWS = 10_000;
  private static final int EXACT_QUERIES = 15;
  private static final double RECALL = 0.95;

  /** Each kind of search is warmed up, and then measured, for three seconds at a million rows. */
  private static final long NANOS_PER_ROW = 3_000;

  private static final int ADDED_ROWS = 100;
  private static final int ADDING_PAUSE_MILLIS = 100;
  private static final String VECTORS = "CREATE TABLE vectors (id INT, kind INT, v VECTOR(384))";
  private static final String TEXTS = "CREATE TABLE texts (id INT, kind INT, body TEXT)";

  private final SearchData data;
  private final int rows;
  private final int lists;
  private final Path catalog;
  private final PgvectorServer server;
  private final BufferAllocator allocator;
  private final SqlSearcher driver;
  private final SqlSearcher postgres;

  private interface Work {
    void run() throws Exception;
  }

  private interface Search {
    Searcher.Answer run(int query) throws Exception;
  }

  /** The median time of some searches, and for vectors their recall at so many probes. */
  private record Result(double millis, String note) {}

  private SearchTimes(int rows, Path catalog, PgvectorServer server, BufferAllocator allocator)
      throws SQLException {
    this.data = new SearchData(rows);
    this.rows = rows;
    this.lists = (int) Math.sqrt(rows);
    this.catalog = catalog;
    this.server = server;
    this.allocator = allocator;
    driver = SqlSearcher.driver(connect());
    postgres = SqlSearcher.postgres(server.connect());
  }

  public static void main(String[] args) throws Exception {
    Path folder = Files.createTempDirectory("search");
    // The server may run as another user.
    folder.toFile().setExecutable(true, false);
    try (PgvectorServer server =
            new PgvectorServer(Path.of(args[1]).toAbsolutePath(), folder.resolve("postgres"));
        BufferAllocator allocator = new RootAllocator()) {
      Path catalog = Files.createDirectory(folder.resolve("lance"));
      new SearchTimes(Integer.parseInt(args[0]), catalog, server, allocator).run(Path.of(args[2]));
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:lance:" + catalog);
  }

  private void run(Path lanceDbPackage) throws Exception {
    System.out.printf(
        Locale.ROOT,
        "%n%,d vectors of %d dimensions and as many texts; the best 10, as medians. Every vector"
            + " index is an IVF of %d lists with whole vectors: pgvector's HNSW takes too long to"
            + " build. Each engine probes as few lists as give a recall of %.2f. The filter leaves"
            + " a tenth of the rows, and rows are added %d at a time with pauses of %d ms.%n%n|"
            + " Work | Driver, ms | Peer | Peer, ms | Ratio |%n|---|--:|---|--:|--:|%n",
        rows,
        SearchData.DIMENSION,
        lists,
        RECALL,
        ADDED_ROWS,
        ADDING_PAUSE_MILLIS);
    try (Connection ours = driver.connection;
        Connection theirs = postgres.connection) {
      BenchmarkData.rows(theirs, "CREATE EXTENSION vector");
      load();
      searchExactly();
      index(ours, theirs);
      try (SdkSearcher sdk = new SdkSearcher(catalog, allocator);
          LanceDbSearcher lanceDb = new LanceDbSearcher(lanceDbPackage, catalog)) {
        for (String table : List.of("vectors", "texts")) {
          List<Searcher> peers = List.of(sdk, lanceDb, postgres);
          search(table, false, false, peers);
          search(table, true, false, peers);
          search(table, false, true, peers);
        }
      }
    }
  }

  private void load() throws Exception {
    both(VECTORS);
    new Race(time(() -> insertVectors(driver)), time(() -> insertVectors(postgres)))
        .print("Loading vectors by JDBC batches", "PostgreSQL");
    both("DROP TABLE vectors");
    both(VECTORS);
    try (VectorBatches batches = new VectorBatches(allocator, data.vectors)) {
      new Race(
              time(() -> driver.connection.unwrap(LanceArrow.class).insert("vectors", batches)),
              time(() -> VectorBatches.copy(data.vectors, postgres.connection)))
          .print("Loading vectors from Arrow", "PostgreSQL, binary `COPY`");
    }
    both(TEXTS);
    new Race(time(() -> insertTexts(driver)), time(() -> insertTexts(postgres)))
        .print("Loading texts by JDBC batches", "PostgreSQL");
    settle();
  }

  private void insertVectors(SqlSearcher engine) throws SQLException {
    for (int from = 0; from < rows; from += BATCH_ROWS) {
      engine.insert("vectors", from, Math.min(rows, from + BATCH_ROWS), id -> data.vectors[id]);
    }
  }

  private void insertTexts(SqlSearcher engine) throws SQLException {
    for (int from = 0; from < rows; from += BATCH_ROWS) {
      engine.insert("texts", from, Math.min(rows, from + BATCH_ROWS), SearchData::text);
    }
  }

  /** Does what PostgreSQL would otherwise do in the background while others are timed. */
  private void settle() throws SQLException {
    BenchmarkData.rows(postgres.connection, "VACUUM ANALYZE");
    BenchmarkData.rows(postgres.connection, "CHECKPOINT");
  }

  private void searchExactly() throws Exception {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
      Data.exportArrayStream(allocator, new VectorBatches(allocator, data.vectors), stream);
      duckDb.unwrap(DuckDBConnection.class).registerArrowStream("source", stream);
      BenchmarkData.rows(duckDb, "CREATE TABLE vectors AS FROM source");
      new Race(
              driver.sorted("<=>", data.queries[0], false).millis(),
              inDuckDb(duckDb, "cosine", 0, false).millis())
          .print("The first exact search, before the driver has a sketch", "DuckDB, in memory");
      for (String metric : List.of("cosine", "L2")) {
        for (boolean filtered : List.of(false, true)) {
          String work = "Exact search by " + metric + (filtered ? ", filtered" : "");
          String operator = metric.equals("L2") ? "<->" : "<=>";
          double ours = exact(filtered, i -> driver.sorted(operator, data.queries[i], filtered));
          new Race(ours, exact(filtered, i -> inDuckDb(duckDb, metric, i, filtered)))
              .print(work, "DuckDB, in memory");
          new Race(ours, exact(filtered, i -> postgres.sorted(operator, data.queries[i], filtered)))
              .print(work, "PostgreSQL");
        }
      }
    }
  }

  private Searcher.Answer inDuckDb(Connection duckDb, String metric, int query, boolean filtered)
      throws Exception {
    String sql =
        "SELECT id FROM vectors %s ORDER BY %s(v, '%s'::FLOAT[384]) LIMIT 10"
            .formatted(
                filtered ? "WHERE " + SearchData.FILTER : "",
                metric.equals("L2") ? "array_distance" : "array_cosine_distance",
                Arrays.toString(data.queries[query]));
    return Searcher.Answer.timed(
        () -> BenchmarkData.rows(duckDb, sql).stream().map(row -> (Integer) row.get(0)).toList());
  }

  /** The vectors have length 1, so both metrics find the same rows. */
  private double exact(boolean filtered, Search search) throws Exception {
    List<Double> times = new ArrayList<>();
    for (int query = 0; query < EXACT_QUERIES; query++) {
      Searcher.Answer answer = search.run(query);
      if (data.recall(query, filtered, answer.ids()) < 1) {
        throw new IllegalStateException("An exact search missed a row: " + answer.ids());
      }
      times.add(answer.millis());
    }
    return median(times);
  }

  private void index(Connection ours, Connection theirs) throws Exception {
    String vectors =
        "CREATE INDEX ON vectors USING ivfflat (v vector_cosine_ops) WITH (lists = " + lists + ")";
    new Race(time(ours, vectors), time(theirs, vectors)).print("Indexing vectors", "PostgreSQL");
    new Race(
            time(ours, "CREATE INDEX ON texts USING inverted (body)"),
            time(
                    theirs,
                    "ALTER TABLE texts ADD terms tsvector GENERATED ALWAYS AS"
                        + " (to_tsvector('simple', body)) STORED")
                + time(theirs, "CREATE INDEX ON texts USING gin (terms)"))
        .print("Indexing texts", "PostgreSQL, GIN");
    settle();
    // With many probes PostgreSQL would rather scan the table.
    BenchmarkData.rows(theirs, "SET enable_seqscan = off");
  }

  private void search(String table, boolean filtered, boolean adding, List<Searcher> peers)
      throws Exception {
    Result ours = search(driver, table, filtered, adding);
    String work =
        "Indexed " + table + (filtered ? ", filtered" : "") + (adding ? ", while adding" : "");
    for (Searcher peer : peers) {
      Result theirs = search(peer, table, filtered, adding);
      new Race(ours.millis(), theirs.millis())
          .print(work + ours.note(), peer.name() + theirs.note());
    }
  }

  private Result search(Searcher engine, String table, boolean filtered, boolean adding)
      throws Exception {
    boolean vectors = table.equals("vectors");
    int probes = vectors ? probes(engine, filtered) : 0;
    Search search =
        query ->
            vectors
                ? engine.nearest(data.queries[query], filtered, probes)
                : engine.matching(SearchData.words(query), filtered);
    repeat(search);
    List<Searcher.Answer> answers = new ArrayList<>();
    Work measure = () -> answers.addAll(repeat(search));
    if (adding) {
      whileAdding(table, engine.equals(postgres), measure);
    } else {
      measure.run();
    }
    if (!vectors && answers.stream().allMatch(answer -> answer.ids().isEmpty())) {
      throw new IllegalStateException(engine.name() + " found no text");
    }
    return new Result(
        median(answers.stream().map(Searcher.Answer::millis).toList()),
        vectors
            ? String.format(
                Locale.ROOT, " (%d probes, recall %.3f)", probes, recall(answers, filtered))
            : "");
  }

  /** Returns about the fewest probes that reach the recall. */
  private int probes(Searcher engine, boolean filtered) throws Exception {
    int low = 0;
    int high = 4;
    while (high < lists && !reaches(engine, filtered, high)) {
      low = high;
      high *= 2;
    }
    while (high - low > Math.max(1, high / 16)) {
      int middle = (low + high) / 2;
      if (reaches(engine, filtered, middle)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  private boolean reaches(Searcher engine, boolean filtered, int probes) throws Exception {
    return recall(pass(query -> engine.nearest(data.queries[query], filtered, probes)), filtered)
        >= RECALL;
  }

  private double recall(List<Searcher.Answer> answers, boolean filtered) {
    double sum = 0;
    for (int i = 0; i < answers.size(); i++) {
      sum += data.recall(i % SearchData.QUERIES, filtered, answers.get(i).ids());
    }
    return sum / answers.size();
  }

  private static List<Searcher.Answer> pass(Search search) throws Exception {
    List<Searcher.Answer> answers = new ArrayList<>();
    for (int query = 0; query < SearchData.QUERIES; query++) {
      answers.add(search.run(query));
    }
    return answers;
  }

  private List<Searcher.Answer> repeat(Search search) throws Exception {
    List<Searcher.Answer> answers = new ArrayList<>();
    long end = System.nanoTime() + NANOS_PER_ROW * rows;
    do {
      answers.addAll(pass(search));
    } while (System.nanoTime() < end);
    return answers;
  }

  /**
   * The driver adds the rows for all who search its tables, and afterwards takes them out again.
   */
  private void whileAdding(String table, boolean toPostgres, Work work) throws Exception {
    ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    try (Connection connection = toPostgres ? server.connect() : connect()) {
      SqlSearcher writer =
          toPostgres ? SqlSearcher.postgres(connection) : SqlSearcher.driver(connection);
      AtomicInteger next = new AtomicInteger(rows);
      Runnable add =
          () -> {
            int from = next.getAndAdd(ADDED_ROWS);
            try {
              writer.insert(
                  table,
                  from,
                  from + ADDED_ROWS,
                  id -> table.equals("vectors") ? data.added(id) : SearchData.text(id));
            } catch (SQLException e) {
              throw new IllegalStateException(e);
            }
          };
      ScheduledFuture<?> adding =
          thread.scheduleWithFixedDelay(add, 0, ADDING_PAUSE_MILLIS, MILLISECONDS);
      work.run();
      if (!adding.cancel(false)) {
        adding.get();
      }
      thread
          .submit(
              () -> BenchmarkData.rows(connection, "DELETE FROM " + table + " WHERE id >= " + rows))
          .get();
    } finally {
      thread.shutdownNow();
    }
  }

  private void both(String sql) throws SQLException {
    BenchmarkData.rows(driver.connection, sql);
    BenchmarkData.rows(postgres.connection, sql);
  }

  private static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }

  private static double time(Connection connection, String sql) throws Exception {
    return time(() -> BenchmarkData.rows(connection, sql));
  }

  private static double time(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }
}

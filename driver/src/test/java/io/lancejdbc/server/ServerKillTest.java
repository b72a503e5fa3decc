package io.lancejdbc.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Forwarding;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills the SDK's server at a random moment after a change reaches it, and starts it again. A local
 * twin of the catalog takes the same statements, and shows what each must leave.
 */
final class ServerKillTest {
  private static final int KILLS = Integer.getInteger("server.kills", 4);
  private static final long SEED = Long.getLong("server.seed", 1);
  private static final String READS = ".*/(describe|list|exists|query|count_rows|stats)";
  private static final String ACKNOWLEDGED = "acknowledged";

  private final Random random = new Random(SEED);
  @TempDir Path root;
  @TempDir Path twinRoot;
  @AutoClose private LoopbackServer front;
  private volatile Process server;
  private volatile String address;

  /** Serves a directory that manages its versions, until the input ends. */
  public static void main(String[] arguments) throws IOException {
    try (RestServer sdk =
        new RestServer(Path.of(arguments[0]), Map.of("table_version_tracking_enabled", "true"))) {
      System.out.println(sdk.url().substring("jdbc:lance:".length()));
      System.in.readAllBytes();
    }
  }

  @AfterEach
  void kill() {
    server.destroyForcibly().onExit().join();
  }

  @Test
  void aWriteIsWholeOrAbsentAndItsErrorSaysWhichItMayBe() throws Exception {
    front = new LoopbackServer(request -> Forwarding.to(address, request));
    start();
    Map<String, Integer> outcomes = new TreeMap<>();
    try (Connection twin = Sql.connect(twinRoot);
        Connection served = connect("server");
        Connection direct = connect("direct")) {
      for (Connection each : List.of(twin, served)) {
        ServedCatalog.run(
            each,
            "CREATE TABLE t (id BIGINT, n BIGINT)",
            "INSERT INTO t SELECT -i, 0 FROM generate_series(1, 20) g(i)");
      }
      for (int round = 0; round < KILLS; round++) {
        Connection writer = round % 2 == 0 ? served : direct;
        String sql = statement(round, Sql.column(twin, "SHOW TABLES"));
        Object before = contents(twin);
        Sql.execute(twin, sql);
        Object after = contents(twin);

        String outcome = runAndKill(writer, sql);
        String story = "Round %d of seed %d, %s: %s".formatted(round, SEED, outcome, sql);
        assertThat(front.takeRequests().stream().filter(ServerKillTest::changes).map(Request::path))
            .as(story)
            .doesNotHaveDuplicates();
        start();
        Object found = contents(writer);
        switch (outcome) {
          case ACKNOWLEDGED -> assertThat(found).as(story).isEqualTo(after);
          case "40003" -> assertThat(found).as(story).isIn(before, after);
          default -> {
            assertThat(outcome).as(story).isEqualTo("08006");
            assertThat(found).as(story).isEqualTo(before);
          }
        }
        boolean applied = found.equals(after);
        if (!applied) {
          Sql.execute(writer, sql);
        }
        assertThat(contents(writer == served ? direct : served)).as(story).isEqualTo(after);
        outcomes.merge(outcome + (applied ? ", applied" : ", absent"), 1, Integer::sum);
      }
    }
    System.out.println("Outcomes of " + KILLS + " kills: " + outcomes);
  }

  /** Each changes the contents, and most would change them again if they were repeated. */
  private String statement(int round, List<String> tables) {
    String rows =
        "SELECT %d + i AS id, i AS n FROM generate_series(1, 9) g(i)".formatted(round * 10);
    return switch (random.nextInt(7)) {
      case 0, 1 -> "INSERT INTO t " + rows;
      case 2 -> "UPDATE t SET n = n + 1 WHERE id < 0";
      case 3 -> "DELETE FROM t WHERE id = (SELECT max(id) FROM t)";
      case 4 ->
          "MERGE INTO t USING (%s UNION ALL SELECT min(id), 1 FROM t) s ON t.id = s.id"
                  .formatted(rows)
              + " WHEN MATCHED THEN UPDATE SET n = t.n + s.n"
              + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.n)";
      case 5 -> tables.contains("u") ? "DROP TABLE u" : "CREATE TABLE u AS " + rows;
      default -> "CREATE OR REPLACE TABLE u AS " + rows;
    };
  }

  /** Returns the statement's SQLState, if it has one. The server is dead afterwards. */
  private String runAndKill(Connection writer, String sql) {
    Process victim = server;
    // From 0.25 to 250 ms, so that some moments fall inside a commit on a machine of any speed.
    long micros = (long) (250 * Math.pow(1_000, random.nextDouble()));
    // Only a new table takes a second change: its name, and then its first version.
    AtomicInteger spared =
        new AtomicInteger(sql.startsWith("CREATE") && random.nextInt(3) == 0 ? 1 : 0);
    front.takeRequests();
    front.answerWith(
        request -> {
          if (changes(request) && spared.getAndDecrement() == 0) {
            CompletableFuture.delayedExecutor(micros, TimeUnit.MICROSECONDS, Runnable::run)
                .execute(victim::destroyForcibly);
          }
          return Forwarding.to(address, request);
        });
    try {
      Sql.execute(writer, sql);
      return ACKNOWLEDGED;
    } catch (SQLException e) {
      return e.getSQLState();
    } finally {
      kill();
      front.answerWith(request -> Forwarding.to(address, request));
    }
  }

  /** The server lacks the operations that delete and update, which the driver tries first. */
  private static boolean changes(Request request) {
    return !request.path().matches(READS) && !request.path().matches(".*/(delete|update)");
  }

  private static Map<String, List<List<String>>> contents(Connection connection)
      throws SQLException {
    Map<String, List<List<String>>> tables = new TreeMap<>();
    for (String name : Sql.column(connection, "SHOW TABLES")) {
      tables.put(name, Sql.rows(connection, "SELECT * FROM " + name + " ORDER BY id, n"));
    }
    return tables;
  }

  private Connection connect(String access) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:lance:" + front.uri() + "?max_retries=1&data_access=" + access);
  }

  private void start() throws IOException {
    server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                root.toString())
            .redirectErrorStream(true)
            .start();
    address =
        server
            .inputReader(UTF_8)
            .lines()
            .filter(line -> line.startsWith("http:"))
            .findFirst()
            .orElseThrow();
  }
}

package io.lancejdbc.server;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers that slip in between what a statement reads through a server and what it writes. */
@Tag("slow")
final class ServerRivalTest extends ServedCatalog {
  private static final String RIVAL = "UPDATE t SET n = n + 1000 WHERE id = 2";

  private LoopbackServer.Handler backend = request -> server.forward(request);

  /** The guard compares values for few rows of flat columns, and addresses otherwise. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4   | INT       | false | true | false
          4   | VECTOR(2) | false | true | true
          200 | INT       | true  | true | false
          """)
  void aStatementRunsAgainAfterARivalHasChangedOneOfItsRows(
      int rows, String extra, boolean stableIds, boolean indexed, boolean fullServer)
      throws SQLException {
    if (fullServer) {
      backend = server::answer;
    }
    for (String sql :
        List.of(
            "UPDATE t SET n = n + 1 WHERE id = 2",
            "UPDATE t SET n = n + 1 WHERE id > 1",
            "UPDATE t SET id = -id WHERE id > 1",
            "DELETE FROM t WHERE id > 1 AND n % 1000 = n",
            "INSERT INTO t (id, n) SELECT id + 1, 5 FROM t ON CONFLICT (id) DO UPDATE SET n = t.n +"
                + " 1",
            "MERGE INTO t USING (SELECT id + 1 AS id FROM t) s ON t.id = s.id WHEN MATCHED AND t.n"
                + " = 2 THEN DELETE WHEN MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN"
                + " INSERT (id, n) VALUES (s.id, 0)")) {
      run(
          direct,
          "DROP TABLE IF EXISTS t",
          "CREATE TABLE t (id INT PRIMARY KEY, n INT, x %s) WITH (stable_row_ids = %s)"
              .formatted(extra, stableIds),
          "INSERT INTO t (id, n) SELECT i, i FROM generate_series(1, " + rows + ") g(i)",
          "UPDATE t SET x = " + (extra.equals("INT") ? "7" : "[1, 2]") + " WHERE id = 3");
      if (indexed) {
        run(direct, "CREATE INDEX i ON t USING BTREE (id)");
      }
      direct.setAutoCommit(false);
      long count = run(direct, RIVAL, sql);
      String expected = stored("t");
      direct.rollback();
      direct.setAutoCommit(true);
      slipIn(RIVAL);
      assertThat(run(served, sql)).as(sql).isEqualTo(count);
      assertThat(stored("t")).as(sql).isEqualTo(expected);
    }
  }

  @Test
  void aKeyThatARivalHasTakenIsNotOverwritten() throws SQLException {
    fill(100);
    slipIn("INSERT INTO t VALUES (101, 7)");
    assertFails("23505", () -> run(served, "INSERT INTO t VALUES (101, 0)"));
    slipIn("INSERT INTO t VALUES (102, 7)");
    assertFails("23505", () -> run(served, "UPDATE t SET id = id + 1 WHERE id < 102"));
    assertThat(Sql.column(direct, "SELECT n FROM t WHERE id > 100")).containsExactly("7", "7");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100})
  void aRivalInOtherRowsIsNoObstacle(int rows) throws SQLException {
    fill(rows);
    slipIn("UPDATE t SET n = 7 WHERE id = 1");
    assertThat(run(served, "UPDATE t SET n = n + 1 WHERE id > 1")).isEqualTo(rows - 1);
    assertThat(server.takeOperations()).containsOnlyOnce("merge_insert");
  }

  @Test
  void whatNoGuardCanSeeIsReported() throws SQLException {
    fill(100);
    slipIn("DELETE FROM t WHERE id = 1");
    assertFails("40003", () -> run(served, "UPDATE t SET n = n + 1"));
    assertThat(Sql.rows(direct, "SELECT count(*), sum(n) FROM t")).hasToString("[[99, 99]]");
    slipIn("DELETE FROM t WHERE id = 2");
    assertFails(
        "40003",
        () ->
            run(
                served,
                "INSERT INTO t VALUES (1, 0), (2, 0) ON CONFLICT (id) DO UPDATE SET n = 5"));
    fill(100);
    slipIn(
        "CREATE OR REPLACE TABLE t (id INT PRIMARY KEY, n INT) AS SELECT id, 7 FROM t ORDER BY id");
    assertFails("40003", () -> run(served, "UPDATE t SET n = n + 1"));
  }

  @Test
  void aServerThatRejectsTheGuardChangesRowsAndReportsARival() throws SQLException {
    fill(100);
    backend =
        request -> {
          // The SDK's server sees no addresses where it uses an index.
          request.query().replace("use_index", "true");
          return server.forward(request);
        };
    run(direct, "CREATE INDEX i ON t USING BTREE (id)");
    server.front().answerWith(backend);
    assertThat(run(served, "UPDATE t SET n = n + 1")).isEqualTo(100);
    run(direct, "DROP INDEX IF EXISTS i ON t", "CREATE INDEX i ON t USING BTREE (id)");
    server
        .front()
        .answerWith(
            request -> {
              if (request.path().endsWith("/merge_insert")
                  && !request.query().containsKey("when_matched_update_all_filt")) {
                assertThatCode(() -> run(direct, RIVAL)).doesNotThrowAnyException();
              }
              return backend.answer(request);
            });
    assertFails("40003", () -> run(served, "UPDATE t SET n = n + 1"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theGuardKnowsValuesOfEveryTypeUnderAnyName(boolean indexed) throws SQLException {
    run(
        direct,
        "CREATE TABLE t (\"Id\" INT, target INT, source BOOLEAN, \"a b\" REAL, d DOUBLE, e"
            + " DECIMAL(38,10), f DATE, g TIME(9), h TIMESTAMP(9), i TIMESTAMPTZ(3), j VARCHAR, k"
            + " VARBINARY, l BIGINT, m TINYINT, o INTERVAL)",
        "INSERT INTO t VALUES (1, 0, true, 0.1, 1e-300, -1234567890123456789012345678.0123456789,"
            + " DATE '0001-02-03', TIME '01:02:03.123456789', TIMESTAMP '1969-01-02"
            + " 03:04:05.123456789', TIMESTAMPTZ '2020-01-02 03:04:05.123+09:00', 'é''+% 😀',"
            + " x'00ff', -9223372036854775808, -128, INTERVAL '1.5' SECOND)",
        "INSERT INTO t (\"Id\", target, \"a b\", d) VALUES (2, 0, 'Infinity', '-Infinity')",
        "INSERT INTO t (\"Id\", target, \"a b\", d) VALUES (3, 0, 'NaN', -0e0), (NULL, 9, 1, 1)");
    if (indexed) {
      run(direct, "CREATE INDEX i ON t USING BTREE (\"Id\")");
    }
    for (int id = 1; id <= 3; id++) {
      assertThat(run(served, "UPDATE t SET target = target + 1 WHERE \"Id\" = " + id)).isOne();
      assertThat(run(served, "UPDATE t SET \"Id\" = -\"Id\" WHERE \"Id\" = " + id)).isOne();
    }
    assertThat(run(served, "UPDATE t SET \"Id\" = 8 WHERE target * 2 = 18")).isOne();
    assertThat(run(served, "DELETE FROM t WHERE target * 2 = 2")).isEqualTo(3);
    assertThat(server.takeOperations()).filteredOn("merge_insert"::equals).hasSize(8);
  }

  @Test
  void twoWritersThatShareNoLockLoseNoChange() throws Exception {
    fill(100);
    int rounds = Integer.getInteger("rivals.rounds", 5);
    FutureTask<Void> rival =
        new FutureTask<>(
            () -> {
              for (int i = 0; i < rounds; i++) {
                run(direct, "UPDATE t SET n = n + 1 WHERE id % 2 = 0");
                Thread.sleep(i % 10 * 10);
              }
              return null;
            });
    new Thread(rival).start();
    for (int i = 0; i < rounds; i++) {
      run(served, "UPDATE t SET n = n + 1");
    }
    rival.get();
    assertThat(Sql.value(direct, "SELECT sum(n) FROM t")).isEqualTo(String.valueOf(150 * rounds));
  }

  private void fill(int rows) throws SQLException {
    run(
        direct,
        "DROP TABLE IF EXISTS t",
        "CREATE TABLE t (id INT PRIMARY KEY, n INT) AS SELECT i, 0 FROM generate_series(1, "
            + rows
            + ") g(i)");
  }

  /** Runs a statement just before the next change reaches the table. */
  private void slipIn(String sql) {
    AtomicBoolean done = new AtomicBoolean();
    server
        .front()
        .answerWith(
            request -> {
              if (request.path().matches(".*/(merge_insert|delete)") && !done.getAndSet(true)) {
                assertThatCode(() -> run(direct, sql)).doesNotThrowAnyException();
              }
              return backend.answer(request);
            });
  }
}

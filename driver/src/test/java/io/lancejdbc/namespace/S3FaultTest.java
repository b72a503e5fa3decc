package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.S3Server;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.lance.Dataset;
import org.lance.ReadOptions;

/** A gate in front of S3 plays the faults of a store. */
@Tag("services")
final class S3FaultTest {
  private static final Reply SLOW_DOWN =
      Reply.of(503, "application/xml", "<Error><Code>SlowDown</Code></Error>");

  private final S3Server s3 = S3Server.shared();
  private final String folder = S3Server.newFolder();
  private LoopbackServer gate;
  private Connection connection;

  @BeforeEach
  void open() throws IOException, SQLException {
    gate = new LoopbackServer(s3::forward);
    connection =
        DriverManager.getConnection(
            "jdbc:lance:" + folder + "?storage.aws_endpoint=" + gate.uri(), s3.properties());
    run("CREATE TABLE t AS SELECT 1 AS i");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    gate.close();
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  private static boolean commits(Request request) {
    return request.method().equals("PUT") && request.path().endsWith(".manifest");
  }

  /** Lance repeats the request, and meets its own commit as if it were a rival's. */
  @Test
  void aCommitWhoseAnswerIsLostHappensOnce() throws SQLException {
    Set<String> lost = ConcurrentHashMap.newKeySet();
    gate.answerWith(
        request -> {
          Reply reply = s3.forward(request);
          return commits(request) && lost.add(request.path()) ? SLOW_DOWN : reply;
        });
    run(
        "INSERT INTO t VALUES (2)",
        "UPDATE t SET i = i * 10",
        "ALTER TABLE t ADD j INT DEFAULT 5",
        "CREATE TABLE u AS SELECT * FROM t",
        "CREATE OR REPLACE TABLE u AS SELECT i + 1 AS i FROM u",
        "CREATE SCHEMA IF NOT EXISTS s",
        "CREATE INDEX IF NOT EXISTS x ON t (i)",
        "CREATE TABLE s.v AS SELECT * FROM u",
        "DELETE FROM s.v WHERE i = 11");
    assertThat(Sql.rows(connection, "SHOW INDEXES FROM t")).hasSize(1);
    assertThat(Sql.column(connection, "SELECT i FROM s.v")).containsExactly("21");
    assertThat(Sql.rows(connection, "SELECT * FROM t ORDER BY i"))
        .containsExactly(List.of("10", "5"), List.of("20", "5"));
  }

  @Test
  void aCommitThatCannotBeCheckedIsUnknownAndKeepsItsFiles() throws SQLException {
    Reply refusal = Reply.of(400, "text/html", "<html>");
    gate.answerWith(
        request -> {
          Reply reply = s3.forward(request);
          if (commits(request)) {
            gate.answerWith(next -> refusal);
            return refusal;
          }
          return reply;
        });
    assertFails("40003", () -> run("INSERT INTO t VALUES (2)"));
    gate.answerWith(s3::forward);
    assertThat(Sql.column(connection, "SELECT i FROM t ORDER BY i")).containsExactly("1", "2");
  }

  /** Another process commits before each request in turn, and the store takes only one commit. */
  @Test
  void aRewriteKeepsTheChangeOfARivalWithOneCommit() throws SQLException {
    for (int moment = 0; ; moment++) {
      gate.answerWith(s3::forward);
      run("CREATE OR REPLACE TABLE t AS SELECT unnest([1, 2]) AS i");
      AtomicInteger requestsLeft = new AtomicInteger(moment);
      AtomicBoolean committed = new AtomicBoolean();
      gate.answerWith(
          request -> {
            if (requestsLeft.getAndDecrement() == 0) {
              deleteAsRival("i = 1");
            }
            Reply reply =
                commits(request) && committed.get()
                    ? Reply.of(400, "text/html", "<html>")
                    : s3.forward(request);
            committed.compareAndSet(false, commits(request) && reply.status() == 200);
            return reply;
          });
      run("CREATE OR REPLACE TABLE t AS SELECT * FROM t");
      if (requestsLeft.getAndSet(-1) >= 0) {
        assertThat(moment).isPositive();
        return;
      }
      assertThat(Sql.column(connection, "SELECT i FROM t")).containsExactly("2");
    }
  }

  private void deleteAsRival(String filter) {
    ReadOptions options = new ReadOptions.Builder().setStorageOptions(s3.storageOptions()).build();
    try (Dataset table = Dataset.open().uri(folder + "/t.lance").readOptions(options).build()) {
      table.delete(filter);
    }
  }

  @Test
  void aSilentStoreEndsWithTheTimeOutAndTheNextStatementWorks() throws SQLException {
    for (String part : List.of("/data/", "")) {
      gate.answerWith(
          request -> {
            if (request.path().contains(part)) {
              Thread.sleep(Long.MAX_VALUE);
            }
            return s3.forward(request);
          });
      run("SET query_timeout = 1");
      assertFails("57014", () -> run("SELECT i FROM t"));
      assertFails("57014", () -> run("INSERT INTO t VALUES (2)"));
      gate.answerWith(s3::forward);
      run("SET query_timeout = 0");
      assertThat(Sql.column(connection, "SELECT i FROM t")).containsExactly("1");
    }
  }

  @Test
  void garbageIsNeverAnEmptyAnswer() throws SQLException {
    for (String body : List.of("<html><body>Log in<br></body></html>", "", "{}")) {
      gate.answerWith(request -> Reply.of(200, "text/html", body));
      assertFails("58030", () -> run("SHOW TABLES"));
      assertFails("58030", () -> run("DROP TABLE IF EXISTS t"));
    }
    gate.answerWith(s3::forward);
    assertThat(Sql.column(connection, "SELECT i FROM t")).containsExactly("1");
  }
}

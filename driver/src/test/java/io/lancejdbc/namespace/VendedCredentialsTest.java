package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.S3Server;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A REST catalog vends keys to a gate in front of S3, which accepts only the latest. */
@Tag("services")
final class VendedCredentialsTest {
  private final S3Server s3 = S3Server.shared();
  private final String folder = S3Server.newFolder();
  private final ScriptedService service = new ScriptedService();
  private volatile String key;
  private LoopbackServer gate;
  private LoopbackServer catalog;
  private Connection connection;

  @BeforeEach
  void start() throws IOException, SQLException {
    try (Connection owner = DriverManager.getConnection("jdbc:lance:" + folder, s3.properties())) {
      Sql.execute(owner, "CREATE TABLE t AS SELECT 1 AS i");
    }
    gate =
        new LoopbackServer(
            request ->
                request.headers().getFirst("Authorization").contains("=" + key + "/")
                    ? s3.forward(request)
                    : Reply.of(403, "application/xml", "<Error><Code>ExpiredToken</Code></Error>"));
    service.tables.put("$", List.of("t"));
    catalog = new LoopbackServer(service);
    rotateKey();
    connection =
        DriverManager.getConnection(
            "jdbc:lance:"
                + catalog.uri()
                + "?storage.access_key_id=mine&storage.secret_access_key=mine");
  }

  @AfterEach
  void stop() throws SQLException {
    connection.close();
    catalog.close();
    gate.close();
  }

  /** Each key is about to expire, so a client must ask again before it uses one. */
  private void rotateKey() {
    key = UUID.randomUUID().toString();
    Map<String, String> options = new HashMap<>(ReadOnlyBucket.storageOptions(gate, key));
    options.put("expires_at_millis", String.valueOf(System.currentTimeMillis()));
    service.descriptions.put(
        "t", Map.of("location", folder + "/t.lance", "storage_options", options));
  }

  @Test
  void aTransactionOutlivesItsCredentials() throws SQLException {
    connection.setAutoCommit(false);
    assertThat(Sql.column(connection, "SELECT i FROM t")).containsExactly("1");
    for (String sql : List.of("INSERT INTO t VALUES (2)", "UPDATE t SET i = i * 10")) {
      rotateKey();
      Sql.execute(connection, sql);
    }
    rotateKey();
    connection.commit();
    rotateKey();
    assertThat(Sql.column(connection, "SELECT i FROM t ORDER BY i")).containsExactly("10", "20");
  }

  @Test
  void definitionsAndHistoryUseVendedCredentials() throws SQLException {
    for (String sql :
        List.of(
            "ALTER TABLE t CREATE BRANCH b",
            "ALTER TABLE t ADD j INT DEFAULT 5",
            "CREATE INDEX x ON t (i)",
            "CREATE OR REPLACE TABLE t AS SELECT j FROM t",
            "OPTIMIZE t")) {
      rotateKey();
      Sql.execute(connection, sql);
    }
    assertThat(Sql.rows(connection, "SELECT * FROM t a, t VERSION AS OF 'b' b"))
        .containsExactly(List.of("5", "1"));
  }

  @Test
  void aReadOfABranchOutlivesItsCredentials() throws SQLException {
    Sql.execute(connection, "ALTER TABLE t CREATE BRANCH b");
    Sql.execute(connection, "INSERT INTO t VALUES (2)");
    Sql.execute(connection, "UPDATE t SET i = 3");
    // The branch is opened with the statement, and read only after the series.
    String query =
        "SELECT x FROM generate_series(1, 100000) g(x) UNION ALL SELECT -i FROM t VERSION AS OF"
            + " 'b'";
    Sql.execute(connection, "SET threads = 1");
    try (Statement statement = connection.createStatement();
        java.sql.ResultSet rows = statement.executeQuery(query)) {
      rotateKey();
      assertThat(Sql.rows(rows)).hasSize(100_001).endsWith(List.of("-1"));
    }
  }

  @Test
  void aKeyThatTheStoreRejectsIsNotShown() {
    String vended = key;
    key = "another";
    assertFails("28000", () -> Sql.rows(connection, "SELECT i FROM t"))
        .hasMessageNotContaining(vended)
        .hasMessageNotContaining("test-secret");
  }
}

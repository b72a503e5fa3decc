package io.lancejdbc.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Transactions that read through a server, and share their versions. */
final class ServerSnapshotTest extends ServedCatalog {
  private Connection owner;

  @BeforeEach
  void pinTheTable() throws SQLException {
    run(direct, "CREATE TABLE t AS SELECT 1 AS x");
    owner = DriverManager.getConnection(server.url(), throughServer());
    run(owner, "BEGIN READ ONLY", "DESCRIBE SELECT * FROM t");
  }

  @AfterEach
  void closeOwner() throws SQLException {
    owner.close();
  }

  @Test
  void showAllListsTheSnapshot() throws SQLException {
    String snapshot = Sql.value(owner, "SHOW snapshot");
    assertThat(snapshot).isNotEmpty();
    assertThat(Sql.rows(owner, "SHOW ALL"))
        .extracting(row -> row.get(0) + "=" + row.get(1))
        .contains("snapshot=" + snapshot, "data_access=server");
  }

  @Test
  void anotherConnectionAdoptsTheSnapshot() throws SQLException {
    String snapshot = Sql.value(owner, "SHOW snapshot");
    run(owner, "COMMIT");
    run(direct, "UPDATE t SET x = 2");
    try (Connection reader = DriverManager.getConnection(server.url(), throughServer())) {
      run(reader, "SET snapshot = '" + snapshot + "'");
      assertThat(Sql.value(reader, "SELECT x FROM t")).isEqualTo("1");
      Sql.assertFails("25006", () -> run(reader, "DELETE FROM t"));
      run(reader, "RESET snapshot");
      assertThat(Sql.value(reader, "SELECT x FROM t")).isEqualTo("2");
    }
  }

  @Test
  void aRecreatedTableOfAnotherSizeIsNotMistakenForTheOld() throws SQLException {
    String snapshot = Sql.value(owner, "SHOW snapshot");
    run(direct, "DROP TABLE t", "CREATE TABLE t AS SELECT 2 AS x UNION ALL SELECT 3");
    run(owner, "COMMIT", "SET snapshot = '" + snapshot + "'");
    Sql.assertFails("40001", () -> Sql.value(owner, "SELECT x FROM t"));
  }

  @Test
  void aRecreatedTableOfTheSameSizeIsNotMistakenForTheOld() throws SQLException {
    String snapshot = Sql.value(owner, "SHOW snapshot");
    run(direct, "DROP TABLE t", "CREATE TABLE t AS SELECT 2 AS x");
    run(owner, "COMMIT", "SET snapshot = '" + snapshot + "'");
    Sql.assertFails("40001", () -> Sql.value(owner, "SELECT x FROM t"));
  }

  private static Properties throughServer() {
    Properties properties = new Properties();
    properties.setProperty("data_access", "server");
    return properties;
  }
}

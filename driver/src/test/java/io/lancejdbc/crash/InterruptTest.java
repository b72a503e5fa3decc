package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterruptTest {
  @Test
  void aTransactionKeepsTheRowsThatItHasOnDisk(@TempDir Path catalog) throws SQLException {
    try (Connection connection = Sql.connect(catalog, "memory_limit=1MB", "threads=1");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (i BIGINT)");
      connection.setAutoCommit(false);
      statement.execute("INSERT INTO t SELECT i FROM generate_series(1, 200000) AS g(i)");
      try (ResultSet rows = statement.executeQuery("SELECT i FROM t")) {
        Thread.currentThread().interrupt();
        Sql.assertFails("57014", () -> Sql.rows(rows));
      } finally {
        Thread.interrupted();
      }
      connection.commit();

      assertThat(Sql.value(connection, "SELECT count(DISTINCT i) FROM t")).isEqualTo("200000");
    }
  }
}

package io.lancejdbc.isolation;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class AdvisoryLockTest {
  @TempDir Path root;

  @Test
  void inADirectory() throws Exception {
    excludeEachOther("jdbc:lance:" + root);
  }

  @Test
  void inARestCatalog() throws Exception {
    try (RestServer server = new RestServer(root)) {
      excludeEachOther(server.url());
    }
  }

  @Test
  void throughAServer() throws Exception {
    try (RestServer server = new RestServer(root)) {
      excludeEachOther(server.url() + "?data_access=server");
      try (Connection served = DriverManager.getConnection(server.url() + "?data_access=server")) {
        assertThat(served.getMetaData().supportsDataManipulationTransactionsOnly()).isFalse();
      }
    }
  }

  private static void excludeEachOther(String url) throws Exception {
    try (Connection two = DriverManager.getConnection(url)) {
      FutureTask<String> waiter = new FutureTask<>(() -> call(two, "pg_advisory_lock(7)"));
      try (Connection one = DriverManager.getConnection(url)) {
        one.setAutoCommit(false);
        assertThat(call(one, "pg_advisory_lock(7)")).isEmpty();
        assertThat(call(one, "pg_try_advisory_lock(7)")).isEqualTo("true");
        one.rollback();
        assertThat(call(one, "pg_advisory_unlock(7)")).isEqualTo("true");
        assertThat(call(two, "pg_try_advisory_lock(7)")).isEqualTo("false");
        assertThat(call(two, "pg_advisory_unlock(7)")).isEqualTo("false");
        for (String other : List.of("77", "-7", "7, 0", "0, 7")) {
          assertThat(call(two, "pg_try_advisory_lock(" + other + ")")).isEqualTo("true");
        }
        assertThat(call(one, "pg_try_advisory_lock(77)")).isEqualTo("false");
        call(two, "pg_advisory_unlock_all()");
        assertThat(call(one, "pg_try_advisory_lock(77)")).isEqualTo("true");
        new Thread(waiter).start();
      }
      assertThat(waiter.get()).isEmpty();
      assertThat(call(two, "pg_advisory_unlock(7)")).isEqualTo("true");
      assertThat(call(two, "pg_advisory_unlock(7)")).isEqualTo("false");
      assertThat(Sql.rows(two, "SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void aWaitEndsByTheTimeOut() throws SQLException {
    try (Connection one = Sql.connect(root);
        Connection two = Sql.connect(root, "query_timeout=0.1");
        Connection three = Sql.connect(root, "lock_timeout=10");
        Statement waiter = two.createStatement()) {
      call(one, "pg_advisory_lock(1)");
      assertFails("57014", () -> waiter.execute("SELECT pg_advisory_lock(1)"));
      assertFails("55P03", () -> call(three, "pg_advisory_lock(1)"));
    }
  }

  @Test
  void aNullTakesNoLockAndAReaderCannot() throws SQLException {
    try (Connection writer = Sql.connect(root);
        Connection reader = Sql.connect(root, "read_only=true")) {
      assertThat(call(writer, "pg_try_advisory_lock(NULL) IS NULL")).isEqualTo("true");
      assertFails("25006", () -> call(reader, "pg_advisory_lock(1)"));
      assertThat(root).isEmptyDirectory();
    }
  }

  private static String call(Connection connection, String function) throws SQLException {
    return Sql.value(connection, "SELECT " + function);
  }
}

package io.lancejdbc.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.packaging.Launch;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** LanceDB and the driver race for the names of one directory. */
class LanceDbNamesIT {
  private static final int SCHEMAS = 40;

  @Test
  void eachNameGoesToOneOfThem(@TempDir Path lake) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:" + lake);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA s");
      statement.execute("CREATE TABLE s.dropped (i INT)");
      statement.execute("CREATE TABLE t (i INT)");
      statement.execute("ALTER TABLE t RENAME TO s.kept");
      List<String> command =
          List.of("node", "src/test/lancedb/names.mjs", lake.toString(), String.valueOf(SCHEMAS));
      FutureTask<Launch> rival = new FutureTask<>(() -> Launch.run(command, ""));
      new Thread(rival).start();
      while (!rival.isDone() && !connection.getMetaData().getSchemas(null, "started").next()) {
        Thread.sleep(5);
      }
      List<String> lost = new ArrayList<>();
      for (int i = 0; i < SCHEMAS; i++) {
        try {
          statement.execute("CREATE SCHEMA n" + i);
          Thread.sleep(i);
        } catch (SQLException e) {
          assertThat(e.getSQLState()).isEqualTo("42P06");
          lost.add("n" + i);
        }
      }
      assertThat(rival.get().status()).as(rival.get().err()).isZero();
      for (String schema : lost) {
        assertThat(statement.executeQuery("SELECT * FROM " + schema + ".t").next()).isTrue();
      }
      lost.add("kept");
      assertThat(rival.get().out().lines()).containsExactlyElementsOf(lost);
      assertThat(connection.getMetaData().getTables(null, "s", "dropped", null).next()).isFalse();
    }
  }
}

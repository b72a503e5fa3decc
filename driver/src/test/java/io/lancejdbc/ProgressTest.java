package io.lancejdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceProgress;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgressTest {
  @Test
  void countsRowsAndKnowsTheirTotal(@TempDir Path folder) throws SQLException {
    try (Connection connection = Sql.connect(folder, "threads=1");
        Statement statement = connection.createStatement()) {
      LanceProgress watched = statement.unwrap(LanceProgress.class);
      assertThat(watched.progress()).isEqualTo(finished(0, 0));
      statement.execute("CREATE TABLE t AS SELECT n FROM range(50000) r (n)");
      assertThat(watched.progress().rowsWritten()).isEqualTo(50000);

      String file = "'" + folder.resolve("t.csv") + "'";
      statement.execute("COPY t TO " + file);
      assertThat(watched.progress()).isEqualTo(finished(50000, 50000));
      for (String source : List.of("t", file)) {
        ResultSet rows = statement.executeQuery("SELECT n FROM " + source);
        LanceProgress.Report early = watched.progress();
        assertThat(early.rowsRead()).isBetween(1L, 49999L);
        assertThat(early.fraction()).hasValue(early.rowsRead() / 50000.0);
        Sql.rows(rows);
        assertThat(watched.progress()).isEqualTo(finished(50000, 0));
      }
      statement.execute("COPY t FROM " + file);
      assertThat(watched.progress()).isEqualTo(finished(50000, 50000));

      statement.executeQuery("SELECT n FROM t WHERE n % 2 = 0");
      LanceProgress.Report filtered = watched.progress();
      assertThat(filtered.fraction()).hasValue(2 * filtered.rowsRead() / 100000.0);
      statement.executeQuery("SELECT n FROM t WHERE n % 2 = 0 LIMIT 30000");
      assertThat(watched.progress().fraction()).isEmpty();
      statement.execute("CREATE INDEX ON t USING BTREE (n)");
      assertThat(watched.progress().phase()).isEqualTo("Building the index");
    }
  }

  private static LanceProgress.Report finished(long read, long written) {
    return new LanceProgress.Report("", read, written, OptionalDouble.empty());
  }
}

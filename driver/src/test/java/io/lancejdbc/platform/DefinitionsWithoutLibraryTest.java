package io.lancejdbc.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("services")
class DefinitionsWithoutLibraryTest {
  @TempDir Path lake;

  @ParameterizedTest
  @ValueSource(strings = {"TABLE", "TEMP TABLE"})
  void everyDefinitionIsMadeInJava(String kind) throws SQLException {
    try (Connection whole = Sql.connect(lake)) {
      Sql.execute(whole, "CREATE TABLE indexed AS SELECT 1 AS n");
      Sql.execute(whole, "CREATE INDEX ON indexed (n)");
    }
    try (Connection bare =
        LoaderWithoutLibraries.DRIVER.connect("jdbc:lance:" + lake, new Properties())) {
      for (String sql :
          List.of(
              "DROP INDEX n_idx",
              "CREATE " + kind + " t AS SELECT 1 AS old",
              "CREATE INDEX ON t (old)",
              "DROP INDEX old_idx",
              "TRUNCATE t",
              "CREATE OR REPLACE " + kind + " t AS SELECT i, i AS gone FROM range(2000) r(i)",
              "ALTER TABLE t ADD s STRUCT(a INT) DEFAULT {'a': 1}",
              "ALTER TABLE t ALTER s DROP DEFAULT",
              "ALTER TABLE t ALTER s TYPE STRUCT(b VARCHAR) USING {'b': s.a || 'x'}",
              "ALTER TABLE t ALTER i SET NOT NULL",
              "ALTER TABLE t DROP gone",
              "ALTER TABLE t RENAME i TO n",
              "ALTER TABLE t SET (retain = '1 day')",
              "COMMENT ON COLUMN t.n IS 'c'",
              "UPDATE t SET n = -n")) {
        Sql.execute(bare, sql);
      }
      assertThat(Sql.rows(bare, "SELECT min(n), max(t.s.b), max(_rowaddr) FROM t"))
          .containsExactly(List.of("-1999", "1x", "1999"));
      assertThat(Sql.rows(bare, "SHOW INDEXES FROM indexed")).isEmpty();
    }
  }
}

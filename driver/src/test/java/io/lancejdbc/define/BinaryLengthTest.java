package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BinaryLengthTest extends EmptyCatalog {
  @BeforeEach
  void createAndReconnect() throws SQLException {
    run(
        "CREATE TABLE t (id INT PRIMARY KEY, b BINARY(2), s STRUCT(v VARBINARY(1)[]))",
        "INSERT INTO t VALUES (1, X'0102', {'v': [X'01']}), (2, X'01', NULL)");
    close();
    open();
  }

  @Test
  void theDefinitionKeepsTheLength() throws SQLException {
    assertThat(definition("t")).contains("b VARBINARY(2)", "STRUCT(v VARBINARY(1)[])");
    assertThat(
            Listings.of(connection.getMetaData().getColumns(null, null, "t", "b"), "COLUMN_SIZE"))
        .containsExactly("2");
    assertThat(
            rows(
                "SELECT character_maximum_length FROM information_schema.columns"
                    + " WHERE column_name = 'b'"))
        .containsExactly("2");
  }

  @Test
  void everyWriteRefusesALongerValue() throws SQLException {
    for (String sql :
        List.of(
            "INSERT INTO t (id, b) VALUES (3, X'010203')",
            "INSERT INTO t (id, b) VALUES (3, 'abc')",
            "INSERT INTO t (id, b) SELECT id + 2, b || b FROM t",
            "INSERT INTO t (id, b) VALUES (3, X'010203'::BLOB)",
            "INSERT INTO t (id, s) VALUES (3, {'v': [X'0102']})",
            "INSERT INTO t (id) VALUES (1) ON CONFLICT DO UPDATE SET b = X'010203'",
            "UPDATE t SET b = b || b",
            "MERGE INTO t USING range(2) r(i) ON id = i WHEN MATCHED THEN UPDATE SET b = X'010203'",
            "ALTER TABLE t ALTER b TYPE BINARY(1)",
            "ALTER TABLE t ADD c BINARY(1) DEFAULT X'0102'")) {
      fails("22001", sql);
    }
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t (id, b) VALUES (?, ?)")) {
      insert.setInt(1, 3);
      insert.setBytes(2, new byte[3]);
      Sql.assertFails("22001", insert::execute);
      insert.addBatch();
      insert.addBatch();
      Sql.assertFails("22001", insert::executeBatch);
    }
    run("ALTER TABLE t ALTER b TYPE BINARY(3)", "UPDATE t SET b = b || X'03'");
    assertThat(rows("SELECT hex(b) FROM t ORDER BY id")).containsExactly("010203", "0103");
  }

  @Test
  void copyRefusesALongerValue(@TempDir Path folder) throws SQLException {
    for (String name : List.of("rows.csv", "rows.jsonl", "rows.parquet")) {
      String file = "'" + folder.resolve(name) + "'";
      for (String values :
          List.of("X'010203' AS b, NULL AS s", "NULL AS b, {'v': [X'0102']} AS s")) {
        run("COPY (SELECT 3 AS id, " + values + ") TO " + file + " (overwrite)");
        fails("22001", "COPY t FROM " + file);
      }
    }
  }

  @Test
  void aComparisonCutsNeitherSide() throws SQLException {
    run("CREATE INDEX ON t (b)");
    assertThat(rows("SELECT id FROM t WHERE b = X'0102'")).containsExactly("1");
    assertThat(rows("SELECT id FROM t WHERE b = X'010203' OR b IN ('\\x010203')")).isEmpty();
    assertThat(rows("SELECT id FROM t WHERE s.v = '[\\x0102]'")).isEmpty();
    assertThat(rows("SELECT hex(coalesce(NULLIF(b, b), 'abc')), length(b) FROM t WHERE id = 1"))
        .containsExactly("616263 2");
  }
}

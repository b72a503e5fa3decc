package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** What other connections and programs see of stored views. */
final class StoredViewTest extends EmptyCatalog {
  @Test
  void aPreparedStatementSeesEachChangeAtOnce() throws SQLException {
    run("CREATE VIEW inner_v AS SELECT 1 AS i", "CREATE VIEW v AS SELECT i FROM inner_v");
    try (Connection other = connect("");
        PreparedStatement query = other.prepareStatement("SELECT i FROM v")) {
      assertThat(value(query)).isEqualTo(1);
      run("CREATE OR REPLACE VIEW inner_v AS SELECT 2 AS i");
      assertThat(value(query)).isEqualTo(2);
      run("DROP VIEW v");
      Sql.assertFails("42P01", () -> value(query));
      run("CREATE TABLE v AS SELECT 3 AS i");
      assertThat(value(query)).isEqualTo(3);
      run("DROP TABLE v", "CREATE VIEW v AS SELECT 4 AS i");
      assertThat(value(query)).isEqualTo(4);
    }
  }

  private static int value(PreparedStatement query) throws SQLException {
    try (ResultSet rows = query.executeQuery()) {
      rows.next();
      return rows.getInt(1);
    }
  }

  @Test
  void aViewObeysItsReaderAndOutlivesItsTable() throws Exception {
    Path file = Files.writeString(root.resolve("rows.csv"), "n\n7\n");
    run("CREATE VIEW f AS SELECT n FROM '" + file + "'");
    try (Connection other = connect("file_access=false")) {
      Sql.assertFails("42501", () -> Sql.rows(other, "SELECT * FROM f"));
    }
    run("CREATE TABLE t (i INT)", "CREATE VIEW v AS SELECT i FROM t");
    Files.move(root.resolve("t.lance"), root.resolve("gone"));
    fails("42P01", "SELECT * FROM v").hasMessageContaining("In main.v: Table t does not exist");
    assertThat(rows("DESCRIBE v")).hasSize(1);
    run("DROP VIEW v");
  }

  @Test
  void namesKeepTheirMeaningUnderAnotherRoot() throws SQLException {
    run("CREATE SCHEMA a", "CREATE SCHEMA a.b", "CREATE TABLE a.b.t AS SELECT 1 AS i");
    run("CREATE VIEW a.v AS SELECT a.b.t.i FROM a.b.t", "CREATE VIEW top AS SELECT 2 AS i");
    run("CREATE VIEW a.outside AS SELECT * FROM top");
    try (Connection other = connect("parent=a")) {
      assertThat(Sql.value(other, "SELECT * FROM v")).isEqualTo("1");
      Sql.assertFails("0A000", () -> Sql.rows(other, "SELECT * FROM outside"));
    }
  }

  @Test
  void manyLayersOfViewsFitASmallStack() throws Exception {
    run("CREATE VIEW v0 AS SELECT 0 AS i");
    for (int i = 1; i <= 8; i++) {
      run("CREATE VIEW v" + i + " AS SELECT i" + " + 1".repeat(100) + " AS i FROM v" + (i - 1));
    }
    FutureTask<String> query =
        new FutureTask<>(
            () -> {
              try (Connection other = connect("")) {
                return Sql.value(other, "SELECT i FROM v8");
              }
            });
    new Thread(null, query, "small", 256 << 10).start();
    assertThat(query.get()).isEqualTo("800");
  }

  @Test
  void oneOfSeveralCreatorsWins() throws Exception {
    String create = "CREATE VIEW v AS SELECT 1 AS i";
    assertThat(race(create, create, "CREATE SEQUENCE v", "CREATE SEQUENCE w"))
        .containsExactlyInAnyOrder("ok", "ok", "42P07", "42P07");
  }

  @Test
  void stockCalciteReadsAView() throws SQLException {
    run("CREATE TABLE t AS SELECT 2 AS i", "CREATE VIEW v AS SELECT i::TEXT || '!' AS s FROM t");
    String url =
        "jdbc:calcite:lex=JAVA;schemaFactory=io.lancejdbc.schema.LanceSchemaFactory;schema.url=";
    try (Connection calcite = DriverManager.getConnection(url + root)) {
      assertThat(Sql.value(calcite, "SELECT s FROM v")).isEqualTo("2!");
      List<String> listed = new ArrayList<>();
      try (ResultSet tables = calcite.getMetaData().getTables(null, "adhoc", "%", null)) {
        while (tables.next()) {
          listed.add(tables.getString("TABLE_NAME") + " " + tables.getString("TABLE_TYPE"));
        }
      }
      assertThat(listed).containsExactlyInAnyOrder("t TABLE", "v VIEW");
    }
  }
}

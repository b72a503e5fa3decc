package io.lancejdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InformationSchemaTest {
  private static Connection connection;

  @BeforeAll
  static void createTables(@TempDir Path directory) throws SQLException {
    connection = Sql.connect(directory);
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA a");
      statement.execute("CREATE SCHEMA a.b");
      statement.execute("CREATE TABLE plain (x TINYINT)");
      statement.execute(
          "CREATE TABLE a.b.items (id BIGINT NOT NULL, price DECIMAL(9,2) DEFAULT 1,"
              + " code VARCHAR(3), seen TIMESTAMP(3), v VECTOR(2))");
      statement.execute("COMMENT ON TABLE a.b.items IS 'For sale'");
      statement.execute("CREATE TEMP VIEW known AS SELECT * FROM information_schema.schemata");
    }
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void listsSchemasAndTables() throws SQLException {
    assertThat(rows("SELECT schema_name FROM known")).containsExactly("a", "a.b", "main", "temp");
    assertThat(rows("SELECT * FROM INFORMATION_SCHEMA.TABLES"))
        .containsExactly(
            "lance|a.b|items|BASE TABLE|For sale",
            "lance|main|plain|BASE TABLE|null",
            "lance|temp|known|VIEW|null");
  }

  @Test
  void describesColumns() throws SQLException {
    assertThat(
            rows(
                "SELECT column_name, ordinal_position, column_default, is_nullable, data_type,"
                    + " character_maximum_length, numeric_precision, numeric_precision_radix,"
                    + " numeric_scale, datetime_precision FROM information_schema.columns WHERE"
                    + " table_schema = 'a.b'"))
        .containsExactly(
            "id|1|null|NO|BIGINT|null|64|2|0|null",
            "price|2|1|YES|DECIMAL(9,2)|null|9|10|2|null",
            "code|3|null|YES|VARCHAR(3)|3|null|null|null|null",
            "seen|4|null|YES|TIMESTAMP(3)|null|null|null|null|3",
            "v|5|null|YES|VECTOR(2)|null|null|null|null|null");
  }

  @Test
  void joinsSortsAndCounts() throws SQLException {
    assertThat(
            rows(
                "SELECT t.table_name, count(*) FROM information_schema.tables t JOIN"
                    + " information_schema.columns USING (table_catalog, table_schema, table_name)"
                    + " WHERE table_type = 'BASE TABLE' GROUP BY 1 ORDER BY 1"))
        .containsExactly("items|5", "plain|1");
    assertThat(rows("SELECT column_name FROM information_schema.columns ORDER BY 1 DESC LIMIT 1"))
        .containsExactly("x");
    assertThat(
            rows(
                "SELECT count(*) FROM information_schema.columns WHERE table_catalog ="
                    + " current_database()"))
        .containsExactly("8");
    assertThat(
            rows(
                "SELECT 1 FROM information_schema.columns"
                    + " WHERE data_type = 'none' AND CAST(table_name AS INT) = 1"))
        .isEmpty();
  }

  @Test
  void takesParameters() throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT column_name FROM information_schema.columns WHERE table_name = ? LIMIT 1")) {
      for (List<String> pair : List.of(List.of("plain", "x"), List.of("items", "id"))) {
        query.setString(1, pair.get(0));
        ResultSet rows = query.executeQuery();
        assertThat(rows.next()).isTrue();
        assertThat(rows.getString(1)).isEqualTo(pair.get(1));
      }
    }
  }

  @Test
  void explainsItsScan() throws SQLException {
    assertThat(rows("EXPLAIN SELECT * FROM information_schema.tables WHERE table_name = 'x'"))
        .containsExactly("CatalogScan view=information_schema.tables filter=table_name = 'x'");
  }

  @Test
  void canOnlyBeQueried() {
    assertFails("42P01", () -> rows("SELECT * FROM information_schema.routines"));
    assertFails(
        "42809",
        () -> connection.createStatement().execute("DELETE FROM information_schema.tables"));
    assertFails("42809", () -> rows("SELECT * FROM information_schema.tables VERSION AS OF 1"));
    assertFails("42809", () -> rows("SELECT _rowid FROM information_schema.tables"));
  }

  private static List<String> rows(String sql) throws SQLException {
    return Sql.rows(connection, sql).stream().map(row -> String.join("|", row)).toList();
  }
}

package io.lancejdbc.jdbc.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What JDBC's metadata and {@code information_schema} tell of keys, checks and indexes. */
final class KeyMetadataTest {
  private static Connection connection;
  private static DatabaseMetaData metadata;

  @BeforeAll
  static void createTables(@TempDir Path directory) throws SQLException {
    connection = Sql.connect(directory);
    metadata = connection.getMetaData();
    for (String sql :
        List.of(
            "CREATE SCHEMA s",
            "CREATE TABLE counted (a INT GENERATED ALWAYS AS IDENTITY (START 5), b INT)",
            "CREATE VIEW shown AS SELECT a FROM counted",
            "CREATE TABLE s.p (b INT, a INT, code VARCHAR UNIQUE, CONSTRAINT pk PRIMARY KEY (b,"
                + " a))",
            "CREATE TABLE c (id INT NOT NULL UNIQUE CHECK (id > 0), x INT, y INT, up INT REFERENCES"
                + " c (id), FOREIGN KEY (x, y) REFERENCES s.p (a, b) ON DELETE CASCADE ON UPDATE"
                + " SET NULL INITIALLY DEFERRED)",
            "CREATE INDEX by_pair ON c (y, x) WHERE id > 1")) {
      Sql.execute(connection, sql);
    }
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  private static List<String> values(ResultSet result, String... columns) throws SQLException {
    try (result) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (String column : columns) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  private static List<String> rows(String sql) throws SQLException {
    return joined(Sql.rows(connection, sql));
  }

  private static List<String> joined(List<List<String>> rows) {
    return rows.stream().map(row -> String.join(" ", row)).toList();
  }

  @Test
  void foreignKeysAreSeenFromBothSides() throws SQLException {
    String own = "null main c id null main c up 1 3 3 c_up_fkey c_id_key 7";
    String first = "null s p a null main c x 1 2 0 c_x_y_fkey pk 5";
    String second = "null s p b null main c y 2 2 0 c_x_y_fkey pk 5";
    assertThat(joined(Sql.rows(metadata.getImportedKeys(null, "main", "c"))))
        .containsExactly(own, first, second);
    assertThat(joined(Sql.rows(metadata.getExportedKeys(null, null, "p"))))
        .containsExactly(first, second);
    assertThat(joined(Sql.rows(metadata.getCrossReference(null, null, "c", null, "main", "c"))))
        .containsExactly(own);
    assertThat(Sql.rows(metadata.getCrossReference(null, "s", "p", null, "s", "c"))).isEmpty();
  }

  @Test
  void keysAreUniqueIndexes() throws SQLException {
    assertThat(values(metadata.getPrimaryKeys(null, "s", "p"), "COLUMN_NAME", "KEY_SEQ", "PK_NAME"))
        .containsExactly("a 2 pk", "b 1 pk");
    assertThat(
            values(
                metadata.getIndexInfo(null, null, "c", false, true),
                "NON_UNIQUE",
                "INDEX_NAME",
                "COLUMN_NAME",
                "FILTER_CONDITION"))
        .containsExactly(
            "false c_id_key id null", "true by_pair y id > 1", "true by_pair x id > 1");
    assertThat(values(metadata.getIndexInfo(null, null, null, true, true), "INDEX_NAME"))
        .containsExactly("c_id_key", "p_code_key", "pk", "pk");
    assertThat(
            values(
                metadata.getBestRowIdentifier(
                    null, null, "c", DatabaseMetaData.bestRowSession, false),
                "COLUMN_NAME"))
        .containsExactly("id");
    assertThat(values(connection.createStatement().executeQuery("DESCRIBE s.p"), "key"))
        .containsExactly("PRI", "PRI", "UNI");
  }

  @Test
  void informationSchemaHasTheViewsOfConstraints() throws SQLException {
    assertThat(
            rows(
                "SELECT constraint_name, constraint_type, initially_deferred FROM"
                    + " information_schema.table_constraints WHERE table_name = 'c' ORDER BY 1"))
        .containsExactly(
            "c_id_check CHECK NO",
            "c_id_key UNIQUE NO",
            "c_up_fkey FOREIGN KEY NO",
            "c_x_y_fkey FOREIGN KEY YES");
    assertThat(
            rows(
                "SELECT column_name, ordinal_position, position_in_unique_constraint FROM"
                    + " information_schema.key_column_usage WHERE constraint_name IN ('c_x_y_fkey',"
                    + " 'pk')"))
        .containsExactly("x 1 2", "y 2 1", "b 1 null", "a 2 null");
    assertThat(
            rows(
                "SELECT * FROM information_schema.referential_constraints WHERE"
                    + " unique_constraint_schema = 's'"))
        .containsExactly("lance main c_x_y_fkey lance s pk NONE SET NULL CASCADE");
    assertThat(rows("SELECT * FROM information_schema.check_constraints"))
        .containsExactly("lance main c_id_check (id > 0)");
    assertThat(
            rows(
                "SELECT table_name, column_name, constraint_name FROM"
                    + " information_schema.constraint_column_usage WHERE constraint_schema = 'main'"
                    + " AND table_schema = 's'"))
        .containsExactly("p a c_x_y_fkey", "p b c_x_y_fkey");
  }

  @Test
  void identityColumnsAndViewsAreDescribed() throws SQLException {
    assertThat(values(metadata.getColumns(null, null, "counted", null), "IS_AUTOINCREMENT"))
        .containsExactly("YES", "NO");
    assertThat(
            rows(
                "SELECT is_identity, identity_generation, identity_start FROM"
                    + " information_schema.columns WHERE table_name = 'counted'"))
        .containsExactly("YES ALWAYS 5", "NO null null");
    assertThat(rows("SELECT table_name, view_definition FROM information_schema.views"))
        .containsExactly("shown SELECT a FROM counted");
    assertThat(Sql.value(connection, "SHOW CREATE TABLE counted"))
        .contains("a INTEGER NOT NULL GENERATED ALWAYS AS IDENTITY (START WITH 5),");
  }
}

package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stores structs whose fields are not those of the column. */
final class StructFieldsTest extends EmptyCatalog {
  @BeforeEach
  void createTable() throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, s STRUCT(w INT, h INT) DEFAULT {'h': 9})");
  }

  @Test
  void writesGoByNameAndRowsByPosition() throws SQLException {
    run(
        "INSERT INTO t VALUES (1, ROW(1, 2)), (2, {'H': 3, 'w': 4}), (3, DEFAULT), (4, NULL)",
        "INSERT INTO t SELECT 5, {'h': 5, 'fps': 30}",
        "UPDATE t SET s = {'x': 0, 'w': 6} WHERE id = 4",
        "MERGE INTO t USING (SELECT 6 AS id, {'h': 7} AS s) n ON t.id = n.id"
            + " WHEN NOT MATCHED THEN INSERT VALUES (n.id, n.s)");
    assertThat(rows("SELECT s.w, s.h FROM t ORDER BY id"))
        .containsExactly("1 2", "4 3", "null 9", "6 null", "null 5", "null 7");
    assertThat(rows("SELECT id FROM t WHERE s = {'h': 5}")).containsExactly("5");
    fails("42804", "INSERT INTO t VALUES (7, {'x': 1, 'y': 2})").hasMessageContaining("ROW(...)");
    fails("42804", "INSERT INTO t VALUES (7, ROW(1, 2, 3))");
  }

  @Test
  void aParameterKeepsItsNamesIfItHasAny() throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
        Statement query = connection.createStatement();
        ResultSet named = query.executeQuery("SELECT {'h': 1, 'x': 2}")) {
      named.next();
      Object[] structs = {named.getObject(1), connection.createStruct("s", new Object[] {3, 4})};
      for (int i = 0; i < structs.length; i++) {
        insert.setInt(1, i);
        insert.setObject(2, structs[i]);
        insert.addBatch();
      }
      insert.executeBatch();
    }
    assertThat(rows("SELECT s.w, s.h FROM t ORDER BY id")).containsExactly("null 1", "3 4");
  }

  @Test
  void aNewTypeKeepsTheFieldsOfItsNames() throws SQLException {
    run("INSERT INTO t VALUES (1, ROW(1, 2))", "ALTER TABLE t ALTER s TYPE STRUCT(h INT, d INT)");
    assertThat(rows("SELECT s.h, s.d FROM t")).containsExactly("2 null");
  }

  @Test
  void filesUniteTheirFields(@TempDir Path folder) throws SQLException {
    run(
        "COPY (SELECT 1 AS id, {'w': 1, 'tags': [{'a': 1}]} AS s) TO '" + folder + "/1.parquet'",
        "COPY (SELECT 2 AS id, {'tags': [{'b': 2}], 'h': 3} AS s) TO '" + folder + "/2.parquet'",
        "COPY t FROM '" + folder + "/*.parquet'");
    assertThat(rows("SELECT s.w, s.h, s.tags[1].b FROM '" + folder + "/*.parquet' ORDER BY id"))
        .containsExactly("1 null null", "null 3 2");
    assertThat(rows("SELECT s.w, s.h FROM t ORDER BY id")).containsExactly("1 null", "null 3");
  }
}

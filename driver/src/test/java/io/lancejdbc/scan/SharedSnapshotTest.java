package io.lancejdbc.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedSnapshotTest {
  private Connection owner;
  private Connection reader;

  @BeforeEach
  void shareSnapshot(@TempDir Path directory) throws SQLException {
    owner = Sql.connect(directory);
    for (String table : List.of("a", "b", "unused")) {
      Sql.execute(owner, "CREATE TABLE " + table + " AS SELECT 1 AS x");
    }
    Sql.execute(owner, "BEGIN");
    Sql.rows(owner, "DESCRIBE SELECT * FROM a, b");
    reader = Sql.connect(directory, "snapshot=" + Sql.value(owner, "SHOW snapshot"));
    Sql.execute(owner, "COMMIT");
  }

  @AfterEach
  void close() throws SQLException {
    owner.close();
    reader.close();
  }

  @Test
  void laterCommitsStayUnseen() throws SQLException {
    assertThat(Sql.column(reader, "SELECT * FROM a")).containsExactly("1");
    for (String table : List.of("a", "b", "unused")) {
      Sql.execute(owner, "UPDATE " + table + " SET x = 2");
    }
    Sql.execute(owner, "ALTER TABLE a ADD COLUMN y INT");

    assertThat(Sql.rows(reader, "SELECT * FROM a, main.B, unused"))
        .containsExactly(List.of("1", "1", "2"));
    assertThat(Sql.value(reader, "SELECT x FROM a VERSION AS OF 2")).isEqualTo("2");
  }

  @Test
  void tableMadeAnewIsNotMistakenForTheOld() throws SQLException {
    Sql.execute(owner, "DROP TABLE a");
    Sql.execute(owner, "CREATE TABLE a AS SELECT 2 AS x");

    Sql.assertFails("40001", () -> Sql.execute(reader, "SELECT * FROM a"));
  }

  @Test
  void temporaryTablesAreNotShared() throws SQLException {
    reader.close();
    reader = DriverManager.getConnection(owner.getMetaData().getURL());
    Sql.execute(reader, "CREATE TEMP TABLE own AS SELECT 'reader' AS x");
    Sql.execute(owner, "CREATE TEMP TABLE own AS SELECT 'owner' AS x");
    Sql.execute(owner, "BEGIN");
    Sql.rows(owner, "SELECT * FROM a, own");

    Sql.execute(reader, "SET snapshot = '" + Sql.value(owner, "SHOW snapshot") + "'");

    assertThat(Sql.value(reader, "SELECT x FROM own")).isEqualTo("reader");
  }

  @Test
  void writesAndOtherTextsAreRefused() {
    Sql.assertFails("25006", () -> Sql.execute(reader, "DELETE FROM a"));
    Sql.assertFails("22023", () -> Sql.execute(owner, "SET snapshot = 'yesterday'"));
  }
}

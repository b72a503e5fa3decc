package io.lancejdbc.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A small table that is scanned often is served from memory, with the same rows. */
class SmallTableTest {
  private static final int OFTEN = 12;

  @TempDir private Path catalog;
  private Connection connection;

  @BeforeEach
  void create() throws SQLException {
    connection = Sql.connect(catalog);
    Sql.execute(connection, "CREATE TABLE t (id INT, name VARCHAR, price DECIMAL(30, 2))");
    Sql.execute(connection, "INSERT INTO t VALUES (1, 'a', 1.5), (2, NULL, 1e25)");
    Sql.execute(connection, "INSERT INTO t VALUES (3, '', NULL)");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void keptRowsAreThoseOfTheFirstScan() throws SQLException {
    for (String items : List.of("id", "price, id", "*", "name, _rowaddr")) {
      String query = "SELECT " + items + " FROM t";
      List<List<String>> first = Sql.rows(connection, query);
      for (int i = 0; i < OFTEN; i++) {
        assertThat(Sql.rows(connection, query)).isEqualTo(first);
      }
      assertThat(readsFromLance(query)).isFalse();
    }
    assertThat(Sql.column(connection, "SELECT id FROM t LIMIT 1 OFFSET 1")).containsExactly("2");
  }

  @Test
  void everyChangeIsSeen() throws SQLException {
    assertIdsOften("1", "2", "3");
    try (Connection other = Sql.connect(catalog)) {
      Sql.execute(other, "DELETE FROM t WHERE id = 2");
      assertIdsOften("1", "3");
      Sql.execute(other, "DROP TABLE t");
      Sql.execute(other, "CREATE TABLE t AS SELECT 7 AS id");
      assertIdsOften("7");
    }
    connection.setAutoCommit(false);
    Sql.execute(connection, "UPDATE t SET id = 8");
    assertIdsOften("8");
    Sql.execute(connection, "INSERT INTO t VALUES (9)");
    assertIdsOften("8", "9");
    connection.rollback();
    assertIdsOften("7");
  }

  @Test
  void wideValuesAreNotKept() throws SQLException {
    Sql.execute(connection, "UPDATE t SET name = repeat('x', 200000)");
    for (int i = 0; i < OFTEN; i++) {
      assertThat(Sql.value(connection, "SELECT sum(length(name)) FROM t")).isEqualTo("600000");
    }
    assertThat(readsFromLance("SELECT name FROM t")).isTrue();
  }

  private void assertIdsOften(String... ids) throws SQLException {
    for (int i = 0; i < OFTEN; i++) {
      assertThat(Sql.column(connection, "SELECT id FROM t")).containsExactly(ids);
    }
  }

  /** Lance's rows lie in Arrow's memory for as long as the cursor is on them. */
  private boolean readsFromLance(String query) throws SQLException {
    long before = TableOpener.allocatedBytes();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      assertThat(result.next()).isTrue();
      return TableOpener.allocatedBytes() > before;
    }
  }
}

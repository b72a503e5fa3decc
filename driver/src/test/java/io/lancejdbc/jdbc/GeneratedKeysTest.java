package io.lancejdbc.jdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static java.sql.Statement.RETURN_GENERATED_KEYS;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class GeneratedKeysTest {
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void open() throws SQLException {
    connection = DriverManager.getConnection("jdbc:lance:");
    statement = connection.createStatement();
    statement.execute(
        "CREATE TABLE t (n INT, id VARCHAR PRIMARY KEY DEFAULT gen_random_uuid(),"
            + " r DOUBLE DEFAULT random())");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void givesTheGeneratedKeyAlone() throws SQLException {
    String insert = "INSERT INTO t (n) VALUES (1), (2)";
    assertThat(statement.execute(insert, RETURN_GENERATED_KEYS)).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(2);
    ResultSet keys = statement.getGeneratedKeys();
    assertThat(keys.getMetaData().getColumnName(1)).isEqualTo("id");
    assertThat(Sql.rows(keys)).isEqualTo(Sql.rows(connection, "SELECT id FROM t ORDER BY n"));
    statement.executeUpdate(insert);
    assertThat(statement.getGeneratedKeys().next()).isFalse();
    assertThat(statement.executeUpdate("DELETE FROM t", RETURN_GENERATED_KEYS)).isEqualTo(4);
    assertThat(statement.getGeneratedKeys().next()).isFalse();
  }

  @Test
  void anIdentityColumnIsTheKeyWhereverItStands() throws SQLException {
    statement.execute(
        "CREATE TABLE g (code UUID DEFAULT gen_random_uuid(), n INT, id BIGINT GENERATED ALWAYS AS"
            + " IDENTITY)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO g (n) VALUES (?)", RETURN_GENERATED_KEYS)) {
      for (int n = 0; n < 5_000; n++) {
        insert.setInt(1, n);
        insert.addBatch();
      }
      insert.executeBatch();
      assertThat(insert.getGeneratedKeys().getMetaData().isAutoIncrement(1)).isTrue();
      assertThat(Sql.rows(insert.getGeneratedKeys()))
          .isEqualTo(Sql.rows(connection, "SELECT id FROM g ORDER BY n"));
    }
    assertThat(statement.executeQuery("SELECT n FROM g").getMetaData().isAutoIncrement(1))
        .isFalse();
  }

  @Test
  void aTableWithoutGeneratedValuesHasNoKeys() throws SQLException {
    statement.execute("CREATE TABLE plain (id INT PRIMARY KEY, at TIMESTAMP DEFAULT now())");
    assertThat(statement.executeUpdate("INSERT INTO plain VALUES (1)", RETURN_GENERATED_KEYS))
        .isOne();
    assertThat(statement.getGeneratedKeys().next()).isFalse();
  }

  @Test
  void givesTheColumnsThatAreAskedFor() throws SQLException {
    String insert = "INSERT INTO t (n) VALUES (1)";
    statement.executeUpdate(insert, new String[] {"R", "n"});
    assertThat(Sql.rows(statement.getGeneratedKeys()))
        .isEqualTo(Sql.rows(connection, "SELECT r, n FROM t"));
    statement.executeUpdate("UPDATE t SET n = n + 1", new int[] {1});
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly(List.of("2"));
    assertThat(statement.execute("DELETE FROM t RETURNING -n", RETURN_GENERATED_KEYS)).isFalse();
    assertThat(Sql.rows(statement.getGeneratedKeys())).containsExactly(List.of("-2"));
    assertFails("42703", () -> statement.executeUpdate(insert, new String[] {"nope"}));
    assertFails("07009", () -> statement.executeUpdate(insert, new int[] {4}));
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("0");
  }

  @Test
  void keysCloseWithTheNextExecution() throws SQLException {
    statement.executeUpdate("INSERT INTO t (n) VALUES (1)", RETURN_GENERATED_KEYS);
    assertThat(statement.getMoreResults()).isFalse();
    ResultSet keys = statement.getGeneratedKeys();
    assertThat(keys.next()).isTrue();
    statement.execute("SELECT 1");
    assertThat(keys.isClosed()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 10_000})
  void aBatchGivesAKeyForEachRowInOrder(int size) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t (n) VALUES (?)", RETURN_GENERATED_KEYS)) {
      assertThat(insert.getMetaData()).isNull();
      for (int n = 0; n < size; n++) {
        insert.setInt(1, n);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(size).containsOnly(1);
      assertThat(insert.getUpdateCount()).isEqualTo(-1);
      assertThat(Sql.rows(insert.getGeneratedKeys()))
          .isEqualTo(Sql.rows(connection, "SELECT id FROM t ORDER BY n"));
    }
  }

  @Test
  void aBatchThatRevisitsRowsKeepsTheOrderOfItsStatements() throws SQLException {
    String upsert =
        "INSERT INTO t (id, n) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET n = t.n + 1";
    List<List<String>> expected = new ArrayList<>();
    try (PreparedStatement insert = connection.prepareStatement(upsert, new String[] {"id", "n"})) {
      for (int i = 0; i < 60; i++) {
        insert.setString(1, "k" + i / 3);
        insert.addBatch();
        expected.add(List.of("k" + i / 3, String.valueOf(i % 3 + 1)));
      }
      insert.executeBatch();
      assertThat(Sql.rows(insert.getGeneratedKeys())).isEqualTo(expected);
    }
  }
}

package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ReturningTest {
  @TempDir Path root;
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void open() throws SQLException {
    connection = Sql.connect(root, "synchronous=off");
    statement = connection.createStatement();
    statement.execute("CREATE TABLE t (id INT PRIMARY KEY, state VARCHAR DEFAULT 'new')");
    statement.execute("INSERT INTO t (id) VALUES (1), (2), (3)");
    statement.execute(
        "CREATE TABLE s AS SELECT * FROM (VALUES (1, 'a'), (2, 'b'), (9, 'z')) v (k, tag)");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private List<String> rows(String sql, Object... arguments) throws SQLException {
    return Sql.rows(connection, sql, arguments).stream().map(row -> String.join("|", row)).toList();
  }

  @Test
  void givesNewRowsAndDeletedOnes() throws SQLException {
    assertThat(rows("INSERT INTO t (id) VALUES (5), (4) RETURNING *, id + ?", 10))
        .containsExactly("5|new|15", "4|new|14");
    assertThat(rows("UPDATE t AS x SET state = 'old' WHERE id = 1 RETURNING x.*, upper(state)"))
        .containsExactly("1|old|OLD");
    assertThat(rows("DELETE FROM t WHERE id = 1 RETURNING state, (SELECT count(*) FROM t)"))
        .containsExactly("old|5");
    assertThat(rows("DELETE FROM t WHERE id = 1 RETURNING id")).isEmpty();
    assertThat(
            rows(
                "WITH n AS (SELECT 9 AS k) INSERT INTO t SELECT k FROM n"
                    + " RETURNING (SELECT tag FROM s WHERE k = t.id), (SELECT k FROM n)"))
        .containsExactly("z|9");
  }

  @Test
  void seesTheOtherTablesOfTheStatement() throws SQLException {
    assertThat(rows("UPDATE t SET state = tag || '!' FROM s WHERE k = id RETURNING *"))
        .containsExactlyInAnyOrder("1|a!|1|a", "2|b!|2|b");
    statement.execute("INSERT INTO s VALUES (1, 'a')");
    assertThat(rows("DELETE FROM t USING s WHERE k = id RETURNING id, s.tag"))
        .containsExactlyInAnyOrder("1|a", "2|b");
    assertThat(rows("SELECT id FROM t")).containsExactly("3");
  }

  @Test
  void tellsWhatMergeDid() throws SQLException {
    assertThat(
            rows(
                "MERGE INTO t USING s ON k = id WHEN MATCHED AND id = 1 THEN DELETE"
                    + " WHEN MATCHED THEN UPDATE SET state = tag"
                    + " WHEN NOT MATCHED THEN INSERT (id) VALUES (k) RETURNING merge_action(), *"))
        .containsExactlyInAnyOrder("DELETE|1|a|1|new", "UPDATE|2|b|2|b", "INSERT|9|z|9|new");
  }

  @Test
  void anUpsertGivesTheRowsThatItWroteInTheirOrder() throws SQLException {
    statement.execute("INSERT INTO t (id) SELECT * FROM generate_series(100, 999)");
    String insert = "INSERT INTO t VALUES (7, 'x'), (3, 'y'), (6, 'z'), (1, 'w') ON CONFLICT (id) ";
    assertThat(rows(insert + "DO NOTHING RETURNING id")).containsExactly("7", "6");
    assertThat(
            rows(
                insert
                    + "DO UPDATE SET state = t.state || excluded.state WHERE t.id <> 6 RETURNING"
                    + " *"))
        .containsExactly("7|xx", "3|newy", "1|neww");
  }

  @Test
  void givesValuesAsTheyAreStored() throws SQLException {
    statement.execute(
        "CREATE TABLE v (price DECIMAL(5, 2), at TIMESTAMP(3), doc JSONB, half VECTOR(2, HALF),"
            + " r DOUBLE DEFAULT random(), u VARCHAR DEFAULT gen_random_uuid())");
    String insert =
        "INSERT INTO v (price, at, doc, half) VALUES"
            + " (1.005, '2024-01-01 10:00:00.12345', '{\"b\": 1,  \"a\":2}', [0.1, 0.2])";
    assertThat(rows(insert + " RETURNING *, r")).isEqualTo(rows("SELECT *, r FROM v"));
    assertThat(rows("UPDATE v SET r = random() RETURNING r * 2"))
        .isEqualTo(rows("SELECT r * 2 FROM v"));
  }

  @Test
  void isCommittedBeforeItsRowsAreReadAndSpills() throws SQLException {
    statement.execute("SET memory_limit = '16MB'");
    try (ResultSet result =
            statement.executeQuery(
                "INSERT INTO t SELECT i, repeat('x', 100) FROM generate_series(4, 60000) g (i)"
                    + " RETURNING *");
        Connection other = Sql.connect(root)) {
      assertThat(Sql.value(other, "SELECT count(*) FROM t")).isEqualTo("60000");
      Sql.execute(other, "DROP TABLE t");
      int expected = 4;
      while (result.next()) {
        assertThat(result.getInt(1)).isEqualTo(expected++);
      }
      assertThat(expected).isEqualTo(60001);
    }
  }

  @Test
  void givesOnlyTheRowsOfTheAttemptThatCommitted() {
    List<String> seen =
        IntStream.range(0, 4)
            .mapToObj(
                i -> CompletableFuture.supplyAsync(this::count, task -> new Thread(task).start()))
            .toList()
            .stream()
            .flatMap(counted -> counted.join().stream())
            .toList();
    assertThat(seen).hasSize(20).doesNotHaveDuplicates();
  }

  private List<String> count() {
    try (Connection own = Sql.connect(root, "synchronous=off")) {
      List<String> seen = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        seen.addAll(
            Sql.column(own, "UPDATE t SET state = state || '.' WHERE id = 1 RETURNING state"));
      }
      return seen;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void aFailureChangesNothing() throws SQLException {
    assertFails("22012", () -> rows("DELETE FROM t RETURNING 1 / (id - 2)"));
    assertFails("23505", () -> rows("INSERT INTO t VALUES (1) RETURNING id"));
    assertFails("23502", () -> rows("INSERT INTO t VALUES (NULL) RETURNING id"));
    assertFails("42803", () -> rows("DELETE FROM t RETURNING count(*)"));
    assertFails("42703", () -> rows("DELETE FROM t RETURNING nope"));
    assertFails("42601", () -> rows("DELETE FROM t RETURNING merge_action()"));
    connection.setAutoCommit(false);
    assertThat(rows("DELETE FROM t RETURNING id")).hasSize(3);
    connection.rollback();
    assertThat(rows("SELECT id FROM t")).hasSize(3);
  }

  @Test
  void givesItsRowsAsArrow() throws SQLException, IOException {
    try (BufferAllocator allocator = new RootAllocator();
        ArrowReader reader =
            connection
                .unwrap(LanceArrow.class)
                .query(allocator, "DELETE FROM t WHERE id < ? RETURNING id", 3)) {
      assertThat(rows("SELECT id FROM t")).containsExactly("3");
      assertThat(reader.loadNextBatch()).isTrue();
      assertThat(reader.getVectorSchemaRoot().getVector(0)).hasToString("[1, 2]");
      assertThat(reader.loadNextBatch()).isFalse();
    }
  }

  @Test
  void worksWithEveryWayToExecute() throws SQLException {
    try (PreparedStatement update =
        connection.prepareStatement("UPDATE t SET state = ? RETURNING id AS n, state")) {
      ResultSetMetaData columns = update.getMetaData();
      assertThat(columns.getColumnLabel(1)).isEqualTo("n");
      assertThat(columns.getTableName(2)).isEqualTo("t");
      update.setString(1, "a");
      update.setMaxRows(1);
      assertThat(update.execute()).isTrue();
      assertThat(update.getUpdateCount()).isEqualTo(-1);
      assertThat(Sql.rows(update.getResultSet())).hasSize(1);
      assertThat(rows("SELECT state FROM t")).containsExactly("a", "a", "a");
      assertThat(update.executeUpdate()).isEqualTo(3);
      assertThat(Sql.rows(update.getGeneratedKeys())).hasSize(3);
      update.addBatch();
      assertThat(update.executeBatch()).containsExactly(3);
    }
  }
}

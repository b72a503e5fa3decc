package io.lancejdbc.write;

import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.text;
import static io.lancejdbc.write.Tables.update;
import static io.lancejdbc.write.Tables.version;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class BatchTest {
  private static final int MANY = 100_000;

  @TempDir Path root;
  private Path table;
  private Connection connection;

  @BeforeEach
  void open() throws SQLException {
    table = Tables.write(root.resolve("t.lance"), 0);
    connection = Sql.connect(root);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void aLargePreparedBatchIsOneVersion() throws SQLException {
    assertThat(
            prepared(
                "INSERT INTO t VALUES (?, ?, ?)", MANY, i -> row(i, i % 2 == 0 ? null : "x", i)))
        .hasSize(MANY)
        .containsOnly(1);
    assertThat(prepared("UPDATE t SET n = n + ? WHERE id = ?", MANY, i -> row(1, i)))
        .containsOnly(1);
    assertThat(prepared("DELETE FROM t WHERE id = ?", MANY, i -> row(2 * i)))
        .isEqualTo(IntStream.range(0, MANY).map(i -> i < MANY / 2 ? 1 : 0).toArray());
    assertThat(Sql.rows(connection, "SELECT count(*), count(name), sum(n - id) FROM t"))
        .containsExactly(List.of("50000", "50000", "50000"));
    assertThat(version(table)).isEqualTo(4);
  }

  @Test
  void aLargeBatchOfLiteralsIsOneVersion() throws SQLException {
    assertThat(written(MANY, i -> "INSERT INTO t VALUES (" + i + ", 'd''" + i + "', " + -i + ")"))
        .containsOnly(1);
    assertThat(written(MANY, i -> "UPDATE t SET n = n + " + i + " WHERE id = " + i))
        .containsOnly(1);
    assertThat(written(MANY - 1, i -> "DELETE FROM t WHERE name = 'd''" + i + "'")).containsOnly(1);
    assertThat(text(connection, "t")).isEqualTo("99999 d'99999 0");
    assertThat(version(table)).isEqualTo(4);
  }

  @Test
  void entriesThatMeetInARowActInTurn() throws SQLException {
    String upsert = "INSERT INTO t VALUES (?, '', 1) ON CONFLICT DO UPDATE SET n = t.n + 1";
    assertThat(prepared(upsert, 200, i -> row(i % 40))).containsOnly(1);
    assertThat(
            prepared(
                "UPDATE t SET name = name || ? WHERE id = ?", 120, i -> row("" + i / 40, i % 40)))
        .containsOnly(1);
    assertThat(Sql.rows(connection, "SELECT DISTINCT name, n FROM t"))
        .containsExactly(List.of("012", "5"));
    assertThat(prepared("UPDATE t SET id = id + 100 WHERE id = ?", 10, i -> row(100 * i)))
        .containsOnly(1);
    assertThat(prepared("DELETE FROM t WHERE id < ?", 10, i -> row(2 * i + 3))).containsOnly(2);
    assertThat(version(table)).isEqualTo(5);
  }

  @Test
  void manyEntriesForFewRowsOfALargeTableActInTurn() throws SQLException {
    update(connection, "INSERT INTO t SELECT i, '', 0 FROM generate_series(1, ?) g(i)", MANY);
    assertThat(prepared("UPDATE t SET n = n + ? WHERE id = ?", 5000, i -> row(i, 1 + i % 10)))
        .containsOnly(1);
    String upsert = "INSERT INTO t VALUES (?, '', 1) ON CONFLICT DO UPDATE SET n = t.n + 1";
    assertThat(prepared(upsert, 2000, i -> row(i % 2 * MANY))).containsOnly(1);
    assertThat(text(connection, "t WHERE id IN (0, 1, 11, " + MANY + ")"))
        .isEqualTo("0  1000; 1  1247500; 11  0; 100000  1000");
    assertThat(version(table)).isEqualTo(4);
  }

  @Test
  void laterEntriesStillFindTheStoredRowsThatEarlierOnesLeft() throws SQLException {
    update(connection, "INSERT INTO t SELECT i, 'k' || i, 0 FROM generate_series(1, 12) g(i)");
    assertThat(prepared("UPDATE t SET n = n + 1 WHERE id <= ?", 12, i -> row(i + 1)))
        .isEqualTo(IntStream.rangeClosed(1, 12).toArray());
    String rising =
        "INSERT INTO t VALUES (1, '', ?) ON CONFLICT DO UPDATE SET n = excluded.n"
            + " WHERE excluded.n > t.n";
    assertThat(prepared(rising, 15, i -> row(i))).endsWith(0, 1, 1);
    String byName = "INSERT INTO t VALUES (?, 'k3', 0) ON CONFLICT (name) DO UPDATE SET id = ?";
    assertFails("23505", () -> prepared(byName, 9, i -> row(0, i == 8 ? 12 : 100 + i)));
    assertThat(text(connection, "t WHERE id IN (1, 3, 12)"))
        .isEqualTo("1 k1 14; 3 k3 10; 12 k12 1");
  }

  @Test
  void entriesThatExchangeKeysLoseNoRowAndRepeatNoKey() throws SQLException {
    update(connection, "INSERT INTO t SELECT i, 'k' || i, i FROM generate_series(0, 9) g(i)");
    String byName = "UPDATE t SET id = ? WHERE name = ?";
    assertFails("23505", () -> prepared(byName, 10, i -> row(i ^ 1, "k" + i)));
    update(connection, "UPDATE t SET id = id + 1 - 2 * (id % 2)");
    String swapped = text(connection, "t");
    assertThat(swapped).startsWith("0 k1 1; 1 k0 0; 2 k3 3;").endsWith("8 k9 9; 9 k8 8");
    assertFails("23505", () -> prepared(byName, 9, i -> row(i, "k" + i)));
    assertFails("23505", () -> prepared(byName, 2, i -> row(i, "k" + i)));
    String byKey = "UPDATE t SET id = ? WHERE id = ?";
    assertFails("23505", () -> prepared(byKey, 10, i -> row(i ^ 1, i)));
    assertThat(text(connection, "t")).isEqualTo(swapped);
    IntFunction<List<Object>> throughSpare =
        i -> {
          int low = i / 3 * 2;
          return List.of(row(-1, low), row(low, low + 1), row(low + 1, -1)).get(i % 3);
        };
    assertThat(prepared(byKey, 15, throughSpare)).containsOnly(1);
    assertThat(Sql.value(connection, "SELECT count(*) FROM t WHERE id = n")).isEqualTo("10");
  }

  @Test
  void aFailureUndoesEveryEntryAndNamesItsOwn() throws SQLException {
    for (boolean autoCommit : List.of(true, false)) {
      connection.setAutoCommit(autoCommit);
      update(connection, "INSERT INTO t VALUES (?, 'kept', 0)", autoCommit ? -1 : -2);
      assertFails(
              "23505",
              () -> prepared("INSERT INTO t VALUES (?, 'x', 0)", 1000, i -> row(i == 700 ? 3 : i)))
          .hasMessageContaining("Batch entry 701")
          .isInstanceOfSatisfying(
              BatchUpdateException.class, e -> assertThat(e.getUpdateCounts()).isEmpty());
      assertFails("42601", () -> written(2, i -> i == 0 ? "DELETE FROM t" : "DELETE"));
      assertFails("07003", () -> written(2, i -> i == 0 ? "DELETE FROM t" : "SELECT 1"));
    }
    connection.commit();
    assertThat(text(connection, "t")).isEqualTo("-2 kept 0; -1 kept 0");
  }

  @Test
  void differentStatementsAndTablesMakeOneVersionOfEach() throws SQLException {
    Path other = Tables.write(root.resolve("u.lance"), 2);
    List<String> statements =
        List.of(
            "SET threads = 1",
            "INSERT INTO t SELECT * FROM u",
            "DELETE FROM u WHERE id IN (SELECT id FROM t WHERE n = 10)",
            "UPDATE t SET n = 0");
    assertThat(written(statements.size(), statements::get)).containsExactly(0, 2, 1, 2);
    assertThat(text(connection, "t")).isEqualTo("1 a 0; 2 b 0");
    assertThat(List.of(version(table), version(other))).containsOnly(2L);
  }

  /** Each line is a statement and the literals that take turns in it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INSERT INTO v (s) VALUES (#)                      | 1.5;1.25;2;NULL
          INSERT INTO v (s) VALUES (#)                      | 'a';'b -- c';'?';'it''s';TRUE;X'00';DATE '2020-01-01'
          INSERT INTO v (d) VALUES (#)                      | 1.005;-2;3000000000;0.1
          INSERT INTO v (d) VALUES (# / 2)                  | 1;1.0;3
          INSERT INTO v (r) VALUES (#)                      | 0.1;1e10;3;-0.0
          INSERT INTO v (ts) VALUES (#)                     | '2020-01-01';'2020-01-01 01:02:03.1234567'
          INSERT INTO v (ts) VALUES (#)                     | TIMESTAMP '2020-01-01 00:00:00';TIMESTAMP '2020-01-01 01:02:03.1234567'
          INSERT INTO v (s, "1") VALUES (E'\\'(#', 1)     | 1;2
          INSERT INTO v (d) VALUES (CAST(1.55 AS DECIMAL(#,1))) | 3;4
          UPDATE v SET s = 'hit' WHERE r = #                | 0.1;0.2;0.3;0.4;0.5;0.6;0.7;0.8;0.9
          UPDATE v SET s = 'hit' WHERE d = #                | '0.104';'0.20';'1';'2';'3';'4';'5';'6';'7'
          DELETE FROM v WHERE "1" = #                       | '1';'3';'4';'5';'6';'7';'8';'9';'10'
          """)
  void literalsMeanWhatTheyMeanAlone(String sql, String literals) throws SQLException {
    List<String> values = List.of(literals.split(";"));
    IntFunction<String> statement = i -> sql.replace("#", values.get(i % values.size()));
    LanceTables.write(
        root.resolve("v.lance"),
        List.of(
            LanceTables.column("1", DataType.INTEGER),
            LanceTables.column("s", DataType.VARCHAR),
            LanceTables.column("d", DataType.decimal(12, 2)),
            LanceTables.column("r", DataType.REAL),
            LanceTables.column("ts", DataType.TIMESTAMP)),
        List.of());
    update(connection, "INSERT INTO v VALUES (1, 'a', 0.1, 0.1, NULL), (2, 'b', 0.2, 0.2, NULL)");
    connection.setAutoCommit(false);
    int[] counts = new int[9];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = (int) update(connection, statement.apply(i));
    }
    List<List<String>> alone = Sql.rows(connection, "SELECT * FROM v");
    connection.rollback();
    assertThat(written(counts.length, statement)).isEqualTo(counts);
    assertThat(Sql.rows(connection, "SELECT * FROM v")).containsExactlyInAnyOrderElementsOf(alone);
  }

  private int[] prepared(String sql, int size, IntFunction<List<Object>> arguments)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < size; i++) {
        List<Object> values = arguments.apply(i);
        for (int column = 0; column < values.size(); column++) {
          statement.setObject(column + 1, values.get(column));
        }
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  private int[] written(int size, IntFunction<String> sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (int i = 0; i < size; i++) {
        statement.addBatch(sql.apply(i));
      }
      return statement.executeBatch();
    }
  }
}

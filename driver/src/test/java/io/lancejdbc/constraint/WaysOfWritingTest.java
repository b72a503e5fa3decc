package io.lancejdbc.constraint;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.api.LanceStream;
import io.lancejdbc.testing.RestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way of writing meets the constraints. */
class WaysOfWritingTest extends ParentFixture {
  private static final String CHILD =
      "CREATE TABLE c (id INT PRIMARY KEY, u INT UNIQUE CHECK (u > 0),"
          + " p INT REFERENCES p ON DELETE CASCADE)";

  @ParameterizedTest
  @CsvSource({"0, 1, 23514", "1, 1, 23505", "99, 9, 23503"})
  void bulkLoadsAndBatchesAreRefusedWhole(int u, int p, String state) throws Exception {
    run(one, CHILD);
    String rows = "SELECT * FROM (VALUES (1, 1, 1), (2, " + u + ", " + p + ")) v (id, u, p)";
    Path file = folder.resolve("rows.csv");
    run(one, "COPY (" + rows + ") TO '" + file + "'");
    fails(state, one, "COPY c FROM '" + file + "'");

    LanceArrow arrow = one.unwrap(LanceArrow.class);
    try (LanceStream stream = arrow.export(rows)) {
      assertFails(state, () -> arrow.insert("c", stream.address()));
    }
    assertFails(
        state,
        () ->
            batch(
                "INSERT INTO c VALUES (?, ?, ?)",
                i -> i == 15 ? List.of(i, u, p) : List.of(i, i + 1, 1)));
    assertColumn("SELECT id FROM c");
  }

  @Test
  void aBatchGivesWhatItsStatementsGiveInTurn() throws SQLException {
    run(one, CHILD);
    assertThat(batch("INSERT OR IGNORE INTO c VALUES (?, ?, 1)", i -> List.of(i / 2, 1 + i % 3)))
        .startsWith(1, 0, 1, 0, 1, 0, 0)
        .endsWith(0);
    assertFails(
        "23505",
        () ->
            batch(
                "INSERT INTO c VALUES (?, ?, 1) ON CONFLICT (id) DO UPDATE SET u = excluded.u",
                i -> List.of(10 + i % 10, i == 15 ? 1 : 100 + i)));
    batch("DELETE FROM p WHERE id = ?", List::of);
    assertColumn("SELECT id FROM c");

    run(one, "CREATE TABLE tree (id INT PRIMARY KEY, up INT REFERENCES tree ON DELETE CASCADE)");
    assertFails("23503", () -> batch("INSERT INTO tree VALUES (?, ?)", i -> List.of(i, 19)));
    batch("INSERT INTO tree VALUES (?, ?)", i -> List.of(i, 0));
    assertThat(IntStream.of(batch("DELETE FROM tree WHERE id = ?", List::of)).sum()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE c SET u = ? WHERE id = ?",
        "INSERT INTO c (u, id) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET u = excluded.u",
        "INSERT OR REPLACE INTO c (u, id) VALUES (?, ?)"
      })
  void anEntryTakesAKeyOnlyAfterAnotherHasFreedIt(String sql) throws SQLException {
    run(one, CHILD, "INSERT INTO c SELECT i, 10 + i, 1 FROM range(20) r (i)");
    assertFails("23505", () -> batch(sql, i -> List.of(11 + i, i)));
    // Rows 0 and 1 share a key for one entry, and each is changed several times.
    assertFails("23505", () -> batch(sql, i -> List.of(i == 10 ? 101 : 100 + i, i % 10)));
    assertThat(batch(sql, i -> List.of(9 + i, i))).containsOnly(1);
    assertThat(batch(sql, i -> List.of(i == 12 ? 101 : 100 + i, i % 10))).containsOnly(1);
    assertColumn("SELECT u FROM c WHERE id IN (1, 2, 19)", "28", "101", "111");
  }

  private int[] batch(String sql, IntFunction<List<Integer>> arguments) throws SQLException {
    try (PreparedStatement statement = one.prepareStatement(sql)) {
      for (int row = 0; row < 20; row++) {
        List<Integer> values = arguments.apply(row);
        for (int i = 0; i < values.size(); i++) {
          statement.setInt(i + 1, values.get(i));
        }
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  @Test
  void aCheckedUpdateOfMostRowsLeavesThemWhereTheyAre() throws SQLException {
    run(
        one,
        "CREATE TABLE t (high INT, note VARCHAR, low INT, CHECK (low <= high))",
        "INSERT INTO t SELECT 1 + i, 'x', 0 FROM range(2000) r(i)");
    fails("23514", one, "UPDATE t SET low = 2");
    run(one, "UPDATE t SET low = 1");
    assertColumn("SELECT DISTINCT _fragid + low FROM t", "1");
  }

  @Test
  void aNewTableOfAQueryIsChecked() {
    fails("23505", one, "CREATE TABLE t (a INT UNIQUE) AS VALUES (1), (1)");
    fails("23514", one, "CREATE OR REPLACE TABLE p (a INT CHECK (a > 1)) AS VALUES (1)");
  }

  @Test
  void generatedValuesAreCheckedAsTheyAreStored() throws SQLException {
    run(one, "CREATE TABLE t (id SERIAL PRIMARY KEY, u INT UNIQUE)");
    run(one, "INSERT INTO t (u) VALUES (1), (2)");
    run(one, "INSERT INTO t (u) VALUES (1) ON CONFLICT DO NOTHING");
    run(one, "INSERT INTO t (u) VALUES (3) ON CONFLICT (id) DO NOTHING");
    run(one, "INSERT INTO t (u) VALUES (4) ON CONFLICT (u) DO NOTHING");
    assertColumn("SELECT id FROM t", "1", "2", "4", "5");
  }

  @Test
  void aPreparedUpsertFollowsTheKeys() throws SQLException {
    try (PreparedStatement insert = one.prepareStatement("INSERT OR IGNORE INTO p VALUES (?, 0)")) {
      insert.setInt(1, 1);
      assertThat(insert.executeUpdate()).isZero();
      run(other, "UPDATE p SET n = id - 1", "ALTER TABLE p ADD UNIQUE (n)");
      insert.setInt(1, 4);
      assertThat(insert.executeUpdate()).isZero();
    }
  }

  @Test
  void updatesThatWouldGoRoundForEverAreRefused() throws SQLException {
    run(
        one,
        "CREATE TABLE q (id INT PRIMARY KEY REFERENCES p ON UPDATE CASCADE)",
        "INSERT INTO q SELECT id FROM p",
        "ALTER TABLE p ADD FOREIGN KEY (id) REFERENCES q ON UPDATE CASCADE",
        "UPDATE p SET id = id + 10");
    fails("27000", one, "UPDATE p SET id = 24 - id");
    assertColumn("SELECT id FROM q", "11", "12", "13");
  }

  @Test
  void keysBeyondTheMemoryLimitAreChecked() throws SQLException {
    run(
        one,
        CHILD,
        "SET memory_limit = '4MB'",
        "BEGIN",
        "INSERT INTO p SELECT i, 0 FROM range(4, 100000) r(i)",
        "INSERT INTO c SELECT i, 100000 - i, i FROM range(1, 100000) r(i)");
    fails("23505", one, "INSERT INTO c VALUES (0, 99990, 1)");
    fails("23503", one, "INSERT INTO c SELECT -i, NULL, i FROM range(1, 100001) r(i)");
    run(one, "DELETE FROM p WHERE id = 10", "INSERT INTO c VALUES (0, 99990, 11)");
    assertColumn("SELECT id FROM c WHERE p IN (10, 11)", "0", "11");
    run(one, "DELETE FROM p WHERE id > 11", "COMMIT");
    assertColumn("SELECT count(*) FROM c", "11");
  }

  @Test
  void aServerKeepsWhatOneTableCanAndRefusesTheRest() throws SQLException {
    run(one, CHILD, "INSERT INTO c VALUES (1, 1, 1)");
    try (RestServer server = new RestServer(root);
        Connection served = DriverManager.getConnection(server.url() + "?data_access=server")) {
      fails("0A000", served, "INSERT INTO c VALUES (2, 2, 1)");
      fails("0A000", served, "DELETE FROM p WHERE id = 1");
      fails("0A000", served, "UPDATE c SET p = 9");
      fails("0A000", served, "CREATE TABLE d (p INT REFERENCES p)");
      fails("23514", served, "UPDATE c SET u = 0");
      run(served, "UPDATE p SET n = 1", "INSERT INTO p VALUES (4, 0)");
      run(served, "CREATE TABLE u (a INT UNIQUE)", "INSERT INTO u VALUES (1), (2)");
      fails("23505", served, "INSERT INTO u VALUES (1)");
      fails("23505", served, "UPDATE u SET a = 1");
      fails("0A000", served, "ALTER TABLE u RENAME COLUMN a TO b");
    }
  }

  @Test
  void aRestCatalogKeepsForeignKeysButRefusesACascadeThatIsNotAtomic() throws SQLException {
    run(one, CHILD);
    try (RestServer server = new RestServer(root);
        Connection remote = DriverManager.getConnection(server.url())) {
      run(remote, "INSERT INTO c VALUES (1, 1, 1)", "DELETE FROM p WHERE id = 2");
      fails("23503", remote, "INSERT INTO c VALUES (2, 2, 2)");
      fails("25001", remote, "DELETE FROM p WHERE id = 1");
    }
  }
}

package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Random work on tables whose rows, in any version, obey rules that each read checks. */
final class Workload {
  private static final int ACCOUNTS = 40;
  private static final int NUMBERS = 20_000;

  /** What a statement may meet when others define the same tables, columns and indexes. */
  private static final Set<String> RACES =
      Set.of("42P01", "42P07", "42701", "42703", "42704", "42710");

  private final AtomicInteger serial = new AtomicInteger();
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();

  static void create(Connection connection) throws SQLException {
    for (String sql :
        List.of(
            "CREATE SCHEMA s",
            "CREATE TABLE accounts (id INTEGER PRIMARY KEY, balance BIGINT)",
            "INSERT INTO accounts SELECT i, 0 FROM " + series(ACCOUNTS),
            "CREATE TABLE ledger (entry INTEGER, part INTEGER)",
            "CREATE TABLE numbers WITH (max_rows_per_file = 5000) AS SELECT i, 'n' || i AS name,"
                + " [i] AS list FROM "
                + series(NUMBERS))) {
      Sql.execute(connection, sql);
    }
  }

  /** Does one piece of work, and shows each result that it opens to an observer. */
  void act(Statement statement, Random random, Consumer<ResultSet> opened) throws SQLException {
    switch (random.nextInt(12)) {
      case 0, 1 -> transfer(statement, random);
      case 2, 3 -> append(statement, random);
      case 4, 5 -> checkAccounts(statement);
      case 6 -> checkLedger(statement);
      case 7 -> stream(statement, random, opened);
      case 8 -> maintain(statement, random);
      default -> {
        try {
          redefine(statement, random);
        } catch (SQLException e) {
          if (!RACES.contains(String.valueOf(e.getSQLState()))) {
            throw e;
          }
        }
      }
    }
  }

  /** Once all work has ended, a write that was not acknowledged must be absent. */
  void checkEnd(Statement statement) throws SQLException {
    checkAccounts(statement);
    assertThat(checkLedger(statement)).containsExactlyInAnyOrderElementsOf(acknowledged);
  }

  private static void transfer(Statement statement, Random random) throws SQLException {
    String change = "UPDATE accounts SET balance = balance ";
    String take = change + "- 5 WHERE id = " + (1 + random.nextInt(ACCOUNTS));
    String give = change + "+ 5 WHERE id = " + (1 + random.nextInt(ACCOUNTS));
    if (random.nextBoolean()) {
      statement.addBatch(take);
      statement.addBatch(give);
      statement.executeBatch();
    } else {
      statement.getConnection().setAutoCommit(false);
      assertThat(statement.executeUpdate(take)).isOne();
      assertThat(statement.executeUpdate(give)).isOne();
      statement.getConnection().commit();
    }
  }

  private void append(Statement statement, Random random) throws SQLException {
    int entry = serial.incrementAndGet();
    String rows = "SELECT " + entry + " AS entry, i AS part FROM " + series(3);
    statement.executeUpdate(
        random.nextInt(4) > 0
            ? "INSERT INTO ledger " + rows
            : "MERGE INTO ledger l USING ("
                + rows
                + ") n ON l.entry = n.entry WHEN NOT MATCHED THEN INSERT *");
    acknowledged.add(entry);
  }

  private static void checkAccounts(Statement statement) throws SQLException {
    String sql = "SELECT count(*), count(DISTINCT id), sum(balance) FROM accounts WHERE id > 0";
    assertThat(Sql.rows(statement.executeQuery(sql)))
        .containsExactly(List.of("" + ACCOUNTS, "" + ACCOUNTS, "0"));
  }

  private Set<Integer> checkLedger(Statement statement) throws SQLException {
    Set<Integer> expected = Set.copyOf(acknowledged);
    List<List<String>> rows =
        Sql.rows(statement.executeQuery("SELECT entry, sum(part) FROM ledger GROUP BY entry"));
    assertThat(rows).allMatch(row -> row.get(1).equals("6"));
    Set<Integer> found =
        rows.stream().map(row -> Integer.valueOf(row.get(0))).collect(Collectors.toSet());
    assertThat(Sets.difference(expected, found)).as("lost entries").isEmpty();
    return found;
  }

  private static void stream(Statement statement, Random random, Consumer<ResultSet> opened)
      throws SQLException {
    String order = random.nextBoolean() ? " ORDER BY i" : "";
    ResultSet rows = statement.executeQuery("SELECT * FROM numbers" + order);
    opened.accept(rows);
    for (int i = 1, end = random.nextInt(2 * NUMBERS); i <= Math.min(end, NUMBERS); i++) {
      if (!rows.next() || rows.getInt(1) != i || !rows.getString(2).equals("n" + i)) {
        throw new AssertionError("Row " + i + " of numbers is wrong or missing");
      }
    }
  }

  private static void maintain(Statement statement, Random random) throws SQLException {
    String table = random.nextBoolean() ? "accounts" : "ledger";
    statement.execute(
        random.nextBoolean() ? "OPTIMIZE " + table : "VACUUM " + table + " RETAIN 0 DAYS");
  }

  private void redefine(Statement statement, Random random) throws SQLException {
    String schema = random.nextBoolean() ? "main" : "s";
    String table = schema + ".t" + random.nextInt(2);
    int generation = serial.incrementAndGet();
    String rows = " AS SELECT " + generation + " AS g, i FROM " + series(50 + generation % 50);
    String alter = "ALTER TABLE accounts ";
    List<String> choices =
        List.of(
            "CREATE TABLE " + table + rows,
            "CREATE OR REPLACE TABLE " + table + rows,
            "DROP TABLE " + table,
            "ALTER TABLE " + table + " RENAME TO t" + random.nextInt(2),
            "UPDATE " + table + " SET i = i + 1",
            alter + "ADD COLUMN note INTEGER DEFAULT 1",
            alter + "DROP COLUMN note",
            alter + "ALTER COLUMN id TYPE " + (random.nextBoolean() ? "BIGINT" : "INTEGER"),
            "CREATE INDEX by_id ON accounts USING btree (id)");
    statement.execute(choices.get(random.nextInt(choices.size())));
    String check = "SELECT min(g) = max(g) AND count(DISTINCT i) = 50 + min(g) % 50";
    assertThat(
            Sql.rows(
                statement.executeQuery(check + " AND count(*) = count(DISTINCT i) FROM " + table)))
        .containsExactly(List.of("true"));
  }

  private static String series(int rows) {
    return "generate_series(1, " + rows + ") AS s(i)";
  }
}

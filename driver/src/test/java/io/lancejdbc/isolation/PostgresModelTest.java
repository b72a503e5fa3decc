package io.lancejdbc.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.lancejdbc.testing.PostgresServer;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs seeded transactions with constraints and savepoints on the driver and on PostgreSQL, and
 * compares rows, counts and SQLStates. {@code -Dmodel.seeds} and {@code -Dmodel.first} choose
 * seeds.
 */
@Tag("services")
final class PostgresModelTest {
  private static final int STEPS = 400;
  private static PostgresServer server;

  @TempDir Path root;
  private final StringBuilder script = new StringBuilder();
  private Connection lance;
  private Connection postgres;
  private boolean inTransaction;

  private interface Action {
    Object on(Statement statement) throws SQLException;
  }

  @BeforeAll
  static void start() throws IOException {
    server = new PostgresServer();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
  }

  static LongStream seeds() {
    long first = Long.getLong("model.first", 1);
    return LongStream.range(first, first + Long.getLong("model.seeds", 10));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void bothGiveTheSameAnswers(long seed) throws SQLException {
    Random random = new Random(Hashing.murmur3_128().hashLong(seed).asLong());
    Shop shop = new Shop(random);
    try (Connection ours = Sql.connect(root, "synchronous=off");
        Connection theirs = server.connect()) {
      lance = ours;
      postgres = theirs;
      for (String definition : shop.definitions()) {
        assertThat(both(definition)).isEqualTo(0);
      }
      for (int step = 0; step < STEPS; step++) {
        step(shop, random);
        compareTables(lance);
      }
      inTransaction = false;
      both("COMMIT");
      try (Connection fresh = Sql.connect(root)) {
        compareTables(fresh);
      }
    }
  }

  private void step(Shop shop, Random random) throws SQLException {
    int kind = random.nextInt(100);
    if (kind < (inTransaction ? 8 : 30)) {
      inTransaction = !inTransaction;
      both(
          shop.fill(
              inTransaction
                  ? "BEGIN {||ISOLATION LEVEL SERIALIZABLE}"
                  : "{COMMIT|COMMIT|COMMIT|ROLLBACK}"));
    } else if (kind < (inTransaction ? 24 : 31)) {
      both(shop.fill("{SAVEPOINT|SAVEPOINT|ROLLBACK TO|RELEASE} {a|b}"));
    } else if (kind < 30) {
      batch(shop.batch());
    } else if (kind == 99 && !inTransaction) {
      String optimize = "OPTIMIZE " + Shop.TABLES.get(random.nextInt(Shop.TABLES.size()));
      script.append(optimize).append(";\n");
      Sql.execute(lance, optimize);
    } else {
      both(shop.statement());
    }
  }

  private void batch(List<String> statements) throws SQLException {
    both(
        "/* batch */ " + String.join("; ", statements),
        statement -> {
          for (String sql : statements) {
            statement.addBatch(sql);
          }
          return Arrays.toString(statement.executeBatch());
        });
  }

  private Object both(String sql) throws SQLException {
    return both(
        sql,
        statement ->
            statement.execute(sql) ? sorted(statement.getResultSet()) : statement.getUpdateCount());
  }

  /** A failure aborts PostgreSQL's transaction and not ours, so there it is undone. */
  private Object both(String text, Action action) throws SQLException {
    boolean guarded = inTransaction && !text.startsWith("BEGIN");
    if (guarded) {
      Sql.execute(postgres, "SAVEPOINT guard");
    }
    Object expected = outcome(postgres, action);
    if (guarded && expected instanceof Failure) {
      Sql.execute(postgres, "ROLLBACK TO guard");
    }
    script.append(text).append("; -- ").append(expected).append('\n');
    assertThat(outcome(lance, action)).as(this::lastStatement).isEqualTo(expected);
    return expected;
  }

  private record Failure(String state) {}

  private static Object outcome(Connection connection, Action action) {
    try (Statement statement = connection.createStatement()) {
      return action.on(statement);
    } catch (SQLException e) {
      return new Failure(e.getSQLState());
    }
  }

  private void compareTables(Connection ours) {
    for (String table : Shop.TABLES) {
      Action all = statement -> sorted(statement.executeQuery("SELECT * FROM " + table));
      assertThat(outcome(ours, all)).as(this::lastStatement).isEqualTo(outcome(postgres, all));
    }
  }

  private static List<String> sorted(ResultSet result) throws SQLException {
    return Sql.rows(result).stream().map(List::toString).sorted().toList();
  }

  private String lastStatement() {
    return "the last statement of\n" + script;
  }
}

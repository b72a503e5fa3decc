package io.lancejdbc.jdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.session.Session;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Cancels, time-outs and closes that meet a running statement. */
@Timeout(120)
class CancellationTest {
  private static final String ENDLESS_ROWS =
      "SELECT i FROM generate_series(1, 1000000000000000) g(i)";
  private static final String ENDLESS_WORK = "SELECT max(i % 7) FROM (" + ENDLESS_ROWS + ") t";
  private static final int ROWS = 60_000;

  @TempDir static Path directory;
  private final ExecutorService pool = Executors.newCachedThreadPool();
  private Connection connection;
  private Statement statement;

  @BeforeAll
  static void writeTable() {
    LanceTables.write(
        directory.resolve("t.lance"),
        List.of(
            LanceTables.column("id", DataType.BIGINT),
            LanceTables.column("name", DataType.VARCHAR),
            LanceTables.column("pair", DataType.array(DataType.BIGINT))),
        IntStream.range(0, ROWS).mapToObj(i -> LanceTables.row(i, "n" + i, List.of(i, i))).toList(),
        5_000);
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(directory);
    statement = connection.createStatement();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
    pool.shutdown();
  }

  @Test
  void cancelDoesNothingWhenIdle() throws SQLException {
    statement.cancel();
    ResultSet result = statement.executeQuery("SELECT 1");
    assertThat(result.next()).isTrue();
    assertThat(result.next()).isFalse();
    statement.cancel();
    assertThat(result.next()).isFalse();
    assertThat(statement.executeQuery("SELECT 2").next()).isTrue();
  }

  @Test
  void cancelEndsOnlyItsOwnStatementWhichIsReusable() throws Exception {
    ResultSet other = connection.createStatement().executeQuery("SELECT id FROM t");
    Future<?> running =
        pool.submit(
            () ->
                assertFails("57014", () -> statement.execute(ENDLESS_WORK))
                    .isNotInstanceOf(SQLTimeoutException.class));
    while (!running.isDone()) {
      Thread.sleep(20);
      statement.cancel();
    }
    running.get();
    assertThat(Sql.rows(other)).hasSize(ROWS);
    assertThat(statement.executeQuery("SELECT 1").next()).isTrue();
  }

  @Test
  void cancelEndsAResultThatIsBeingRead() throws SQLException {
    ResultSet result = statement.executeQuery(ENDLESS_ROWS);
    statement.cancel();
    assertFails("57014", () -> Sql.rows(result));
  }

  @Test
  void timesOutByTheStatementOrElseTheProperty() throws SQLException {
    statement.setQueryTimeout(1);
    assertFails("57014", () -> statement.execute(ENDLESS_WORK))
        .isInstanceOf(SQLTimeoutException.class);
    statement.setQueryTimeout(0);
    statement.execute("SET query_timeout = 1");
    assertFails("57014", () -> statement.execute(ENDLESS_WORK))
        .isInstanceOf(SQLTimeoutException.class);
  }

  @Test
  void timeOutSparesASlowReader() throws Exception {
    Sql.rows(statement.executeQuery("SELECT i FROM generate_series(1, 20000) g(i)"));
    statement.setQueryTimeout(1);
    ResultSet result = statement.executeQuery("SELECT i FROM generate_series(1, 20000) g(i)");
    Thread.sleep(1_200);
    assertThat(Sql.rows(result)).hasSize(20_000);
  }

  @Test
  void closingTheConnectionEndsARunningStatement() throws Exception {
    Future<?> running =
        pool.submit(
            () ->
                assertThatThrownBy(() -> statement.execute(ENDLESS_WORK))
                    .isInstanceOfSatisfying(SQLException.class, CancellationTest::assertStopped));
    Thread.sleep(200);
    connection.close();
    running.get();
  }

  @Test
  void readersSeeRightValuesOrAnErrorWhateverIsClosedUnderThem() throws Exception {
    Random random = new Random(17);
    for (int round = 0; round < 120; round++) {
      try (Connection victim = Sql.connect(directory)) {
        victim.setAutoCommit(random.nextBoolean());
        Statement query = victim.createStatement();
        AtomicReference<ResultSet> result = new AtomicReference<>();
        Future<?> reader = pool.submit(() -> readChecked(query, result));
        LockSupport.parkNanos(random.nextInt(15_000_000));
        switch (round % 6) {
          case 0 -> victim.close();
          case 1 -> victim.abort(pool);
          case 2 -> query.close();
          case 3 -> query.cancel();
          case 4 -> victim.rollback();
          default -> Objects.<AutoCloseable>requireNonNullElse(result.get(), query).close();
        }
        reader.get();
      }
    }
  }

  private static void readChecked(Statement query, AtomicReference<ResultSet> published) {
    try {
      ResultSet result = query.executeQuery("SELECT id, name, pair FROM t");
      published.set(result);
      long expected = 0;
      for (; result.next(); expected++) {
        if (result.getLong(1) != expected
            || !result.getString(2).equals("n" + expected)
            || result.getObject(3, long[].class)[1] != expected) {
          throw new AssertionError("Wrong values in row " + expected);
        }
      }
      assertThat(expected).isEqualTo(ROWS);
    } catch (SQLException e) {
      assertStopped(e);
    }
  }

  private static void assertStopped(SQLException failure) {
    if (!Set.of("57014", "55000", "08003").contains(failure.getSQLState())) {
      throw new AssertionError("Unexpected state " + failure.getSQLState(), failure);
    }
  }

  @Test
  void threadsShareOneConnectionAndItsPlans() throws Exception {
    List<Future<String>> answers = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      int id = i * 2_000;
      answers.add(pool.submit(() -> Sql.value(connection, "SELECT name FROM t WHERE id = ?", id)));
    }
    for (int i = 0; i < answers.size(); i++) {
      assertThat(answers.get(i).get()).isEqualTo("n" + i * 2_000);
    }
  }

  @Test
  void reclaimsAnAbandonedResultAndConnection() throws Exception {
    long before = TableOpener.allocatedBytes();
    WeakReference<ResultSet> result =
        new WeakReference<>(connection.createStatement().executeQuery("SELECT * FROM t"));
    Connection abandoned = Sql.connect(directory);
    Session session = abandoned.unwrap(LanceConnection.class).session();
    abandoned.createStatement().executeQuery("SELECT * FROM t");
    abandoned = null;
    while (result.get() != null || !session.isClosed() || TableOpener.allocatedBytes() > before) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("60000");
  }
}

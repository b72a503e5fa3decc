package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How connections and processes share counters. */
final class SequenceTest extends EmptyCatalog {
  private static final String OBJECTS = "__lance_jdbc.lance";

  @TempDir Path elsewhere;

  /** Connects by another path, under which the catalog has counters of its own. */
  private Connection otherProcess(String name) throws Exception {
    return DriverManager.getConnection(
        "jdbc:lance:" + Files.createSymbolicLink(elsewhere.resolve(name), root));
  }

  private static long next(Connection connection) throws SQLException {
    return Long.parseLong(Sql.value(connection, "SELECT nextval('s')"));
  }

  @Test
  void connectionsShareOneCounterAndAReconnectSkipsNothing() throws SQLException {
    run("CREATE SEQUENCE s");
    long expected = 1;
    for (int life = 0; life < 3; life++) {
      try (Connection a = connect("");
          Connection b = connect("")) {
        for (int i = 0; i < 100; i++) {
          assertThat(next(i % 2 == 0 ? a : b)).isEqualTo(expected++);
        }
      }
    }
    assertThat(version(OBJECTS)).isLessThan(30);
  }

  @Test
  void quietProcessesDrawInOrderAndSeeEveryReset() throws Exception {
    run("CREATE SEQUENCE s");
    try (Connection other = otherProcess("a")) {
      for (int i = 1; i <= 8; i++) {
        assertThat(next(i % 2 == 0 ? connection : other)).isEqualTo(i);
      }
      for (String reset :
          List.of(
              "SELECT setval('s', 2)",
              "ALTER SEQUENCE s RESTART WITH 3",
              "DROP SEQUENCE s; CREATE SEQUENCE s START WITH 3")) {
        Sql.rows(other, "SELECT nextval('s') FROM range(3) UNION ALL SELECT nextval('s')");
        run(reset);
        assertThat(next(other)).as(reset).isEqualTo(3);
      }
      run("DROP SEQUENCE s");
      Sql.assertFails("42P01", () -> next(other));
    }
  }

  @Test
  void busyProcessesNeverGetOneValueTwice() throws Exception {
    run("CREATE SEQUENCE s");
    List<Callable<List<Long>>> processes = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      processes.add(
          () -> {
            List<Long> drawn = new ArrayList<>();
            try (Connection own = otherProcess(name)) {
              while (drawn.size() < 300) {
                drawn.add(next(own));
              }
            }
            return drawn;
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Long> all = new ArrayList<>();
    try {
      for (Future<List<Long>> process : threads.invokeAll(processes)) {
        assertThat(process.get()).isSorted();
        all.addAll(process.get());
      }
    } finally {
      threads.shutdown();
    }
    assertThat(all).doesNotHaveDuplicates();
  }

  @Test
  void oldVersionsAndTheirFilesGo() throws Exception {
    run("CREATE SEQUENCE s");
    for (int i = 1; i <= 100; i++) {
      run("SELECT setval('s', " + i + ")");
    }
    assertThat(root.resolve(OBJECTS).resolve("_versions").toFile().list()).hasSizeLessThan(40);
    assertThat(root.resolve(OBJECTS).resolve("data").toFile().list()).hasSizeLessThan(40);
  }

  @Test
  void readingWritesNothing() throws Exception {
    run("CREATE SEQUENCE s", "CREATE VIEW v AS SELECT 1 AS i");
    long version = version(OBJECTS);
    try (Connection reader = connect("read_only=true")) {
      Sql.assertFails("25006", () -> next(reader));
      Sql.assertFails("25006", () -> Sql.value(reader, "SELECT setval('s', 5)"));
      assertThat(Sql.value(reader, "SELECT last_value + i FROM s, v")).isEqualTo("2");
    }
    run("EXPLAIN SELECT nextval('s')", "CREATE TABLE t (i INT DEFAULT nextval('s'))");
    assertThat(version(OBJECTS)).isEqualTo(version);
  }

  @Test
  void everyWayOfWritingNumbersItsRowsInOrder() throws Exception {
    run("CREATE TABLE t (id INT GENERATED ALWAYS AS IDENTITY, n INT)");
    run(
        "CREATE TABLE source WITH (max_rows_per_file = 9000) AS SELECT i FROM range(1, 50001)"
            + " r(i)");
    run("INSERT INTO t (n) SELECT i FROM source");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t (n) VALUES (?)")) {
      for (int n = 50_001; n <= 50_100; n++) {
        insert.setInt(1, n);
        insert.addBatch();
      }
      insert.executeBatch();
    }
    Path file = Files.writeString(elsewhere.resolve("rows.csv"), "n\n50101\n50102\n");
    run("COPY t (n) FROM '" + file + "' (HEADER)");
    insertArrow("SELECT 50103 AS n");
    Sql.assertFails("428C9", () -> insertArrow("SELECT 1 AS id"));
    try (Connection other = otherProcess("a")) {
      run("ALTER TABLE t ADD COLUMN again SERIAL");
      assertThat(Sql.value(other, "INSERT INTO t (n) VALUES (0) RETURNING again"))
          .isEqualTo("50104");
    }
    assertThat(rows("SELECT count(*) FROM t WHERE id = n AND again = n")).containsExactly("50103");
  }

  private void insertArrow(String query) throws Exception {
    LanceArrow arrow = connection.unwrap(LanceArrow.class);
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        ArrowReader rows = arrow.query(allocator, query)) {
      arrow.insert("t", rows);
    }
  }

  @Test
  void aCounterFollowsItsTableAndNeverGoesBack() throws SQLException {
    run("CREATE SCHEMA a", "CREATE SEQUENCE s");
    run("CREATE TABLE t (id SERIAL, n INT DEFAULT nextval('s'))", "INSERT INTO t DEFAULT VALUES");
    run("INSERT INTO t DEFAULT VALUES", "RESTORE TABLE t TO VERSION AS OF 1");
    run("CREATE VIEW v AS SELECT * FROM t", "ALTER TABLE t RENAME TO a.u");
    run("INSERT INTO a.u DEFAULT VALUES");
    assertThat(rows("SELECT *, currval('a.t_id_seq') FROM v")).containsExactly("3 3 3");
    fails("42P01", "SELECT nextval('t_id_seq')");
    fails("2BP01", "DROP TABLE a.u");
    run("CREATE OR REPLACE TABLE a.u (id SERIAL)");
    assertThat(rows("INSERT INTO a.u DEFAULT VALUES RETURNING id")).containsExactly("1");
  }

  @Test
  void insertsThatRaceRenamesNeverGetAValueAgain() throws Exception {
    run("CREATE SCHEMA a", "CREATE TABLE t (id SERIAL)");
    List<String> names = List.of("main.t", "main.u", "a.t");
    AtomicBoolean renaming = new AtomicBoolean(true);
    ExecutorService thread = Executors.newSingleThreadExecutor();
    try (Connection other = connect("synchronous=off")) {
      other.setAutoCommit(false);
      Future<List<String>> drawn =
          thread.submit(
              () -> {
                List<String> ids = new ArrayList<>();
                for (int i = 0; renaming.get() || i < names.size(); i++) {
                  try {
                    ids.add(
                        Sql.value(
                            other,
                            "INSERT INTO " + names.get(i % 3) + " DEFAULT VALUES RETURNING id"));
                  } catch (SQLException e) {
                    assertThat(e.getSQLState()).isIn("42P01", "40001");
                  }
                  other.rollback();
                }
                return ids;
              });
      for (int i = 0; i < 6; i++) {
        run("ALTER TABLE " + names.get(i % 3) + " RENAME TO " + names.get((i + 1) % 3));
      }
      renaming.set(false);
      assertThat(drawn.get()).isNotEmpty().doesNotHaveDuplicates();
    } finally {
      renaming.set(false);
      thread.shutdown();
    }
  }

  @Test
  void aCopiedTableGoesOnFromItsRows() throws Exception {
    run("CREATE TABLE t (id SERIAL, n INT)", "INSERT INTO t (n) SELECT * FROM range(5)");
    for (Path target : List.of(elsewhere.resolve("t.lance"), root.resolve("twin.lance"))) {
      try (Stream<Path> files = Files.walk(root.resolve("t.lance"))) {
        for (Path file : files.toList()) {
          Files.copy(file, target.resolve(root.resolve("t.lance").relativize(file)));
        }
      }
    }
    try (Connection copy = DriverManager.getConnection("jdbc:lance:" + elsewhere)) {
      assertThat(Sql.value(copy, "INSERT INTO t DEFAULT VALUES RETURNING id")).isEqualTo("6");
    }
    run("INSERT INTO twin DEFAULT VALUES", "TRUNCATE twin RESTART IDENTITY");
    assertThat(rows("INSERT INTO t DEFAULT VALUES RETURNING id")).containsExactly("6");
    fails("0A000", "INSERT INTO '" + elsewhere.resolve("t.lance") + "' DEFAULT VALUES");
  }

  @Test
  void aRenameRepeatsNoValueThatWasDrawnUnderTheNewName() throws Exception {
    run("CREATE TABLE t (id SERIAL)");
    for (int i = 0; i < 9; i++) {
      run("INSERT INTO t DEFAULT VALUES");
    }
    // The table is where a rename puts it, before its counter follows.
    Files.move(root.resolve("t.lance"), root.resolve("u.lance"));
    run("INSERT INTO u DEFAULT VALUES");
    Files.move(root.resolve("u.lance"), root.resolve("t.lance"));
    run("ALTER TABLE t RENAME TO u", "INSERT INTO u DEFAULT VALUES");
    assertThat(rows("SELECT count(DISTINCT id) FROM u")).containsExactly("11");
  }
}

package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every kind of catalog does with the tables of its root. */
abstract class TableSuite extends EmptyCatalog {
  /** Tells whether a column can get another type, or be added with values. */
  boolean rewritesColumns() {
    return true;
  }

  /** Fails after several batches have been written. */
  static final String LATE_FAILURE = "SELECT 1 / (20000 - i) AS q FROM range(30000) r(i)";

  private static final String ENDLESS = "SELECT i FROM range(100000000000) r(i) WHERE i % 4096 = 0";

  /** Tells whether tables lie on a file system, where a folder can be staged and moved. */
  boolean hasFileSystem() {
    return true;
  }

  @Test
  void aTableCreatedAfterAListingIsListedWritableAndThereAfterReconnecting() throws SQLException {
    assertThat(tables()).isEmpty();
    run("CREATE TABLE n (id INT)", "INSERT INTO n VALUES (1)");
    assertThat(tables()).containsExactly("main n");
    try (Connection other = connect("")) {
      assertThat(Sql.value(other, "SELECT id FROM n")).isEqualTo("1");
    }
    assertThat(folders()).containsExactly("n.lance");
  }

  @Test
  void aQueryFillsTheTableInOneVersionAndItsRowsAreCounted() throws SQLException {
    try (PreparedStatement create =
        connection.prepareStatement("CREATE TABLE t AS SELECT i FROM range(?) r(i)")) {
      assertThat(create.getParameterMetaData().getParameterCount()).isEqualTo(1);
      assertThat(rows("EXPLAIN CREATE TABLE t AS SELECT 1 AS i")).isNotEmpty();
      assertThat(folders()).isEmpty();
      create.setLong(1, 10_000);
      assertThat(create.executeUpdate()).isEqualTo(10_000);
    }
    assertThat(rows("SELECT count(*), sum(i) FROM t")).containsExactly("10000 49995000");
    assertThat(version("t.lance")).isEqualTo(1);
  }

  @Test
  void anExistingTableStays() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS a");
    SdkCatalog.writeLabel(root.resolve("other.lance"), "foreign");
    fails("42P07", "CREATE TABLE t (b INT)");
    fails("42P07", "CREATE TABLE other AS " + LATE_FAILURE);
    run(
        "CREATE TABLE IF NOT EXISTS T AS SELECT 1 / 0 AS b",
        "CREATE TABLE IF NOT EXISTS other (b INT)");
    assertThat(rows("SELECT * FROM t, other")).containsExactly("1 foreign");
  }

  @Test
  void aFailedQueryLeavesNothingAndDoesNotBlockTheName() throws SQLException {
    fails("22012", "CREATE TABLE t AS " + LATE_FAILURE);
    fails("23505", "CREATE TABLE t (a INT PRIMARY KEY) AS VALUES (1), (1)");
    fails("23502", "CREATE TABLE t (a INT NOT NULL) AS VALUES (1), (NULL)");
    assertThat(hasFileSystem() ? folders() : tables()).isEmpty();
    run("CREATE TABLE t AS SELECT 1 AS a");
    assertThat(rows("SELECT * FROM t")).containsExactly("1");
  }

  @Test
  void aTableIsUnseenWhileItIsWrittenAndItsCancelledWriterSparesAFasterOne() throws Exception {
    assumeTrue(hasFileSystem());
    try (Connection slow = connect("");
        Statement statement = slow.createStatement()) {
      CompletableFuture<Void> writing =
          CompletableFuture.runAsync(
              () ->
                  Sql.assertFails(
                      "57014", () -> statement.execute("CREATE TABLE t AS " + ENDLESS)));
      awaitStaging(() -> !writing.isDone());
      assertThat(tables()).isEmpty();
      fails("42P01", "SELECT * FROM t");
      fails("22012", "CREATE TABLE t AS " + LATE_FAILURE);
      assertThat(staged()).hasSize(1);
      run("CREATE TABLE t AS SELECT 7 AS i");
      statement.cancel();
      writing.join();
    }
    assertThat(rows("SELECT * FROM t")).containsExactly("7");
  }

  @Test
  void aKilledWriterLeavesNoTableAndItsFilesGoWithTheNextOne() throws Exception {
    assumeTrue(hasFileSystem());
    Process writer = StatementProcess.start(url(), "CREATE TABLE t AS " + ENDLESS);
    try {
      awaitStaging(writer::isAlive);
    } finally {
      writer.destroyForcibly().waitFor();
    }
    assertThat(tables()).isEmpty();
    run("CREATE TABLE t AS SELECT 7 AS i");
    assertThat(rows("SELECT * FROM t")).containsExactly("7");
    assertThat(staged()).isEmpty();
  }

  @Test
  void oneOfSeveralWritersGetsTheName() throws Exception {
    String[] creates =
        IntStream.range(0, 4)
            .mapToObj(i -> "CREATE TABLE t AS SELECT " + i + " AS i")
            .toArray(String[]::new);
    List<String> states = race(creates);
    assertThat(states).containsExactlyInAnyOrder("ok", "42P07", "42P07", "42P07");
    assertThat(rows("SELECT * FROM t")).containsExactly(String.valueOf(states.indexOf("ok")));
    String ifAbsent = "CREATE TABLE IF NOT EXISTS u (i INT)";
    String replace = "CREATE OR REPLACE TABLE v AS SELECT 1 AS i";
    assertThat(race(ifAbsent, ifAbsent, replace, replace)).containsOnly("ok");
    assertThat(rows("SELECT * FROM v")).containsExactly("1");
  }

  @Test
  void replacingIsOneVersionOrNone() throws SQLException {
    run("CREATE OR REPLACE TABLE t (a INT, b VARCHAR) COMMENT 'old' AS VALUES (1, 'x')");
    fails("22012", "CREATE OR REPLACE TABLE t AS " + LATE_FAILURE);
    assertThat(rows("SELECT * FROM t")).containsExactly("1 x");
    run(
        "CREATE OR REPLACE TABLE t AS SELECT b AS a, a + 1 AS b FROM t",
        "INSERT INTO t VALUES ('y', 3)");
    assertThat(rows("SELECT * FROM t")).containsExactly("x 2", "y 3");
    assertThat(definition("t")).isEqualTo("CREATE TABLE main.t (a VARCHAR,b INTEGER)");
    assertThat(version("t.lance")).isEqualTo(3);
  }

  @Test
  void droppingRemovesTheDataAndFreesTheName() throws SQLException {
    String name = hasFileSystem() ? "a b" : "a-b";
    run("CREATE TABLE t AS SELECT 1 AS a", "CREATE TABLE \"" + name + "\" AS SELECT 2 AS a");
    assertThat(tables()).containsExactly("main " + name, "main t");
    run(
        "DROP TABLE T",
        "DROP TABLE " + SqlText.quotedName(name),
        "DROP TABLE IF EXISTS t",
        "DROP TABLE IF EXISTS no.t");
    assertThat(folders()).isEmpty();
    fails("42P01", "DROP TABLE t");
    fails("3F000", "DROP TABLE no.t");
    run("CREATE TABLE t AS SELECT 'new' AS b");
    fails("42809", "DROP VIEW t");
    assertThat(rows("SELECT * FROM t")).containsExactly("new");
  }

  @Test
  void anotherProgramsFolderIsChangedAndDropped() throws Exception {
    assumeTrue(rewritesColumns());
    SdkCatalog.writeLabel(root.resolve("x.lance"), "12");
    run(
        "ALTER TABLE x ALTER label TYPE INT",
        "ALTER TABLE x ADD COLUMN n INT DEFAULT 5",
        "COMMENT ON TABLE x IS 'mine'");
    assertThat(rows("SELECT label + n FROM x")).containsExactly("17");
    run("TRUNCATE TABLE x");
    assertThat(rows("SELECT * FROM x")).isEmpty();
    run("CREATE OR REPLACE TABLE x AS SELECT 1 AS a", "DROP TABLE x");
    assertThat(folders()).isEmpty();
  }

  @Test
  void aDamagedTableCanBeDropped() throws Exception {
    run("CREATE TABLE t (a INT)");
    FolderContents.damage(root.resolve("t.lance"));
    run("DROP TABLE t");
    assertThat(folders()).isEmpty();
  }

  @Test
  void namesThatLanceMishandlesAreRefusedAndTouchNothing() throws Exception {
    run("CREATE TABLE x AS SELECT 1 AS a");
    Map<Path, String> before = FolderContents.of(root);
    for (String name :
        List.of(
            "x' OR '1'='1",
            "../x",
            "a/b",
            "..",
            ".",
            "a$b",
            "a\"b",
            "é",
            "😀",
            "a\nb",
            "50%",
            "a\\b",
            " a",
            "n".repeat(260))) {
      String quoted = SqlText.quotedName(name);
      fails("42602", "CREATE TABLE " + quoted + " (a INT)");
      fails("42602", "CREATE OR REPLACE TABLE " + quoted + " AS SELECT 1 AS a");
      fails("42602", "CREATE SCHEMA " + quoted);
      fails("42602", "ALTER TABLE x RENAME TO " + quoted);
      assertThat(
              catchThrowableOfType(SQLException.class, () -> run("DROP TABLE " + quoted))
                  .getSQLState())
          .isIn("42602", "42P01");
    }
    assertThat(FolderContents.of(root)).isEqualTo(before);
  }

  @Test
  void theRootCannotBeCreatedOrDropped() throws SQLException {
    fails("42P06", "CREATE SCHEMA main");
    run("CREATE SCHEMA IF NOT EXISTS MAIN");
    fails("0A000", "DROP SCHEMA IF EXISTS main CASCADE");
    fails("0A000", "CREATE OR REPLACE SCHEMA s");
    fails("3F000", "CREATE TABLE s.t AS SELECT 1 AS a");
    assertThat(folders()).isEmpty();
  }

  /** Renames a table of the root, which only a directory can do. */
  void checkRootRename() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS a", "CREATE TABLE taken (a INT)");
    SdkCatalog.writeLabel(root.resolve("x.lance"), "x");
    fails("42P07", "ALTER TABLE t RENAME TO taken");
    run(
        "ALTER TABLE t RENAME TO u",
        "ALTER TABLE x RENAME TO t",
        "ALTER TABLE IF EXISTS x RENAME TO y");
    assertThat(rows("SELECT * FROM u, t")).containsExactly("1 x");
    assertThat(folders()).containsExactly("t.lance", "taken.lance", "u.lance");
  }

  private void awaitStaging(BooleanSupplier writerLives) throws Exception {
    while (staged().stream().noneMatch(folder -> folder.resolve("lock").toFile().length() > 0)) {
      assertThat(writerLives.getAsBoolean()).isTrue();
      Thread.sleep(10);
    }
  }

  private List<Path> staged() {
    return Stream.of(root, root.resolve("t.lance"))
        .flatMap(folder -> Stream.ofNullable(folder.toFile().listFiles()).flatMap(Stream::of))
        .filter(file -> file.getName().startsWith(".staging"))
        .map(File::toPath)
        .toList();
  }

  @Test
  void severalActionsOfOneAlterAreAllOrNothing() throws SQLException {
    run("CREATE TABLE t AS SELECT i FROM range(2) r(i)");
    if (!rewritesColumns()) {
      fails("0A000", "ALTER TABLE t ADD a INT, ADD b INT");
      return;
    }
    fails("23514", "ALTER TABLE t ADD a INT DEFAULT 1, ADD CHECK (a > i)");
    run(
        "ALTER TABLE t ADD a INT DEFAULT 2, ADD CHECK (a >= i), ALTER i TYPE VARCHAR USING i + 1,"
            + " ALTER i TYPE INT");
    assertThat(rows("SELECT * FROM t")).containsExactly("1 2", "2 2");
  }
}

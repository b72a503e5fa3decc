package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.S3Server;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.DeclareTableRequest;
import org.lance.namespace.model.DescribeTableRequest;

/** What every catalog of several formats does. Each test has a schema of its own. */
abstract class LakehouseSuite {
  private static final AtomicInteger SCHEMAS = new AtomicInteger();
  static final String LATE_FAILURE = "SELECT 1 / (20000 - i) AS q FROM range(30000) r(i)";

  @TempDir Path root;
  final String schema = "s" + SCHEMAS.incrementAndGet();
  Connection connection;

  /** Returns the URL, up to where a property may follow. */
  abstract String url();

  /** Has the catalog hold a table of another format in the schema. */
  abstract void addForeignTable(String name) throws Exception;

  boolean nests() {
    return true;
  }

  boolean renames() {
    return true;
  }

  boolean namesLocations() {
    return true;
  }

  @BeforeEach
  void open() throws SQLException {
    connection = connect("");
    run("CREATE SCHEMA " + schema, "USE " + schema);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void rowsAreChangedSearchedAndReadAsTheyWere() throws SQLException {
    run(
        "CREATE TABLE t (id INT, body VARCHAR, v VECTOR(2))",
        "INSERT INTO t VALUES (1, 'red fox', [0, 1]), (2, 'blue whale', [1, 0])",
        "UPDATE t SET body = 'grey whale' WHERE id = 2",
        "DELETE FROM t WHERE id = 1",
        "ALTER TABLE t ADD n INT DEFAULT 7");
    try (Connection other = connect("parent=" + schema)) {
      assertThat(Sql.column(other, "SELECT body || n FROM main.t")).containsExactly("grey whale7");
    }
    assertThat(column("SELECT body FROM t VERSION AS OF 2 ORDER BY id"))
        .containsExactly("red fox", "blue whale");
    run("INSERT INTO t VALUES (3, 'green frog', [5, 5], 0)");
    assertThat(column("SELECT id FROM t ORDER BY l2_distance(v, [4, 4]) LIMIT 1"))
        .containsExactly("3");
    run("CREATE OR REPLACE TABLE t AS SELECT count(*) AS n FROM t");
    assertThat(column("SELECT n FROM t")).containsExactly("2");
  }

  @Test
  void listingsAreWholeAndNamesIgnoreCase() throws SQLException {
    for (String name : List.of("a", "b", "c", "d", "e")) {
      run("CREATE TABLE " + name + " AS SELECT '" + name + "' AS s");
    }
    assertThat(tables()).containsExactly("a", "b", "c", "d", "e");
    assertThat(column("SELECT s FROM " + schema.toUpperCase(Locale.ROOT) + ".E"))
        .containsExactly("e");
    for (String name : List.of("f", "\"a/../b\"", "\"a?x\"", "\"a.b\"", "\"*\"", "\"a \"")) {
      fails("42P01", "SELECT * FROM " + name);
    }
    fails("3F000", "CREATE TABLE missing.t (i INT)");
    fails("42P07", "CREATE TABLE a (i INT)");
    fails("42P06", "CREATE SCHEMA main." + schema);
  }

  @Test
  void viewsAndCountersLieInAHiddenTable() throws SQLException {
    run("CREATE TABLE t (id SERIAL)", "CREATE VIEW v AS SELECT * FROM t");
    run("INSERT INTO t VALUES (DEFAULT), (DEFAULT)");
    assertThat(column("SELECT sum(id) FROM v")).containsExactly("3");
    assertThat(tables()).containsExactly("t", "v");
    run("DROP TABLE t CASCADE", "USE main", "DROP SCHEMA " + schema);
  }

  @Test
  void theRootHoldsNoTables() throws SQLException {
    assertThat(column("SHOW TABLES FROM main")).isEmpty();
    fails("0A000", "CREATE TABLE main.t (i INT)").hasMessageContaining("USE");
  }

  @Test
  void aFailedQueryLeavesNeitherNameNorFiles() throws Exception {
    fails("22012", "CREATE TABLE t AS " + LATE_FAILURE);
    assertThat(tables()).isEmpty();
    assertThat(folders()).isEmpty();
  }

  @Test
  void droppingRemovesTheFilesAndANewTableHasNoOldRows() throws Exception {
    run("CREATE TABLE t AS SELECT 1 AS i", "DROP TABLE t");
    assertThat(folders()).isEmpty();
    run("CREATE TABLE t (i INT)");
    assertThat(column("SELECT * FROM t")).isEmpty();
  }

  @Test
  void aTableThatAnotherClientDeclaredIsUsedAndKeepsItsFiles() throws Exception {
    Path dataset = root.resolve("their data/t.lance");
    connection
        .unwrap(LanceNamespace.class)
        .declareTable(
            new DeclareTableRequest().id(List.of(schema, "t")).location(dataset.toString()));
    SdkCatalog.writeLabel(dataset, "theirs");
    run("INSERT INTO t VALUES ('ours')", "DROP TABLE t", "CREATE TABLE t (label VARCHAR)");
    assertThat(column("SELECT * FROM t")).isEmpty();
    run("CREATE EXTERNAL TABLE e STORED AS LANCE LOCATION '" + dataset + "'");
    try (Connection other = connect("schema=" + schema)) {
      assertThat(Sql.column(other, "SELECT * FROM e")).containsExactly("theirs", "ours");
    }
    run("DROP SCHEMA " + schema + " CASCADE");
    assertThat(column("SELECT count(*) FROM '" + dataset + "'")).containsExactly("2");
  }

  @Test
  void otherFormatsAreUnseenAndUntouched() throws Exception {
    addForeignTable("other");
    assertForeign("other");
  }

  @Test
  void aTableIsRenamedWhereTheCatalogCan() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS i", "CREATE SCHEMA main." + schema + "b");
    String rename = "ALTER TABLE t RENAME TO " + schema + "b.u";
    if (renames()) {
      run(rename, "CREATE TABLE t (i INT)", "DROP TABLE t");
      assertThat(column("SELECT i FROM " + schema + "b.u")).containsExactly("1");
    } else {
      fails("0A000", rename);
      assertThat(tables()).containsExactly("t");
    }
  }

  @Test
  void schemasNestWhereTheCatalogCanAndOnlyCascadeDropsContents() throws Exception {
    String inner = schema + ".a";
    if (nests()) {
      run(
          "CREATE SCHEMA " + inner,
          "CREATE SCHEMA " + inner + ".b",
          "CREATE TABLE " + inner + ".b.t AS SELECT 1 AS i");
      assertThat(Listings.tables(connection)).contains(inner + ".b t");
    } else {
      fails("0A000", "CREATE SCHEMA " + inner);
    }
    run("CREATE TABLE t (i INT)");
    fails("2BP01", "DROP SCHEMA " + schema);
    run("DROP SCHEMA " + schema + " CASCADE");
    assertThat(Listings.schemas(connection)).doesNotContain(schema, inner);
    assertThat(folders()).isEmpty();
  }

  @Test
  void withoutARootTheCatalogPlacesNewTables() throws SQLException {
    try (Connection rootless = DriverManager.getConnection(url() + "schema=" + schema)) {
      String create = "CREATE TABLE t AS SELECT 1 AS i";
      if (namesLocations()) {
        Sql.execute(rootless, create);
        assertThat(column("SELECT i FROM t")).containsExactly("1");
      } else {
        Sql.assertFails("22023", () -> Sql.execute(rootless, create)).hasMessageContaining("root");
      }
    }
  }

  @Test
  void oneOfSeveralWritersGetsTheName() throws Exception {
    CyclicBarrier start = new CyclicBarrier(3);
    List<Callable<String>> writers = new ArrayList<>();
    for (String value : List.of("a", "b", "c")) {
      writers.add(
          () -> {
            try (Connection own = connect("schema=" + schema)) {
              start.await();
              Sql.execute(own, "CREATE TABLE t AS SELECT '" + value + "' AS s");
              return value;
            } catch (SQLException e) {
              return e.getSQLState().equals("42P07") ? "lost" : e.toString();
            }
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    List<String> outcomes = new ArrayList<>();
    for (Future<String> writer : threads.invokeAll(writers)) {
      outcomes.add(writer.get());
    }
    threads.shutdown();
    assertThat(outcomes)
        .containsExactlyInAnyOrder(Sql.value(connection, "SELECT s FROM t"), "lost", "lost");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b+é表", "100%"})
  void aRootMayHaveAnUnusualName(String folder) throws Exception {
    Properties properties = new Properties();
    properties.put("root", LocalPaths.resolve(root, folder).toUri().toString());
    try (Connection odd = DriverManager.getConnection(url() + "schema=" + schema, properties)) {
      Sql.execute(odd, "CREATE TABLE t AS SELECT 1 AS i");
      run("INSERT INTO t VALUES (2)");
      assertThat(column("SELECT sum(i) FROM t")).containsExactly("3");
      run("DROP TABLE t");
      assertThat(folders()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a#b", "a?b", "a%20b"})
  void aRootThatReadsAsAnotherUrlIsRefused(String folder) throws Exception {
    Properties properties = new Properties();
    properties.put("root", root.resolve(folder).toUri().toString());
    try (Connection odd = DriverManager.getConnection(url() + "schema=" + schema, properties)) {
      Sql.assertFails("22023", () -> Sql.execute(odd, "CREATE TABLE t AS SELECT 1 AS i"))
          .hasMessageContaining("another folder");
      assertThat(Sql.column(odd, "SHOW TABLES")).isEmpty();
      assertThat(folders()).isEmpty();
    }
  }

  /** Takes a URL whose catalog vends the right key for S3, to a user who has a wrong one. */
  void assertVendedKeyIsUsed(String catalog) throws Exception {
    Properties properties = S3Server.shared().properties();
    properties.put("storage.aws_secret_access_key", "wrong");
    try (Connection remote =
        DriverManager.getConnection(catalog + "root=" + S3Server.newFolder(), properties)) {
      Sql.execute(remote, "CREATE SCHEMA vended");
      Sql.execute(remote, "USE vended");
      Sql.assertFails("22012", () -> Sql.execute(remote, "CREATE TABLE t AS " + LATE_FAILURE));
      assertThat(Sql.column(remote, "SHOW TABLES")).isEmpty();
      Sql.execute(remote, "CREATE TABLE t AS SELECT 1 AS i");
      Sql.execute(remote, "INSERT INTO t VALUES (2)");
      assertThat(Sql.value(remote, "SELECT sum(i) FROM t")).isEqualTo("3");
      String location =
          remote
              .unwrap(LanceNamespace.class)
              .describeTable(new DescribeTableRequest().id(List.of("vended", "t")))
              .getLocation();
      Sql.execute(remote, "DROP SCHEMA vended CASCADE");
      assertThat(S3Server.shared().list(location)).isEmpty();
    }
  }

  /** Checks that no statement shows, drops or replaces what has a name in the schema. */
  void assertForeign(String name) throws Exception {
    run("CREATE TABLE t (i INT)", "DROP TABLE IF EXISTS " + name);
    for (String sql :
        List.of(
            "SELECT * FROM %s",
            "INSERT INTO %s VALUES (1)",
            "TRUNCATE TABLE %s",
            "VACUUM %s",
            "DROP TABLE %s",
            "ALTER TABLE %s RENAME TO u")) {
      fails("42P01", sql.formatted(name));
    }
    for (String sql :
        List.of(
            "CREATE TABLE %s (i INT)",
            "CREATE TABLE IF NOT EXISTS %s (i INT)",
            "CREATE OR REPLACE TABLE %s AS SELECT 1 AS i",
            "CREATE EXTERNAL TABLE %s STORED AS LANCE LOCATION '" + folders().get(0) + "'")) {
      fails("42809", sql.formatted(name)).hasMessageContaining("not a Lance table");
    }
    if (renames()) {
      fails("42809", "ALTER TABLE t RENAME TO " + name);
    }
    fails("2BP01", "DROP SCHEMA " + schema + " CASCADE").hasMessageContaining("holds " + name);
    assertThat(tables()).containsExactly("t");
    assertThat(folders()).hasSize(1);
  }

  Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(url() + "root=" + root + "&" + properties);
  }

  void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  List<String> column(String sql) throws SQLException {
    return Sql.column(connection, sql);
  }

  List<String> tables() throws SQLException {
    return column("SHOW TABLES");
  }

  AbstractThrowableAssert<?, ? extends Throwable> fails(String state, String sql) {
    return Sql.assertFails(state, () -> run(sql));
  }

  List<Path> folders() throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths
          .filter(path -> path.toString().endsWith(".lance") && Files.isDirectory(path))
          .toList();
    }
  }
}

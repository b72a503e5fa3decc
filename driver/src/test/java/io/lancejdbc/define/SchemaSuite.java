package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.junit.jupiter.api.Test;
import org.lance.namespace.DirectoryNamespace;
import org.lance.namespace.model.DescribeNamespaceRequest;

/** What every catalog with child namespaces does. */
abstract class SchemaSuite extends TableSuite {
  /**
   * Tells whether the catalog removes exactly the object that it is asked to, whatever its name.
   */
  boolean removesAnyName() {
    return false;
  }

  /** Tells whether a registered table is read from a folder that is not right below the root. */
  boolean opensNestedFolders() {
    return true;
  }

  @Test
  void viewsAndCountersLieInAHiddenTable() throws SQLException {
    run(
        "CREATE SCHEMA a",
        "CREATE SEQUENCE a.s START WITH 5",
        "CREATE TABLE a.t (id SERIAL, n INT)");
    run("CREATE VIEW v AS SELECT id, n FROM a.t", "INSERT INTO a.t (n) VALUES (nextval('a.s'))");
    try (Connection other = connect("")) {
      Sql.execute(other, "INSERT INTO a.t (n) VALUES (nextval('a.s'))");
      assertThat(Sql.column(other, "SELECT id + n FROM v ORDER BY id")).containsExactly("6", "8");
      assertThat(Listings.tables(other)).containsExactlyInAnyOrder("a t", "main v");
    }
    fails("2BP01", "DROP TABLE a.t");
    run("DROP TABLE a.t CASCADE", "DROP SEQUENCE a.s", "DROP SCHEMA a");
    assertThat(tables()).isEmpty();
  }

  @Test
  void schemasAndTheirTablesAreStoredAtAnyDepth() throws SQLException {
    run("CREATE SCHEMA a WITH (owner = 'ann')", "CREATE SCHEMA a.b", "CREATE SCHEMA main.A.b.c");
    run("CREATE TABLE a.b.c.t AS SELECT 1 AS i", "USE a", "CREATE TABLE u AS SELECT 2 AS i");
    try (Connection other = connect("")) {
      assertThat(Listings.schemas(other)).containsExactly("a", "a.b", "a.b.c", "main");
      assertThat(Listings.tables(other)).containsExactly("a u", "a.b.c t");
      assertThat(Sql.value(other, "SELECT t.i + u.i FROM a.b.c.t, a.u")).isEqualTo("3");
    }
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        DirectoryNamespace sdk = new DirectoryNamespace()) {
      sdk.initialize(Map.of("root", root.toString()), allocator);
      assertThat(
              sdk.describeNamespace(new DescribeNamespaceRequest().id(List.of("a")))
                  .getProperties())
          .containsEntry("owner", "ann");
    }
  }

  @Test
  void theSdkDropsWhatTheDriverCreated() throws SQLException {
    run("CREATE SCHEMA s", "CREATE TABLE s.t (i INT)", "CREATE TABLE t (i INT)");
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      sdk.dropTable("s", "t");
      sdk.dropTable("t");
    }
    assertThat(folders()).isEmpty();
  }

  @Test
  void duplicatesAndMissingParentsAreRefused() throws Exception {
    fails("3F000", "CREATE SCHEMA IF NOT EXISTS a.b");
    assertThat(race("CREATE SCHEMA a", "CREATE SCHEMA a")).containsExactlyInAnyOrder("ok", "42P06");
    run("CREATE SCHEMA IF NOT EXISTS a", "CREATE TABLE t (i INT)", "DROP SCHEMA IF EXISTS b");
    fails("42P06", "CREATE TABLE a (i INT)");
    fails("42P07", "CREATE SCHEMA t");
    fails("3F000", "DROP SCHEMA b");
    String create = "CREATE TABLE a.t AS SELECT 1 AS i";
    assertThat(race(create, create, create)).containsExactlyInAnyOrder("ok", "42P07", "42P07");
    assertThat(folders())
        .filteredOn(folder -> Files.exists(root.resolve(folder + "/_versions")))
        .hasSize(2);
  }

  @Test
  void onlyCascadeDropsContents() throws SQLException {
    run("CREATE SCHEMA a", "CREATE SCHEMA a.b", "CREATE SCHEMA ab", "CREATE TABLE ab.t (i INT)");
    fails("2BP01", "DROP SCHEMA a");
    run("CREATE TABLE a.b.t (i INT)", "USE a.b");
    fails("2BP01", "DROP SCHEMA a.b RESTRICT");
    run("DROP SCHEMA a CASCADE");
    fails("3F000", "CREATE TABLE t (i INT)");
    assertThat(Listings.schemas(connection)).containsExactly("ab", "main");
    assertThat(tables()).containsExactly("ab t");
    assertThat(folders()).hasSize(1);
  }

  @Test
  void aNameThatWasOnlyDeclaredBlocksNothing() throws SQLException {
    run("CREATE SCHEMA s", "CREATE SCHEMA empty");
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      Path declared = sdk.declareTable("s", "t");
      sdk.declareTable("t");
      sdk.declareTable("empty", "t");
      fails("22012", "CREATE TABLE s.t AS " + LATE_FAILURE);
      assertThat(declared).exists();
    }
    run(
        "CREATE TABLE s.t AS SELECT 1 AS i",
        "CREATE TABLE t AS SELECT 2 AS i",
        "DROP SCHEMA empty");
    assertThat(rows("SELECT * FROM s.t a, main.t b")).containsExactly("1 2");
    assertThat(folders()).hasSize(2);
  }

  @Test
  void aQualifierWithTwoReadingsChangesNothing() throws SQLException {
    run("CREATE SCHEMA \"a.b\"", "CREATE TABLE \"a.b\".t AS SELECT 'level' AS s");
    run("CREATE SCHEMA a", "CREATE SCHEMA a.b", "CREATE TABLE a.b.t AS SELECT 'nested' AS s");
    for (String sql :
        List.of(
            "DROP SCHEMA \"a.b\" CASCADE",
            "DROP TABLE IF EXISTS \"a.b\".t",
            "CREATE TABLE \"a.b\".u (i INT)",
            "TRUNCATE \"a.b\".t",
            "ALTER TABLE \"a.b\".t ADD i INT",
            "DELETE FROM \"a.b\".t")) {
      fails("42P09", sql).hasMessageContaining("write a.b or main.\"a.b\"");
    }
    assertThat(rows("SELECT * FROM \"a.b\".t")).containsExactly("nested");
    assertThat(definition("main.\"a.b\".t")).startsWith("CREATE TABLE main.\"a.b\".t ");
    run("DROP SCHEMA main.\"a.b\" CASCADE");
    assertThat(tables()).containsExactly("a.b t");
  }

  @Test
  void anExistingNameRemovesNoOtherObject() throws SQLException {
    run("CREATE SCHEMA s", "CREATE TABLE s.a (i INT)");
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      sdk.createTable("s", "x' OR '1'='1");
      sdk.createSchema("y' OR '1'='1");
    }
    if (removesAnyName()) {
      run("DROP TABLE s.\"x' OR '1'='1\"", "DROP SCHEMA \"y' OR '1'='1\"");
      assertThat(tables()).containsExactly("s a");
      assertThat(Listings.schemas(connection)).containsExactly("main", "s");
      return;
    }
    fails("42602", "DROP TABLE s.\"x' OR '1'='1\"");
    fails("42602", "ALTER TABLE s.\"x' OR '1'='1\" RENAME TO b");
    fails("42602", "DROP SCHEMA s CASCADE");
    fails("42602", "DROP SCHEMA \"y' OR '1'='1\"");
    assertThat(rows("SHOW TABLES FROM s")).containsExactly("a", "x' OR '1'='1");
  }

  @Test
  void aTableIsRenamedWithinAndBetweenSchemas() throws SQLException {
    run("CREATE SCHEMA a", "CREATE SCHEMA b", "CREATE TABLE a.t AS SELECT 1 AS i");
    run("ALTER TABLE a.t RENAME TO u", "CREATE TABLE a.t (j INT)", "ALTER TABLE a.u RENAME TO b.v");
    assertThat(tables()).containsExactly("a t", "b v");
    assertThat(rows("SELECT * FROM b.v")).containsExactly("1");
    run("DROP TABLE b.v");
    assertThat(folders()).hasSize(1);
  }

  @Test
  void aParentIsTheRootOfEveryChange() throws SQLException {
    run("CREATE SCHEMA p");
    try (Connection below = connect("parent=p")) {
      Sql.execute(below, "CREATE SCHEMA s");
      Sql.execute(below, "CREATE TABLE s.t (i INT)");
      Sql.execute(below, "CREATE TABLE t (i INT)");
    }
    assertThat(tables()).containsExactly("p t", "p.s t");
  }

  @Test
  void droppingARegisteredExternalTableLeavesItsData() throws SQLException {
    assumeTrue(opensNestedFolders());
    run("CREATE SCHEMA s", "USE s");
    Path dataset = root.resolve("imports/e.lance");
    SdkCatalog.writeLabel(dataset, "outside");
    try (Connection directory = Sql.connect(root)) {
      Sql.execute(
          directory, "CREATE EXTERNAL TABLE s.e STORED AS LANCE LOCATION '" + dataset + "'");
    }
    assertThat(rows("SELECT * FROM e")).containsExactly("outside");
    run("DROP TABLE e");
    assertThat(tables()).isEmpty();
    assertThat(rows("SELECT * FROM '" + dataset + "'")).containsExactly("outside");
  }
}

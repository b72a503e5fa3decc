package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

final class DirectoryDefinitionTest extends SchemaSuite {
  @Override
  boolean removesAnyName() {
    return true;
  }

  @Test
  void aTableOfTheRootNeedsNoManifest() throws SQLException {
    checkRootRename();
    assertThat(root.resolve("__manifest")).doesNotExist();
  }

  @Test
  void aRenamedTableOfTheRootIsKnownByItsFolder() throws SQLException {
    run("CREATE SCHEMA s");
    checkRootRename();
    run("ALTER TABLE u RENAME TO s.u", "ALTER TABLE s.u RENAME TO main.v");
    assertThat(tables()).containsExactly("main t", "main taken", "main v");
    assertThat(folders()).containsExactly("t.lance", "taken.lance", "v.lance");
  }

  @Test
  void aFolderOfAnyNameIsRenamedAndDropped() throws Exception {
    run("CREATE SCHEMA s", "CREATE TABLE s.t (i INT)");
    for (String name : List.of("x' OR '1'='1", "café", "a$b")) {
      SdkCatalog.writeLabel(root.resolve("new.lance"), name);
      Files.move(root.resolve("new.lance"), LocalPaths.resolve(root, name + ".lance"));
    }
    run("DROP TABLE \"x' OR '1'='1\"", "DROP TABLE \"a$b\"", "ALTER TABLE \"café\" RENAME TO cafe");
    assertThat(tables()).containsExactly("main cafe", "s t");
    assertThat(folders()).hasSize(2);
  }

  @Test
  void namesThatDifferInCaseCoexistWithAWarning() throws SQLException {
    run("CREATE TABLE ab (i INT)");
    assertThat(warnings("CREATE TABLE \"AB\" (i INT)")).singleElement().asString().contains("case");
    fails("42P09", "DROP TABLE Ab");
    run("DROP TABLE AB");
    assertThat(tables()).containsExactly("main ab");
  }

  @Test
  void aTemporaryCatalogHoldsSchemasAndTables() throws SQLException {
    try (Connection temporary = DriverManager.getConnection("jdbc:lance:?temp_directory=" + root)) {
      Sql.execute(temporary, "CREATE SCHEMA s");
      Sql.execute(temporary, "CREATE TABLE s.t AS SELECT 1 AS i");
      assertThat(Listings.tables(temporary)).containsExactly("s t");
    }
    assertThat(folders()).isEmpty();
  }

  @Test
  void aSingleDatasetIsAlteredButNotDropped() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS i");
    try (Connection single = Sql.connect(root.resolve("t.lance"))) {
      Sql.execute(single, "ALTER TABLE t ADD j INT DEFAULT 2");
      Sql.assertFails("0A000", () -> Sql.execute(single, "DROP TABLE t"));
      Sql.assertFails("0A000", () -> Sql.execute(single, "CREATE TABLE u (i INT)"));
    }
    assertThat(rows("SELECT * FROM t")).containsExactly("1 2");
  }
}

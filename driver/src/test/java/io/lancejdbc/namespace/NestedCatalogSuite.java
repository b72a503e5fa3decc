package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every catalog with child schemas does. */
abstract class NestedCatalogSuite extends CatalogSuite {
  /** Creates each level that leads to a table, and the table. */
  private void createPath(String... id) {
    for (int depth = 1; depth < id.length; depth++) {
      sdk.createSchema(Arrays.copyOf(id, depth));
    }
    sdk.createTable(id);
  }

  @Test
  void aTableIsListedAndFoundAtAnyDepth() throws SQLException {
    createPath("p", "q", "r", "t");
    assertThat(Listings.schemas(connection)).containsExactly("main", "p", "p.q", "p.q.r");
    assertThat(Listings.tables(connection)).containsExactly("p.q.r t");
    assertThat(Sql.column(connection, "SHOW SCHEMAS FROM p")).containsExactly("p.q");
    assertThat(Sql.column(connection, "SHOW TABLES FROM p.q.r")).containsExactly("t");
    for (String name :
        List.of("p.q.r.t", "\"p.q.r\".t", "main.p.q.r.t", "P.Q.R.T", "MAIN.p.Q.r.t")) {
      assertThat(label(name)).as(name).isEqualTo("p/q/r/t");
    }
    assertFails("42P01", () -> label("p.q.t"));
    assertFails("42P01", () -> label("t"));
    assertFails("3F000", () -> label("p.r.t"));
  }

  @Test
  void theNameBuiltFromEveryListedRowSelectsThatTable() throws SQLException {
    assumeTrue(opensAnyFolder() && keepsDots());
    sdk.createTable("t");
    createPath("a", "b", "t");
    createPath("a.b", "t");
    createPath("main", "t");
    createPath("x y", "main", "t");
    List<String> found = new ArrayList<>();
    try (ResultSet tables = connection.getMetaData().getTables(null, null, null, null)) {
      while (tables.next()) {
        String schema = tables.getString("TABLE_SCHEM");
        found.add(schema + " -> " + label(SqlText.quotedName(schema) + ".t"));
        connection.setSchema(schema);
        assertThat(connection.getSchema()).isEqualTo(schema);
        assertThat(label("t")).isEqualTo(label(SqlText.quotedName(schema) + ".t"));
      }
    }
    assertThat(found)
        .containsExactly(
            "\"a.b\" -> a.b/t",
            "\"main\" -> main/t",
            "a.b -> a/b/t",
            "main -> t",
            "x y.main -> x y/main/t");
    assertThat(label("main.\"a.b\".t")).isEqualTo("a.b/t");
    assertThat(label("main.main.t")).isEqualTo("main/t");
  }

  @Test
  void aDottedQualifierIsOneLevelWhereNoPathMatches() throws SQLException {
    assumeTrue(keepsDots());
    createPath("v1.2", "t");
    assertThat(label("\"v1.2\".t")).isEqualTo("v1.2/t");
    assertThat(label("\"V1.2\".T")).isEqualTo("v1.2/t");
    assertFails("3F000", () -> label("v1.\"2\".t"));
  }

  @Test
  void aTableWithAnUnusualNameIsListedAndRead() throws SQLException {
    assumeTrue(opensAnyFolder());
    sdk.createSchema("s");
    List<String> names = List.of("é表", "a b", "d'Arc");
    for (String name : names) {
      sdk.createTable(name);
      sdk.createTable("s", name);
      assertThat(label(SqlText.quotedName(name))).isEqualTo(name);
      assertThat(label("s." + SqlText.quotedName(name))).isEqualTo("s/" + name);
    }
    assertThat(Sql.column(connection, "SHOW TABLES")).containsExactlyInAnyOrderElementsOf(names);
    assertThat(Sql.column(connection, "SHOW TABLES FROM s"))
        .containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void schemasThatDifferInCaseNeedTheirExactNames() throws SQLException {
    createPath("Sales", "t");
    createPath("SALES", "t");
    assertThat(label("Sales.T")).isEqualTo("Sales/t");
    assertFails("42P09", () -> label("sales.t"));
    assertFails("3F000", () -> label("Salse.t")).hasMessageContaining("did you mean");
  }

  @Test
  void theCurrentSchemaServesOnlyUnqualifiedNames() throws SQLException {
    sdk.createTable("t");
    sdk.createTable("top");
    createPath("a", "b", "t");
    Sql.execute(connection, "USE A.B");
    assertThat(connection.getSchema()).isEqualTo("a.b");
    assertThat(label("t")).isEqualTo("a/b/t");
    assertThat(label("main.t")).isEqualTo("t");
    assertFails("42P01", () -> label("top"));
    try (Connection other = connect("schema=a.b")) {
      assertThat(Sql.value(other, "SELECT label FROM t")).isEqualTo("a/b/t");
    }
  }

  @Test
  void parentBecomesTheRootAndHidesTheRest() throws SQLException {
    sdk.createTable("outside");
    createPath("a", "b", "c", "t");
    sdk.createTable("a", "b", "u");
    for (String parent : List.of("a.b", "a$b")) {
      try (Connection below = connect("parent=" + parent)) {
        assertThat(Listings.tables(below)).containsExactly("c t", "main u");
        assertThat(Sql.rows(below, "SELECT * FROM u, c.t"))
            .containsExactly(List.of("a/b/u", "a/b/c/t"));
        assertFails("42P01", () -> Sql.rows(below, "SELECT * FROM outside"));
      }
    }
  }

  @Test
  void anEmptyParentIsAnEmptyCatalog() throws SQLException {
    sdk.createSchema("empty");
    try (Connection below = connect("parent=empty")) {
      assertThat(Listings.schemas(below)).containsExactly("main");
    }
  }

  @Test
  void everyChangeOfAnotherProgramIsSeenAtOnce() throws SQLException {
    for (int round = 0; round < 3; round++) {
      assertThat(Listings.schemas(connection)).containsExactly("main");
      sdk.createSchema("s");
      assertThat(Listings.schemas(connection)).containsExactly("main", "s");
      SdkCatalog.writeLabel(sdk.declareTable("s", "t"), "round " + round);
      assertThat(label("s.t")).isEqualTo("round " + round);
      sdk.dropTable("s", "t");
      assertFails("42P01", () -> label("s.t"));
      sdk.dropSchema("s");
      assertFails("3F000", () -> label("s.t"));
    }
  }

  @Test
  void tablesOfTwoSchemasJoinAndTellTheirOrigin() throws SQLException {
    createPath("a", "b", "t");
    sdk.createTable("t");
    try (var statement = connection.prepareStatement("SELECT x.label, y.label FROM a.b.t x, t y")) {
      assertThat(statement.getMetaData().getSchemaName(1)).isEqualTo("a.b");
      assertThat(statement.getMetaData().getSchemaName(2)).isEqualTo("main");
      assertThat(Sql.rows(statement.executeQuery())).containsExactly(List.of("a/b/t", "t"));
    }
  }
}

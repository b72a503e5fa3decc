package io.lancejdbc.namespace;

import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every kind of catalog does. The SDK changes the catalog while the connection is open. */
abstract class CatalogSuite {
  @TempDir Path root;
  SdkCatalog sdk;
  Connection connection;

  /** Returns the URL, without properties, under which the root is served. */
  abstract String url();

  boolean hasManifest() {
    return true;
  }

  /** Tells whether Lance opens a folder whose name has a character that URLs escape. */
  boolean opensAnyFolder() {
    return true;
  }

  boolean keepsCase() {
    return true;
  }

  /** Tells whether a dot in a schema's name differs from one between levels. */
  boolean keepsDots() {
    return true;
  }

  /** Tells whether a name may have any punctuation. */
  boolean takesAnyName() {
    return opensAnyFolder();
  }

  /** Tells whether the catalog knows which of its tables have no data yet. */
  boolean hidesDeclaredTables() {
    return true;
  }

  SdkCatalog otherProgram() throws SQLException {
    return new SdkCatalog(root, hasManifest());
  }

  /** Returns where a dataset must lie to be a table of the root. */
  Path placeOf(String name) {
    return root.resolve(name + ".lance");
  }

  /** Returns the state for a damaged table, which a server reports as any other failure. */
  String damageState() {
    return "XX001";
  }

  @BeforeEach
  void open() throws SQLException {
    sdk = otherProgram();
    connection = connect("");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    sdk.close();
  }

  Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(url() + "?" + properties);
  }

  String label(String table) throws SQLException {
    return Sql.value(connection, "SELECT label FROM " + table);
  }

  @Test
  void anEmptyCatalogHasOnlyMain() throws SQLException {
    assertThat(Listings.schemas(connection)).containsExactly("main");
    assertThat(Listings.tables(connection)).isEmpty();
    assertThat(connection.getSchema()).isEqualTo("main");
    assertThat(connection.getCatalog()).isNull();
  }

  @Test
  void aRootTableIsFoundWithAndWithoutMain() throws SQLException {
    sdk.createTable("t");
    for (String name : List.of("t", "main.t", "MAIN.T", "\"main\".\"t\"", "`main`.`t`")) {
      assertThat(label(name)).as(name).isEqualTo("t");
    }
  }

  @Test
  void aTableCreatedAfterAListingOrAMissIsFound() throws SQLException {
    assertThat(Listings.tables(connection)).isEmpty();
    assertFails("42P01", () -> label("n"));
    sdk.createTable("n");
    assertThat(label("n")).isEqualTo("n");
    assertThat(Listings.tables(connection)).containsExactly("main n");
    assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("n");
  }

  @Test
  void aPreparedStatementSeesOtherWriters() throws SQLException {
    Path dataset = sdk.createTable("t");
    try (PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM t")) {
      assertThat(Sql.rows(count.executeQuery())).containsExactly(List.of("1"));
      LanceTables.append(dataset, SdkCatalog.LABEL, List.of(row("more")));
      assertThat(Sql.rows(count.executeQuery())).containsExactly(List.of("2"));
      sdk.dropTable("t");
      assertFails("42P01", count::executeQuery);
      assertThat(Listings.tables(connection)).isEmpty();
      LanceTables.write(
          sdk.declareTable("t"), SdkCatalog.LABEL, List.of(row("a"), row("b"), row("c")));
      assertThat(Sql.rows(count.executeQuery())).containsExactly(List.of("3"));
    }
  }

  @Test
  void anExactNameWinsAndAnInexactOneMustBeUnique() throws SQLException {
    assumeTrue(keepsCase());
    sdk.createTable("Orders");
    assertThat(label("\"orders\"")).isEqualTo("Orders");
    sdk.createTable("ORDERS");
    assertThat(label("Orders")).isEqualTo("Orders");
    assertThat(label("ORDERS")).isEqualTo("ORDERS");
    assertFails("42P09", () -> label("orders")).hasMessageContaining("\"ORDERS\" or \"Orders\"");
  }

  @Test
  void anUnknownNameSuggestsTheNearest() {
    sdk.createTable("orders");
    assertFails("42P01", () -> label("odrers")).hasMessageContaining("did you mean orders?");
    assertFails("42P01", () -> label("zebra")).hasMessageNotContaining("did you mean");
  }

  @Test
  void aQualifiedNameNeverFallsBackToItsLeaf() {
    sdk.createTable("t");
    assertFails("3F000", () -> label("nowhere.t")).hasMessageContaining("nowhere");
    assertFails("3F000", () -> Sql.execute(connection, "USE nowhere"));
    assertFails("3F000", () -> connect("schema=nowhere"));
    assertFails("3F000", () -> connect("parent=nowhere"));
  }

  @Test
  void punctuationAndSpacesStayInNames() throws SQLException {
    assumeTrue(takesAnyName());
    for (String name : List.of("sizes 2024", "a.b", "x-y+z", "k=v&w")) {
      SdkCatalog.writeLabel(placeOf(name), name);
      assertThat(label(SqlText.quotedName(name))).isEqualTo(name);
      assertThat(Listings.tables(connection)).contains("main " + name);
    }
  }

  @Test
  void aNameNeverReachesAnotherTable() {
    sdk.createTable("t");
    String throughParent = "../" + root.getFileName() + "/t";
    for (String name :
        List.of("x' OR '1'='1", "./t", throughParent, "t\n", "%74", "t.lance?", "t.lance#")) {
      assertFails("42P01", () -> label(SqlText.quotedName(name)));
    }
    for (String name : List.of("\"a$t\"", "\"$t\"", "\"..\"", "\"..\".t", "\"a$b\".t")) {
      assertFails("42602", () -> label(name));
    }
  }

  @Test
  void aTableThatIsOnlyDeclaredIsNotThere() throws SQLException {
    sdk.declareTable("pending");
    assertThat(Listings.tables(connection)).hasSize(hidesDeclaredTables() ? 0 : 1);
    assertFails("42P01", () -> label("pending"));
  }

  @Test
  void aDamagedTableHidesNoOther() throws Exception {
    FolderContents.damage(sdk.createTable("bad"));
    sdk.createTable("good");
    assertThat(label("good")).isEqualTo("good");
    assertThat(
            Listings.of(
                connection.getMetaData().getTables(null, null, null, null),
                "TABLE_NAME",
                "REMARKS"))
        .containsExactly("bad null", "good null");
    assertThat(Listings.of(connection.getMetaData().getColumns(null, null, "%", "%"), "TABLE_NAME"))
        .containsExactly("good");
    assertFails(damageState(), () -> connection.getMetaData().getColumns(null, "main", "bad", "%"));
    assertFails(damageState(), () -> label("bad"));
  }

  @Test
  void connectingAndReadingWriteNothing() throws Exception {
    sdk.createTable("t");
    Map<Path, String> before = FolderContents.of(root);
    try (Connection other = connect("")) {
      assertThat(Listings.tables(other)).containsExactly("main t");
      assertThat(Sql.column(other, "SELECT * FROM T")).containsExactly("t");
    }
    assertThat(FolderContents.of(root)).isEqualTo(before);
  }
}

package io.lancejdbc.safety;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.session.config.ConnectionProperty;
import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SQL, URLs and properties cannot reach. {@code CopyTest} has the plain paths in SQL. */
final class ConfinementTest {
  private static final String MARKER = ConfinementTest.class.getName() + "$Marker";
  private static final String IMPL = ConfinementTest.class.getName() + "$NoNamespace";

  /** Nothing may load it. */
  public static final class Marker {}

  /** It is named by {@code impl}, which may load it but not run it. */
  public static final class NoNamespace {
    static {
      System.out.println("NoNamespace ran");
    }
  }

  @Test
  void nothingLoadsAClassOpensAModelOrResolvesAnEntity(@TempDir Path folder) throws Exception {
    String output = ChildJvm.output(ChildJvm.of(ConfinementTest.class, folder, "-verbose:class"));
    List<String> loaded = output.lines().filter(line -> line.contains("class,load")).toList();
    assertThat(loaded.stream().filter(line -> line.contains(IMPL))).hasSize(1);
    assertThat(loaded.stream().filter(line -> line.matches(".*(\\$Marker|ModelHandler|xerces).*")))
        .isEmpty();
    assertThat(output.contains("NoNamespace ran")).isFalse();
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    String model =
        "{version: '1.0', schemas: [{name: 'm', type: 'custom', factory: '" + MARKER + "'}]}";
    Path file = Files.writeString(Path.of("model.json").toAbsolutePath(), model);
    try (LoopbackServer server = new LoopbackServer(request -> Reply.of(200, "text/plain", "x"))) {
      String xml = "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + server.uri() + "\">]><a>&e;</a>";
      for (String value : List.of(MARKER, "inline:" + model, file.toString(), xml)) {
        tryProperties(value);
      }
      tryStatements(xml);
      assertThat(server.takeRequests()).isEmpty();
    }
    assertFails("08001", () -> DriverManager.getConnection("jdbc:lance:?impl=" + IMPL));
    assertFails("08001", () -> DriverManager.getConnection("jdbc:lance:model=model.json"));
  }

  private static void tryProperties(String value) throws SQLException {
    Properties calcite = new Properties();
    for (CalciteConnectionProperty property : CalciteConnectionProperty.values()) {
      if (ConnectionProperty.find(property.camelName()) == null) {
        calcite.setProperty(property.camelName(), value);
      }
    }
    try (Connection connection = DriverManager.getConnection("jdbc:lance:", calcite)) {
      assertThat(Sql.column(connection, "SHOW SCHEMAS")).doesNotContain("m");
    }
    for (ConnectionProperty property : ConnectionProperty.values()) {
      if (property != ConnectionProperty.IMPL) {
        Properties one = new Properties();
        one.setProperty(property.key().replace("*", "class"), value);
        try (Connection connection = DriverManager.getConnection("jdbc:lance:.", one)) {
          assertThat(Sql.value(connection, "SELECT 1")).isEqualTo("1");
        } catch (SQLException e) {
          assertThat(e.getSQLState()).as(e.getMessage()).isIn("22023", "3F000", "42602");
        }
      }
    }
  }

  private static void tryStatements(String xml) throws SQLException, IOException {
    Files.writeString(Path.of("a.xml"), xml);
    try (Connection connection = DriverManager.getConnection("jdbc:lance:")) {
      Sql.execute(connection, "CREATE TABLE t AS SELECT 'a' AS s");
      for (String sql :
          List.of(
              "CREATE FUNCTION f AS '@'",
              "CREATE FOREIGN SCHEMA f LIBRARY '@'",
              "CREATE TABLE u (a \"@\")",
              "CREATE EXTERNAL TABLE u STORED AS \"@\" LOCATION 'u'",
              "CREATE INDEX ON t USING \"@\" (s)",
              "SET impl = '@'",
              "SET model = 'model.json'",
              "CALL \"@\"()",
              "SELECT \"@\"()",
              "SELECT NEW \"@\"()",
              "SELECT reflect('@', 'toString')",
              "SELECT * FROM TABLE(\"@\"())",
              "SELECT * FROM read_csv('a.xml', encoding => '@')",
              "COPY t TO 'a.csv' (format '@')",
              "SELECT extractvalue('<xml>', '/a')",
              "SELECT \"EXTRACT\"('<xml>', '/a')",
              "SELECT existsnode('<xml>', '/a')",
              "SELECT xmltransform('<xml>', '<xml>')",
              "SELECT CAST('<xml>' AS XML)")) {
        String filled = sql.replace("@", MARKER).replace("<xml>", xml);
        assertThat(failure(connection, filled)).as(filled).isNotNull().isNotEqualTo("XX000");
      }
      assertThat(
              Sql.rows(
                  connection,
                  "SELECT * FROM read_csv('a.xml', header => false, quote => '', delimiter =>"
                      + " '|')"))
          .containsExactly(List.of(xml));
    }
  }

  @Test
  void withoutFileAccessNoNameOptionOrFilterLeavesTheCatalog(@TempDir Path folder)
      throws Exception {
    Path outside = Files.createDirectories(folder.resolve("a/b/c/outside"));
    Path catalog = Files.createDirectory(outside.resolveSibling("catalog"));
    Files.writeString(outside.resolve("a.csv"), "id\n1\n");
    try (Connection connection = Sql.connect(outside)) {
      Sql.execute(connection, "CREATE TABLE x AS SELECT 1 AS id, [1, 2]::VECTOR(2) AS v, 'a' AS s");
    }
    try (Connection connection = Sql.connect(catalog, "file_access=false")) {
      Sql.execute(connection, "CREATE TABLE t AS SELECT 1 AS id, [1, 2]::VECTOR(2) AS v, 'a' AS s");
      Map<Path, String> before = FolderContents.of(folder);
      List<String> statements =
          new ArrayList<>(
              List.of(
                  "SELECT * FROM vector_search('t', 'v', [1, 2], filter => 'id IN (SELECT id FROM"
                      + " ''@/a.csv'')')",
                  "SELECT * FROM vector_search('''@/x.lance''', 'v', [1, 2])",
                  "SELECT * FROM full_text_search('@/x.lance', 's', 'a')",
                  "SELECT * FROM t VERSION AS OF (SELECT id FROM '@/a.csv')",
                  "ALTER TABLE t ADD COLUMN n INT DEFAULT (SELECT id FROM '@/a.csv')",
                  "ALTER TABLE t ALTER COLUMN id TYPE BIGINT USING (SELECT id FROM '@/a.csv')",
                  "CREATE TABLE u (id INT) WITH (location = '@/u.lance')",
                  "CREATE SCHEMA s WITH (location = '@')",
                  "CREATE SCHEMA s WITH (\"database.location-uri\" = '@')",
                  "CREATE SCHEMA s WITH (storage_root = '@')",
                  "CREATE INDEX ON t USING INVERTED (s) WITH (base_tokenizer = 'jieba/@')"));
      for (String path :
          List.of("@", "../outside", "../../outside", "../../../outside", "..%2Foutside")) {
        Stream.of(
                "SELECT * FROM \"~/x\"",
                "SELECT * FROM \"~/x.lance\"",
                "SELECT * FROM \"~/a.csv\"",
                "SELECT * FROM \"~\".x",
                "SELECT * FROM t VERSION AS OF '~/x.lance'",
                "SHOW TABLES FROM \"~\"",
                "DROP TABLE \"~/x\"",
                "CREATE TABLE \"~/y\" (id INT)",
                "CREATE SCHEMA \"~/y\"",
                "ALTER TABLE t RENAME TO \"~/y\"",
                "ALTER TABLE t CREATE TAG '~/y'",
                "ALTER TABLE t CREATE BRANCH '~/y'",
                "ALTER TABLE t DROP BRANCH '~/x.lance'")
            .forEach(sql -> statements.add(sql.replace("~", path)));
      }
      for (String sql : statements) {
        String filled = sql.replace("@", outside.toString());
        assertThat(failure(connection, filled)).as(filled).isNotNull().doesNotStartWith("XX");
      }
      assertThat(FolderContents.of(folder)).isEqualTo(before);
    }
  }

  /** Returns the SQLState with which a statement fails; null if it runs. */
  private static String failure(Connection connection, String sql) {
    try {
      Sql.execute(connection, sql);
      return null;
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }
}

package io.lancejdbc.services;

import static io.lancejdbc.packaging.Launch.JAR;
import static io.lancejdbc.packaging.Launch.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.packaging.DbeaverReplay;
import io.lancejdbc.packaging.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The jar that this platform built, in a Windows JVM. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class WindowsIT {
  private static final String TABLES =
      """
      CREATE TABLE t AS SELECT n, 'word' || n AS s, [n, 0]::VECTOR(2) AS v FROM range(300) r(n);
      CREATE INDEX ON t (n);
      CREATE INDEX ON t USING INVERTED (s);
      CREATE INDEX ON t USING IVF_FLAT (v);
      DELETE FROM t WHERE n = 7;
      CREATE SCHEMA sales;
      CREATE TABLE sales."u 2" AS SELECT 'nested' AS s\
      """;

  @TempDir(factory = Wine.class)
  Path folder;

  @Test
  void theScriptRunsTheQueryOfTheReadme() throws Exception {
    List<String> parts = List.of(Files.readString(ROOT.resolve("README.md")).split("```\\w*\n"));
    String command = parts.get(1).replace("bin/lance-sql", "call bin\\lance-sql.cmd");
    Files.writeString(folder.resolve("in.sql"), "USE main;\r\nSELECT 'größe' AS \"日本\";\r\n");

    Launch launch =
        Wine.batch(
            folder,
            """
            %s
            call bin\\lance-sql.cmd --format csv < "%s"
            call bin\\lance-sql.cmd -e "SELECT * FROM nowhere WHERE (1 > 0)"
            exit /b %%errorlevel%%
            """
                .formatted(command.replace('\n', ' '), Wine.path(folder.resolve("in.sql"))));

    assertThat(launch.out()).isEqualTo(parts.get(3) + "日本\ngröße\n");
    assertThat(launch.err()).startsWith("Error 42P01: ");
    assertThat(launch.status()).isEqualTo(1);
  }

  @Test
  void theScriptBuildsAJarThatIsMissingOrStale() throws Exception {
    Path project = folder.resolve("my project");
    Path script = Files.createDirectories(project.resolve("bin")).resolve("lance-sql.cmd");
    Files.copy(ROOT.resolve("bin/lance-sql.cmd"), script);
    Path jar = project.resolve("target/lance-jdbc-standalone.jar");
    Files.writeString(
        folder.resolve("mvn.cmd"),
        "@copy /y \"%s\" \"%s\" >nul\r\n".formatted(Wine.path(JAR), Wine.path(jar)));
    String run =
        "set \"PATH=%s;%%PATH%%\"\ncall \"%s\" --version\n"
            .formatted(Wine.path(folder), Wine.path(script));

    assertThat(Wine.batch(folder, run).err()).startsWith("lance-sql: building");
    assertThat(Wine.batch(folder, run).quietOutput()).startsWith("Lance JDBC ");
    Files.createFile(project.resolve("pom.xml"));
    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));
    assertThat(Wine.batch(folder, run).err()).startsWith("lance-sql: building");
  }

  @Test
  void dbeaverBrowsesPagesAndCancels() throws Exception {
    write(folder, DbeaverReplay.SCRIPT);
    String url = "jdbc:lance:" + Wine.path(folder) + "?time_zone=UTC";

    Launch launch =
        Wine.java(
            "", "-cp", classes(), DbeaverReplay.class.getName(), Wine.path(JAR), url, "reads");

    assertThat(launch.quietOutput())
        .isEqualTo(
            """
            knows REAL: true
            catalogs: []
            current: null main
            tables of main: [no key]
            tables of sales: []
            tables of sales.eu: [order-lines, order_lines]
            distinct rows: 200
            distinct rows: 400
            distinct rows: 450
            row: {null,0.1,9.50,2030-01-31,10:15:30,2030-01-31 10:15:30.123456,\
            2030-01-31T10:15:30.123456Z,{0.1,0.7},{a,null},{1,0.3},{{1,x},{2,null}}}
            row: {other,null,null,null,null,null,null,null,null,null,null}
            cancelled: 57014
            valid: true
            """);
  }

  @Test
  void foldersOpenByEverySpellingOfTheirPath() throws Exception {
    write(Files.createDirectory(folder.resolve("my läke 日本 100%")), TABLES);

    check(
        folder,
        """
        jdbc:lance:$BACK\\my läke 日本 100%\\
        SHOW TABLES => t
        SELECT s FROM sales."u 2" => nested
        SELECT s FROM T WHERE n IN (7, 8) => word8
        SELECT table_name FROM information_schema.tables WHERE table_schema = 'main' => t
        EXPLAIN SELECT n FROM T => LanceScan table=main.t columns=[n]
        SELECT count(*) FROM t VERSION AS OF 1 => 300
        SELECT n FROM t ORDER BY l2_distance(v, [7.2, 0]) LIMIT 2 => 8, 6
        SELECT n FROM full_text_search('t', 's', 'word7 word9') => 9
        REINDEX TABLE t => 0A000
        jdbc:lance:$FORWARD/my läke 日本 100%/t.lance
        SELECT count(*) FROM t => 299
        jdbc:lance:file:///$FORWARD/my%20l%C3%A4ke%20日本%20100%25
        SELECT count(*) FROM t => 299
        SELECT count(*) FROM '$BACK\\my läke 日本 100%\\t.lance' => 299
        move $BACK\\my läke 日本 100%\\t.lance
        SELECT count(*) FROM t => 42P01
        jdbc:lance:$BACK\\a*b => 08001
        jdbc:lance:$BACK\\missing => 08001
        jdbc:lance:.\\examples\\shop
        SELECT count(*) FROM orders => 8
        jdbc:lance:examples/shop?file_access=false
        SELECT count(*) FROM '$BACK\\my läke 日本 100%\\moved' => 42501
        SELECT * FROM "..\\shop\\orders" => 42P01
        SELECT * FROM "Z:orders" => 42P01
        """);
  }

  @Test
  void filesTemporaryTablesAndSpillsLeaveNothingBehind() throws Exception {
    Path scratch = Files.createDirectory(folder.resolve("tëmp files"));
    Files.createDirectory(folder.resolve("dätä"));

    check(
        folder,
        """
        jdbc:lance:?temp_directory=$BACK\\tëmp files&memory_limit=16MB
        COPY (SELECT 'ö' AS s) TO '$BACK\\dätä\\a.csv'
        COPY (SELECT 'x' AS s) TO '$BACK\\dätä\\a.csv' => 58P02
        COPY (SELECT 'x' AS s) TO 'file:///$FORWARD/d%C3%A4t%C3%A4/b.csv'
        COPY (SELECT '日' AS s) TO '$FORWARD/dätä/b.csv' (overwrite)
        COPY (SELECT 1 AS n) TO '$BACK\\dätä\\c.json'
        SELECT s FROM read_csv('$BACK\\dätä\\?.csv', header => true) => ö, 日
        SELECT n FROM '$FORWARD/**/*.json' => 1
        SELECT * FROM '$BACK\\*\\a|b.csv' => 22023
        move $BACK\\dätä
        CREATE TEMP TABLE own AS SELECT md5(n::VARCHAR) AS s FROM range(400000) r(n)
        SELECT count(*) FROM (SELECT DISTINCT s FROM own) => 400000
        """);

    assertThat(scratch).isEmptyDirectory();
  }

  /** Runs the lines of a {@link WindowsProbe}, which hold what it must print. */
  static void check(Path folder, String lines) throws Exception {
    String back = Wine.path(folder);
    String expected = lines.replace("$BACK", back).replace("$FORWARD", back.replace('\\', '/'));
    String script = expected.replaceAll("(?m) => [^)\n]*$", "");
    String classPath = classes() + ";" + Wine.path(JAR);

    assertThat(Wine.java(script, "-cp", classPath, WindowsProbe.class.getName()).quietOutput())
        .isEqualTo(expected);
  }

  private static void write(Path lake, String script) throws Exception {
    try (Connection connection =
            DriverManager.getConnection("jdbc:lance:" + lake + "?time_zone=UTC");
        Statement statement = connection.createStatement()) {
      for (String sql : script.split(";", -1)) {
        statement.execute(sql);
      }
    }
  }

  static String classes() throws Exception {
    return Wine.path(
        Path.of(WindowsIT.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
  }
}

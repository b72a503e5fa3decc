package io.lancejdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
  private static final String SHOP = "jdbc:lance:../examples/shop";

  private record Outcome(int status, String out, String err) {}

  @Test
  void tableAlignsByDisplayWidthAndEscapesControlCharacters() {
    String sql = "SELECT * FROM (VALUES ('日本', 5, TRUE), ('a\nb\u001b', 1000, NULL)) AS t(s, n, b)";

    assertThat(print("table", sql))
        .isEqualTo(
            """
            s        |    n | b
            ---------+------+-----
            日本     |    5 | true
            a\\nb\\x1b | 1000 | NULL
            (2 rows)
            """);
  }

  @Test
  void tableShortensLongVectorsOnly() {
    String sql = "SELECT CAST([1, 2, 3, 4, 5, 6, 7, 8, 9] AS VECTOR(9)) AS v";

    assertThat(print("table", sql)).contains("[1.0, 2.0, 3.0, ... 6 more]");
    assertThat(print("csv", sql)).contains("8.0, 9.0]");
    assertThat(print("table", "SELECT embedding FROM products")).contains("[0.9, 0.1, 0.0, 0.2]");
  }

  @Test
  void tableShortensArraysOfFloatsLikeVectors() {
    String nine = "[1, 2, 3, 4, 5, 6, 7, 8, 9]";

    assertThat(print("table", "SELECT " + nine + "::DOUBLE[] AS v, " + nine + " AS n"))
        .contains("[1.0, 2.0, 3.0, ... 6 more] | " + nine);
  }

  @Test
  void valueThatStandsAloneKeepsItsLineBreaks() {
    assertThat(print("table", "SELECT 'one\n two\u001b' AS s"))
        .isEqualTo("s\n--------\none\n two\\x1b\n(1 row)\n");
    assertThat(print("table", "SHOW CREATE TABLE orders")).contains("(\n  id ");
  }

  @Test
  void transactionThatIsLeftOpenIsReported() {
    String script = "CREATE TABLE t (a INT); BEGIN; INSERT INTO t VALUES (1);";

    assertThat(run(script).err()).startsWith("Warning: ").contains("rolled back");
    assertThat(run(script + "COMMIT").err()).isEmpty();
  }

  @Test
  void tableShortensLongBinaryValuesOnly() {
    String sql =
        "SELECT x'00ff' AS a, x'' AS b, CAST(NULL AS BLOB) AS c, x'" + "ab".repeat(33) + "' AS d";

    assertThat(print("table", sql))
        .contains("\\x00ff | \\x | NULL | \\xabababababababab... (33 bytes)");
  }

  @Test
  void storedTextCannotSteerTheTerminal() {
    assertThat(print("table", "SELECT chr(155) || chr(8238)")).contains("\\x9b\\" + "u202e");
    assertThat(run("SELECT CAST(chr(27) || '[2J' AS INT)").err())
        .contains("[2J")
        .doesNotContain("\033");
  }

  @Test
  void changesShowTheirCountEvenIfItIsZero() {
    Outcome outcome =
        run("CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2); DELETE FROM t WHERE a > 2");

    assertThat(outcome).isEqualTo(new Outcome(0, "OK\nOK, 2 rows\nOK, 0 rows\n", ""));
  }

  @Test
  void caretPointsAtTheFault() {
    assertThat(run("SELECT 1;\nSELECT 1,\n\t'日本' + * 2").err().lines().skip(1))
        .containsExactly("   '日本' + * 2", "            ^");
    assertThat(run("SELECT " + "1, ".repeat(99) + "nope" + ", 1".repeat(99)).err().lines().skip(1))
        .containsExactly(
            "  ..." + "1, ".repeat(16) + "nope, 1, 1, 1, 1, 1, 1, ...", " ".repeat(53) + "^");
  }

  @Test
  void errorTellsWhereInTheScriptItsStatementIs() {
    assertThat(run("SELECT 1;\n-- two\nSELECT nope").err()).contains("starts at line 3");
  }

  @Test
  void statementThatMayHoldASecretIsNotEchoed() {
    assertThat(run("SET api_key = = 'hunter2'").err())
        .startsWith("Error 42601")
        .doesNotContain("hunter2");
  }

  @Test
  void timesGoToStandardError() {
    Outcome outcome = run("SELECT 1 AS a", "--timing", "--format=csv");

    assertThat(outcome.out()).isEqualTo("a\n1\n");
    assertThat(outcome.err()).matches("Time: \\d+\\.\\d{3} s\n");
  }

  @Test
  void tablePrintsEveryRowOfSeveralPages() {
    String table = print("table", "SELECT a.id FROM orders a, orders b, orders c, orders d");

    assertThat(table).hasLineCount(4096 + 3).endsWith("(4096 rows)\n");
  }

  @Test
  void csvTellsNullFromEmptyAndQuotesWhatItMust() {
    String sql = "SELECT NULL AS a, '' AS b, 'x,\"y\"' AS \"c,d\", 'e\nf' AS e, 1.50 AS n";

    assertThat(print("csv", sql))
        .isEqualTo("a,b,\"c,d\",e,n\n,\"\",\"x,\"\"y\"\"\",\"e\nf\",1.50\n");
  }

  @Test
  void jsonKeepsTypes() {
    String sql =
        "SELECT id, price, embedding, name, id > 1 AS b, NULL AS n, DATE '2025-01-31' AS d"
            + " FROM products WHERE id <= 2";

    assertThat(print("json", sql))
        .isEqualTo(
            """
            [{"id":1,"price":34.50,"embedding":[0.9,0.1,0.0,0.2],"name":"Kettle",\
            "b":false,"n":null,"d":"2025-01-31"},
             {"id":2,"price":79.00,"embedding":[0.8,0.3,0.1,0.0],"name":"Chef's knife",\
            "b":true,"n":null,"d":"2025-01-31"}]
            """);
  }

  @Test
  void jsonNestsArraysStructsAndMaps() {
    String sql =
        """
        SELECT [[1, NULL], [2]] AS a, MAP['k', [DATE '2025-01-31']] AS m,
          CAST(ROW(1, TIMESTAMP '2025-01-31 10:00:00') AS ROW(x INTEGER, "y z" TIMESTAMP)) AS s
        """;

    assertThat(print("json", sql))
        .isEqualTo(
            """
            [{"a":[[1,null],[2]],"m":{"k":["2025-01-31"]},\
            "s":{"x":1,"y z":"2025-01-31 10:00:00"}}]
            """);
  }

  @Test
  void jsonStaysValidForWhatItCannotExpress() {
    assertThat(print("json", "SELECT CAST('NaN' AS DOUBLE) AS a, x'00ff' AS a"))
        .isEqualTo("[{\"a\":\"NaN\",\"a_2\":\"AP8=\"}]\n");
  }

  @Test
  void emptyResultsKeepTheirShape() {
    String sql = "USE main; SELECT id FROM orders WHERE id < 0";

    assertThat(print("table", sql)).isEqualTo("OK\nid\n--\n(0 rows)\n");
    assertThat(print("csv", sql)).isEqualTo("id\n");
    assertThat(print("json", sql)).isEqualTo("[]\n");
  }

  @Test
  void scriptsRunInTheOrderGiven(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("s.sql"), "SELECT ';' AS b; -- the end;");

    Outcome outcome =
        run(
            "SELECT 3 AS c",
            "--format=csv",
            "-e",
            "SELECT 1 AS a",
            "-f",
            file.toString(),
            "-f",
            "-",
            "-e",
            "-- last\nSELECT 4 AS d");

    assertThat(outcome).isEqualTo(new Outcome(0, "a\n1\nb\n;\nc\n3\nd\n4\n", ""));
  }

  @Test
  void firstErrorEndsTheScript() {
    Outcome outcome = run("SELECT 1 AS a; SELECT 1 / 0; SELECT 3;", "--format", "CSV");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEqualTo("a\n1\n");
    assertThat(outcome.err()).startsWith("Error 22012: ").hasLineCount(1);
  }

  @Test
  void unusableFilesAreReported(@TempDir Path folder) throws IOException {
    Path latin1 = Files.write(folder.resolve("s.sql"), new byte[] {'\'', (byte) 0xe9, '\''});

    assertThat(run("", "-f", "missing.sql"))
        .isEqualTo(new Outcome(1, "", "Error: Cannot read the file missing.sql.\n"));
    assertThat(run("", "-f", latin1.toString()))
        .isEqualTo(new Outcome(1, "", "Error: The script is not UTF-8 text.\n"));
  }

  @Test
  void pathServesAsUrl() {
    assertThat(run("SELECT count(*) AS n FROM customers", "../examples/shop", "--format=csv").out())
        .isEqualTo("n\n4\n");
    assertThat(run("", "no/such/folder").err()).startsWith("Error 08001: ");
  }

  @Test
  void warningsGoToStandardError() {
    Outcome outcome = run("", SHOP + "?thread=1");

    assertThat(outcome.status()).isZero();
    assertThat(outcome.err()).startsWith("Warning: ").contains("threads");
  }

  @Test
  void helpListsTheOptions() {
    assertThat(run("", "--help").out()).contains("--execute", "--file", "--format", "--version");
  }

  private static String print(String format, String sql) {
    Outcome outcome = run("", SHOP, "--format", format, "-e", sql);
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.status()).isZero();
    return outcome.out();
  }

  private static Outcome run(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ByteArrayInputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    int status = new Shell(in, out, err, () -> false).run(arguments);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}

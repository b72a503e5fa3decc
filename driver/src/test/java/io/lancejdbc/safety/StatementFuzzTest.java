package io.lancejdbc.safety;

import static io.lancejdbc.safety.Fuzzing.ROUNDS;
import static io.lancejdbc.safety.Fuzzing.pick;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Runs damaged statements of the driver's own grammar on real tables. No input holds a slash, so
 * each path is a name in the child's folder. {@code -Dfuzz.rounds} multiplies the inputs.
 */
final class StatementFuzzTest {
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*'|`\\w+`|\\d+\\.\\d+|\\w+|<=>|=>|::|!=|\\S");
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "-1",
          "3",
          "0.5",
          "39",
          "256",
          "65536",
          "2147483647",
          "2147483648",
          "9223372036854775807",
          "-9223372036854775808",
          "99999999999999999999",
          "1e400",
          "NULL");
  private static final List<String> STRINGS =
      List.of(
          "''",
          "' '",
          "'\0'",
          "''''",
          "'`'",
          "'\"'",
          "'%'",
          "'*'",
          "'['",
          "'a.b'",
          "'$'",
          "'é😀'",
          "'\ud800'",
          "'a\nb'",
          "'-1'",
          "'" + "long".repeat(100) + "'",
          "x'00'",
          "NULL",
          "?");
  private static final List<String> NAMES =
      List.of(
          "t",
          "s",
          "u",
          "id",
          "v",
          "body",
          "main",
          "temp",
          "_rowid",
          "_distance",
          "__manifest",
          "\"\"",
          "\"a.b\"",
          "\"a`b\"",
          "\"a$b\"",
          "\" \"",
          "\"\0\"",
          "\"é😀\"",
          "\"\ud800\"",
          "s.u",
          "information_schema.tables",
          "long".repeat(100));
  private static final List<String> SYMBOLS =
      List.of("'", "\"", "`", "--", ";", "?", "\0", "\n", "@", "#", "$$", "->", "\ud800");

  private static List<List<String>> statements;
  private static List<String> words;
  private static FuzzedJvm child;

  @BeforeContainer
  static void start() throws IOException {
    statements =
        Resources.readLines(Resources.getResource("fuzz/extensions.txt"), StandardCharsets.UTF_8)
            .stream()
            .map(line -> TOKEN.matcher(line).results().map(MatchResult::group).toList())
            .toList();
    words = statements.stream().flatMap(List::stream).distinct().toList();
    child = new FuzzedJvm(Tables.class);
  }

  @AfterContainer
  static void stop() throws IOException {
    System.out.println("Statements: " + child.summary());
    child.close();
    assertThat(child.acceptedShare()).as("the share that gets past the parser").isGreaterThan(0.05);
  }

  @Property(seed = "8", tries = 500, shrinking = ShrinkingMode.OFF)
  void aDamagedStatementRunsOrGivesAClearError(@ForAll Random random) throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      List<String> tokens = new ArrayList<>(pick(random, statements));
      do {
        damage(tokens, random);
      } while (!tokens.isEmpty() && random.nextInt(3) == 0);
      String sql = String.join(" ", tokens);
      assertThat(sql).doesNotContain("/", "\\", "..");
      child.check(sql);
    }
  }

  private static void damage(List<String> tokens, Random random) {
    int at = random.nextInt(tokens.size());
    int end = Math.min(tokens.size(), at + 1 + random.nextInt(4));
    switch (random.nextInt(16)) {
      case 0 -> tokens.subList(at, end).clear();
      case 1 -> tokens.addAll(at, List.copyOf(tokens.subList(at, end)));
      case 2 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
      case 3 -> tokens.subList(at, tokens.size()).clear();
      case 4 -> tokens.add(at, pick(random, random.nextBoolean() ? words : SYMBOLS));
      case 5 -> tokens.set(at, pick(random, words));
      case 6 -> {
        List<String> other = pick(random, statements);
        tokens.subList(at, tokens.size()).clear();
        tokens.addAll(other.subList(random.nextInt(other.size()), other.size()));
      }
      default -> replaceOperand(tokens, random);
    }
  }

  /** Keeps the syntax whole, so that the statement reaches the catalog and Lance. */
  private static void replaceOperand(List<String> tokens, Random random) {
    for (int attempt = 0; attempt < tokens.size(); attempt++) {
      int at = random.nextInt(tokens.size());
      char first = tokens.get(at).charAt(0);
      List<String> odd =
          Character.isDigit(first)
              ? NUMBERS
              : first == '\'' ? STRINGS : Character.isLowerCase(first) ? NAMES : null;
      if (odd != null) {
        tokens.set(at, pick(random, odd));
        return;
      }
    }
  }

  /** The child, which gives each statement the same tables and files. */
  static final class Tables implements FuzzedJvm.Target {
    private final Path folder = Path.of("").toAbsolutePath();
    private final Path original = folder.resolveSibling("original");
    private Connection connection;

    public static void main(String[] arguments) throws IOException, SQLException {
      FuzzedJvm.serve(new Tables());
    }

    private Tables() throws IOException, SQLException {
      Files.writeString(folder.resolve("a.csv"), "id,body\n1,a\n2,b\n");
      connection = Sql.connect(folder.resolve("catalog"), "create=true");
      for (String sql :
          List.of(
              "CREATE TABLE t (id INT PRIMARY KEY, body TEXT, price DOUBLE DEFAULT 1, v VECTOR(2))",
              "INSERT INTO t VALUES (1, 'apple', 1, [1, 0]), (2, 'pear', 7, [0, 1])",
              "ALTER TABLE t CREATE TAG old",
              "ALTER TABLE t CREATE BRANCH trial",
              "INSERT INTO t VALUES (3, 'apple pie', NULL, [1, 1])",
              "CREATE INDEX i ON t (id)",
              "CREATE SCHEMA s",
              "CREATE TABLE s.u AS SELECT id, body FROM t",
              "CREATE EXTERNAL TABLE x (id INT) STORED AS LANCE LOCATION 'x.lance'")) {
        Sql.execute(connection, sql);
      }
      FolderContents.copy(folder, original);
      restore();
    }

    @Override
    public void accept(String sql) throws SQLException, IOException {
      try (Statement statement = connection.createStatement()) {
        if (statement.execute(sql)) {
          Sql.rows(statement.getResultSet());
          return;
        }
      }
      try {
        readEveryTable();
      } catch (SQLException e) {
        throw new AssertionError("The statement left a table that cannot be read", e);
      } finally {
        restore();
      }
    }

    private void readEveryTable() throws SQLException {
      Sql.execute(connection, "RESET memory_limit");
      for (List<String> table :
          Sql.rows(connection.getMetaData().getTables(null, null, null, new String[] {"TABLE"}))) {
        String name = quoted(table.get(1)) + "." + quoted(table.get(2));
        Sql.rows(connection, "SELECT * FROM " + name);
        Sql.rows(connection, "SHOW CREATE TABLE " + name);
      }
    }

    private static String quoted(String name) {
      return '"' + name.replace("\"", "\"\"") + '"';
    }

    private void restore() throws SQLException, IOException {
      connection.close();
      MoreFiles.deleteDirectoryContents(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      for (Path entry : MoreFiles.listFiles(original)) {
        FolderContents.copy(entry, folder.resolve(entry.getFileName()));
      }
      connection = Sql.connect(folder.resolve("catalog"), "query_timeout=30");
    }
  }
}

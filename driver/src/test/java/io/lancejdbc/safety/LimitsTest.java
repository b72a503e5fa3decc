package io.lancejdbc.safety;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.api.LanceStream;
import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tries each limit from both sides, with a heap of 256 MB and a stack of 256 KB. */
@Tag("slow")
final class LimitsTest {
  private static final long STACK_BYTES = 256 << 10;

  @Test
  void eachLimitAdmitsItsSizeAndRefusesMore(@TempDir Path folder) throws Exception {
    String manual = Files.readString(Path.of("../docs/limits.md"));
    List<String> sizes =
        ChildJvm.output(ChildJvm.of(LimitsTest.class, folder))
            .lines()
            .filter(line -> line.startsWith("|"))
            .toList();
    assertThat(sizes).hasSameSizeAs(Limit.values());
    assertThat(manual).containsSubsequence(sizes);
  }

  public static void main(String[] arguments) throws Exception {
    FutureTask<Void> checks =
        new FutureTask<>(
            () -> {
              try (Connection connection = DriverManager.getConnection("jdbc:lance:")) {
                Sql.execute(connection, "CREATE TABLE t AS SELECT 1 AS id");
                answersWhateverStackItChooses(connection);
                for (Limit limit : Limit.values()) {
                  check(connection, limit);
                }
                refusesWhatIsFarTooLarge(connection);
                followsWhatAShortStatementNames(connection);
                exportsADeepStatement(connection);
              }
              return null;
            });
    new Thread(null, checks, "small stack", STACK_BYTES).start();
    checks.get();
  }

  /** Passes through the sizes at which the work moves from this thread to one with more stack. */
  private static void answersWhateverStackItChooses(Connection connection) throws SQLException {
    for (int size : new int[] {48, 44, 40, 22, 14, 7, 6, 5, 4}) {
      for (String sql :
          List.of(
              "SELECT id" + " * id".repeat(size) + " FROM t",
              nested(size, "SELECT id FROM t WHERE id IN (", "SELECT 1", ")"),
              "SELECT count(*) FROM t" + list(size, "", i -> ", t t" + i))) {
        assertThat(Sql.value(connection, sql)).isEqualTo("1");
      }
    }
  }

  private static void exportsADeepStatement(Connection connection) throws SQLException {
    String sql = statement(Limit.QUERY_NESTING, Limit.QUERY_NESTING.max()) + " WHERE id > 0";
    try (LanceStream stream = connection.unwrap(LanceArrow.class).export(sql)) {
      assertThat(stream.address()).isNotZero();
    }
  }

  private static void check(Connection connection, Limit limit) throws SQLException {
    int most = limit.max();
    assertThat(Sql.column(connection, statement(limit, most)).get(0))
        .as("%s", limit)
        .isEqualTo("1");
    int more = limit == Limit.GROUPING_KEYS || limit == Limit.EXPRESSION_SIZE ? 2 * most : most + 1;
    assertFails("54001", () -> Sql.rows(connection, statement(limit, more)))
        .hasMessageStartingWith(limit.exceeded().getMessage());
    System.out.printf(Locale.ROOT, "| %,d |%n", most);
  }

  /** Returns a query of this size, or nearly, whose first value is 1. */
  private static String statement(Limit limit, int size) {
    return switch (limit) {
      case CHARACTERS -> "SELECT 1 WHERE '' < '" + "x".repeat(size - 22) + "'";
      case TOKENS ->
          "SELECT "
              + "+ ".repeat(size % 4)
              + "min(a) FROM (VALUES (1)"
              + ",(2)".repeat(size / 4 - 4)
              + ") v(a)";
      case IN_LIST ->
          "SELECT id FROM t WHERE id IN (" + list(size, ",", i -> "" + (2 * i + 1)) + ")";
      case NESTING -> "SELECT " + nested(size - 1, "abs(", "id", ")") + " FROM t";
      case QUERY_NESTING -> nested(size - 1, "SELECT id FROM (", "SELECT id FROM t", ")");
      case QUERIES -> list(size - 1, " UNION ALL ", i -> "SELECT 1");
      case WITH_QUERIES ->
          "WITH " + list(size, ",", i -> "w" + i + " AS (SELECT 1)") + " SELECT * FROM w0";
      case JOINED_TABLES ->
          "SELECT t.id FROM t"
              + list(size - 1, "", i -> " LEFT JOIN t t" + i + " ON t.id = t" + i + ".id");
      case COLUMNS -> "SELECT " + list(size, ",", i -> "id + " + i) + " FROM t";
      case GROUPING_SETS ->
          "SELECT 1 FROM t GROUP BY GROUPING SETS (" + list(size, ",", i -> "(id)") + ")";
      case GROUPING_KEYS ->
          "SELECT 1 FROM t GROUP BY "
              + list(size / 100, ",", i -> "id + " + i)
              + ", GROUPING SETS ("
              + list(100, ",", i -> "()")
              + ")";
      case WINDOWS ->
          "SELECT " + list(size, ",", i -> "rank() OVER (ORDER BY id + " + i + ")") + " FROM t";
      case NAME_PARTS ->
          "SELECT 1 FROM (SELECT '{}'::JSON AS j) WHERE j" + ".a".repeat(size - 1) + " IS NULL";
      case TYPE_NESTING -> "SELECT cardinality(" + nested(size, "[", "id", "]") + ") FROM t";
      case TYPE_SIZE ->
          "SELECT 1 WHERE NULL::STRUCT(" + list(size, ",", i -> "f" + i + " INT") + ") IS NULL";
      case EXPRESSION_SIZE ->
          "SELECT id AS c0"
              + list(log2(size) - 2, "", i -> ", c" + i + " * c" + i + " AS c" + (i + 1))
              + " FROM t";
    };
  }

  private static void refusesWhatIsFarTooLarge(Connection connection) {
    for (String sql :
        List.of(
            "SELECT " + "(".repeat(1_000_000),
            "SELECT " + "NOT ".repeat(1_000_000),
            "SELECT " + "CASE ".repeat(1_000_000),
            "SELECT id" + " + id".repeat(200_000) + " FROM t",
            "SELECT 1" + " UNION SELECT 1".repeat(150_000),
            "SELECT 1 FROM t" + ", t".repeat(200_000),
            "SELECT 1 FROM t GROUP BY " + list(50_000, ",", i -> "id + " + i),
            "SELECT 1 FROM t ORDER BY " + list(50_000, ",", i -> "id + " + i),
            "SELECT CAST(NULL AS INT" + "[]".repeat(100_000) + ")",
            "CREATE TABLE u (" + list(Limit.COLUMNS.max() + 1, ",", i -> "c" + i + " INT") + ")")) {
      assertFails("54001", () -> Sql.execute(connection, sql));
    }
  }

  private static void followsWhatAShortStatementNames(Connection connection) throws SQLException {
    String deep = nested(4_000, "abs(", "id", ")");
    String search = "SELECT n FROM vector_search('e', 'v', [1], filter => ?)";
    Sql.execute(connection, "CREATE TABLE e AS SELECT 1 AS n, 1 AS id, [1]::VECTOR(1) AS v");
    assertThat(Sql.value(connection, search, deep + " = 1")).isEqualTo("1");
    Sql.execute(connection, "CREATE TEMP VIEW v AS SELECT " + deep + " FROM t");
    assertThat(Sql.value(connection, "SELECT * FROM v")).isEqualTo("1");
  }

  private static int log2(int size) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(size);
  }

  private static String nested(int depth, String before, String core, String after) {
    return before.repeat(depth) + core + after.repeat(depth);
  }

  private static String list(int count, String separator, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }
}

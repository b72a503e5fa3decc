package io.lancejdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.SampleCatalog;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The sizes of statement that tools generate. */
class LargeStatementTest {
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = SampleCatalog.connect();
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void answersTenThousandAlternatives() throws SQLException {
    String terms = joined(10_000, " OR ", i -> "(id = " + (i + 3) + " AND dept_id > 0)");
    assertThat(Sql.value(connection, "SELECT count(*) FROM emp WHERE " + terms)).isEqualTo("5");
  }

  @Test
  void answersTenThousandConditionsOverAJoin() throws SQLException {
    String terms = joined(10_000, " AND ", i -> (i % 2 == 0 ? "e" : "d") + ".id <> " + (100 + i));
    String query = "SELECT count(*) FROM emp e JOIN dept d ON e.dept_id = d.id WHERE " + terms;
    assertThat(Sql.value(connection, query)).isEqualTo("7");
  }

  @Test
  void answersAlternativesThatAToolHasNested() throws SQLException {
    String terms =
        "(".repeat(2_000) + "id = 1" + joined(2_000, "", i -> " OR id = " + (i + 5) + ")");
    assertThat(Sql.value(connection, "SELECT count(*) FROM emp WHERE " + terms)).isEqualTo("5");
  }

  @Test
  void answersLongLists() throws SQLException {
    String values = joined(100_000, ",", i -> String.valueOf(2 * i));
    assertThat(Sql.value(connection, "SELECT count(*) FROM emp WHERE id IN (" + values + ")"))
        .isEqualTo("4");
    String rows = joined(10_000, ",", i -> "(" + i + ", 'x')");
    assertThat(Sql.value(connection, "SELECT max(a) FROM (VALUES " + rows + ") AS t(a, b)"))
        .isEqualTo("9999");
  }

  @Test
  void answersNestedCasesAndRanges() throws SQLException {
    String cases = "CASE ".repeat(41) + "id" + " WHEN 1 THEN 2 WHEN 2 THEN 1 ELSE 0 END".repeat(41);
    assertThat(Sql.value(connection, "SELECT " + cases + " FROM emp WHERE id = 1")).isEqualTo("2");
    String ranges = "(".repeat(40) + "id" + " BETWEEN 1 AND 2)::INT".repeat(40);
    assertThat(Sql.value(connection, "SELECT sum(" + ranges + ") FROM emp")).isEqualTo("2");
  }

  @Test
  void answersALongUnion() throws SQLException {
    String union = joined(2_000, " UNION ALL ", i -> "SELECT " + i + " AS n");
    assertThat(Sql.value(connection, "SELECT count(*) FROM (" + union + ") WHERE n >= 10"))
        .isEqualTo("1990");
  }

  @Test
  void ordersAJoinOfSixtyTables() throws SQLException {
    String tables = joined(60, ", ", i -> "dept t" + (i * 7 % 60));
    String terms = joined(59, " AND ", i -> "t" + i + ".id + 0 = t" + (i + 1) + ".id");
    assertThat(Sql.value(connection, "SELECT count(*) FROM " + tables + " WHERE " + terms))
        .isEqualTo(Sql.value(connection, "SELECT count(*) FROM dept"));
  }

  @Test
  void answersMoreCorrelatedSubqueriesThanBecomeJoins() throws SQLException {
    String counts =
        joined(
            300, " + ", i -> "(SELECT count(*) FROM dept b WHERE b.id = a.id + " + i * 100 + ")");
    assertThat(
            Sql.column(
                connection,
                "SELECT "
                    + counts
                    + " + (SELECT count(*) FROM dept b WHERE b.id = a.id) FROM dept a"))
        .containsOnly("2");
  }

  @Test
  void findsManyColumnsByNameInAnyCase() throws SQLException {
    String columns =
        " FROM (SELECT 7 AS ab, 8 AS \"AB\", " + joined(100, ", ", i -> i + " AS c" + i) + ")";
    String sum = "SELECT " + joined(100, " + ", i -> "C" + i);
    assertThat(Sql.value(connection, sum + " + AB" + columns)).isEqualTo("4958");
    Sql.assertFails("42702", () -> Sql.rows(connection, sum + " + Ab" + columns));
  }

  @Test
  void refusesAPathThatTheFileSystemCannotHold() {
    String path = SampleCatalog.directory() + "/" + "x".repeat(300) + ".lance";
    Sql.assertFails("42602", () -> Sql.rows(connection, "SELECT * FROM '" + path + "'"));
  }

  @Test
  void refusesEndlessNestingAndGoesOn() throws SQLException {
    Sql.assertFails(
        "54001",
        () -> Sql.rows(connection, "SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000)));
    assertThat(Sql.value(connection, "SELECT " + "(".repeat(50) + "1" + ")".repeat(50)))
        .isEqualTo("1");
  }

  private static String joined(int count, String separator, IntFunction<String> term) {
    return IntStream.range(0, count).mapToObj(term).collect(Collectors.joining(separator));
  }
}

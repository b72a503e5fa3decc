package io.lancejdbc.json;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.testing.Sql.column;
import static io.lancejdbc.testing.Sql.execute;
import static io.lancejdbc.testing.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Spills;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever compares documents gives the answer that it gives for their places in jsonb's order. */
final class JsonOrderTest {
  /** The spellings of each value, in the order of PostgreSQL 15. An apostrophe is a quote. */
  private static final List<List<String>> ASCENDING =
      List.of(
          List.of("[]", "[ ]"),
          List.of("null", " null "),
          List.of("''"),
          List.of("'B'"),
          List.of("'a'", "'\\u0061'"),
          List.of("'aa'"),
          List.of("'b'"),
          List.of("'é'", "'\\u00e9'"),
          List.of("'\\uffff'"),
          List.of("'😀'", "'\\ud83d\\ude00'"),
          List.of("-1e200", "-10E+199"),
          List.of("-10", "-1e1"),
          List.of("-9.5"),
          List.of("-9"),
          List.of("-1e-200"),
          List.of("0", "-0", "0.0", "-0e7"),
          List.of("1e-200"),
          List.of("0.05", "5e-2"),
          List.of("1", "1.0", "1e0", "0.010e2"),
          List.of("9"),
          List.of("10", "10.00"),
          List.of("9007199254740992"),
          List.of("9007199254740993"),
          List.of("1e200"),
          List.of("false"),
          List.of("true"),
          List.of("[null]"),
          List.of("[2]", "[ 2.0 ]"),
          List.of("[[]]"),
          List.of("[{}]"),
          List.of("[1,1]"),
          List.of("[" + "3,".repeat(253) + "3]"),
          List.of("[" + "2,".repeat(254) + "2]"),
          List.of("[" + "1,".repeat(255) + "1]"),
          List.of("{}", "{ }"),
          List.of("{'aa':1}"),
          List.of("{'b':1}", "{'b':2,'\\u0062':1.0}"),
          List.of("{'b':1,'d':1}", "{'d': 1, 'b': 1}"),
          List.of("{'aa':1,'c':1}", "{'c':1,'aa':1}"));

  @TempDir static Path catalog;
  private static Connection connection;

  @BeforeAll
  static void createTables() throws SQLException {
    connection = Sql.connect(catalog);
    execute(connection, "CREATE TABLE texts (id INT, place INT, written VARCHAR)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO texts VALUES (?, ?, ?)")) {
      int count = 0;
      for (int place = 0; place < ASCENDING.size(); place++) {
        for (String spelling : ASCENDING.get(place)) {
          insert.setInt(1, count++ * 37 % 101);
          insert.setInt(2, place);
          insert.setString(3, spelling.replace('\'', '"'));
          insert.addBatch();
        }
      }
      insert.executeBatch();
    }
    execute(connection, "INSERT INTO texts VALUES (101, NULL, NULL)");
    execute(connection, "CREATE TABLE stored AS SELECT id, written::JSON AS v FROM texts");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t ORDER BY v, id",
        "SELECT id FROM t ORDER BY v DESC, id LIMIT 20",
        "SELECT id FROM t ORDER BY [v], id",
        "SELECT min(id) FROM t GROUP BY v ORDER BY 1",
        "SELECT min(id) FROM t GROUP BY {'a': 1, 'b': [v]}, map('k', v) ORDER BY 1",
        "SELECT count(DISTINCT v), array_agg(id ORDER BY v, id) FROM t",
        "SELECT id FROM t WHERE v IN (SELECT max(v) FROM t GROUP BY id % 7) ORDER BY id",
        "SELECT id FROM t WHERE [v] = (SELECT min([v]) FROM t WHERE id > 0) ORDER BY id",
        "SELECT id FROM t WHERE v = (SELECT mode(v) FROM t) ORDER BY id",
        "SELECT rank() OVER (ORDER BY v), count(*) OVER (PARTITION BY v) FROM t ORDER BY id",
        "SELECT v = max(v) OVER (ORDER BY id ROWS 2 PRECEDING) FROM t ORDER BY id",
        "SELECT count(*) FROM (SELECT v FROM t UNION SELECT v FROM t)",
        "SELECT count(*) FROM (SELECT v FROM t EXCEPT SELECT v FROM t WHERE id < 50)",
        "SELECT a.id, b.id FROM t a JOIN t b USING (v) ORDER BY 1, 2",
        "SELECT a.id, count(*) FROM t a JOIN t b ON a.v < b.v GROUP BY 1 ORDER BY 1",
        "SELECT a.v = b.v, a.v >= b.v, a.v IS DISTINCT FROM b.v, nullif(a.v, b.v) IS NULL,"
            + " greatest(a.v, b.v) = a.v, CASE a.v WHEN b.v THEN 1 END, [a.v] < [b.v]"
            + " FROM t a, t b ORDER BY a.id, b.id",
        "SELECT v > ALL (SELECT v FROM t WHERE id < 9) FROM t ORDER BY id",
      })
  void documentsActAsTheirPlaces(String query) throws SQLException {
    List<List<String>> expected = on("SELECT id, place AS v FROM texts", query);
    assertThat(expected).isNotEmpty();
    assertThat(on("SELECT id, written::JSON AS v FROM texts", query)).isEqualTo(expected);
    assertThat(on("FROM stored", query)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"v = ?", "? = v", "v IN (?, '77')", "v = ANY (ARRAY[?])", "? IN (SELECT v)"})
  void aParameterIsReadAsJson(String condition) throws SQLException {
    String query = "SELECT count(*) FROM stored WHERE " + condition;
    assertThat(value(connection, query, "{\"d\":1e0, \"b\":1}")).isEqualTo("2");
    assertFails("22032", () -> value(connection, query, "{"));
  }

  @Test
  void aStoredDocumentEqualsItsText() throws SQLException {
    assertThat(column(connection, "SELECT DISTINCT v = written FROM stored JOIN texts USING (id)"))
        .containsExactlyInAnyOrder("true", null);
    assertThat(value(connection, "SELECT count(*) FROM stored JOIN texts ON v = written"))
        .isEqualTo(value(connection, "SELECT count(*) FROM texts JOIN texts b USING (place)"));
    assertThat(
            value(connection, "SELECT count(*) FROM texts WHERE written IN (SELECT v FROM stored)"))
        .isEqualTo(value(connection, "SELECT count(written) FROM texts"));
  }

  @Test
  void spillingKeepsTheOrderAndTheGroups() throws SQLException {
    String documents =
        "WITH t AS (SELECT i, i // 2 AS n, (CASE i % 2 WHEN 0 THEN '{\"a\":0,\"n\":' || i // 2 ||"
            + " '}' ELSE '{\"n\":' || i // 2 || '.0, \"a\":0}' END)::JSON AS v FROM range(60000)"
            + " r(i)) ";
    try (Connection small = Sql.connect(catalog, "memory_limit=2MB")) {
      for (String query :
          List.of(
              "SELECT i FROM t ORDER BY %s DESC, i",
              "SELECT sum(i) FROM t GROUP BY %s ORDER BY 1",
              "SELECT count(*), sum(a.i * b.i) FROM t a JOIN t b USING (%s)")) {
        assertThat(Spills.operators(small, documents + query.formatted("v"))).isNotEmpty();
        assertThat(Sql.rows(small, documents + query.formatted("v")))
            .isEqualTo(Sql.rows(connection, documents + query.formatted("n")));
      }
    }
  }

  private static List<List<String>> on(String table, String query) throws SQLException {
    return Sql.rows(connection, "WITH t AS (" + table + ") " + query);
  }
}

package io.lancejdbc.search;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Row n of table {@code line} lies at (n, 0), and the last five of its thousand are red. */
class VectorSearchTest {
  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    for (long id = 0; id < 1_000; id++) {
      rows.add(row(id, id < 995 ? "grey" : "red", VectorValue.of(new float[] {id, 0})));
    }
    LanceTables.write(
        catalog.resolve("line.lance"),
        List.of(
            column("id", DataType.INTEGER),
            column("color", DataType.VARCHAR),
            column("v", DataType.vector(2, Float.SIZE))),
        rows);
    connection = Sql.connect(catalog);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private List<String> ids(String sql, Object... arguments) throws SQLException {
    return Sql.column(connection, sql, arguments);
  }

  private String plan(String sql) throws SQLException {
    return String.join("\n", ids("EXPLAIN " + sql));
  }

  private void index() throws SQLException {
    Sql.execute(connection, "CREATE INDEX ON line USING IVF_FLAT (v)");
  }

  @Test
  void everySpellingOfTheSortBecomesASearch() throws SQLException {
    index();
    for (String sql :
        List.of(
            "SELECT id FROM line ORDER BY l2_distance(v, [7.1, 0]) LIMIT 2",
            "SELECT id FROM line ORDER BY l2_distance(ARRAY[7.1, 0]::REAL[], v) FETCH FIRST 2 ROWS"
                + " ONLY",
            "SELECT id, v <-> '[7.1, 0]' AS d FROM line ORDER BY d, id DESC LIMIT 2",
            "SELECT * FROM (SELECT id, l2_distance(v, [7.1, 0]) d FROM line) WHERE id > 1 ORDER BY"
                + " 2 LIMIT 2",
            "SELECT id, _rowid, _fragid FROM line ORDER BY v <-> (SELECT [7.1, 0]) LIMIT 2")) {
      assertThat(plan(sql)).contains("LanceNearest", "index=v_idx");
      assertThat(ids(sql)).as(sql).containsExactly("7", "8");
    }
    assertThat(plan("SELECT id FROM line ORDER BY v <=> [1, 1] LIMIT 2"))
        .contains("cosine_distance")
        .endsWith(" exact");
    assertThat(ids("SELECT id FROM line ORDER BY v <-> [0, 0] DESC LIMIT 1"))
        .containsExactly("999");
  }

  @Test
  void tiesFollowTheFurtherKeysAndThenTheStoredOrder() throws SQLException {
    assertThat(ids("SELECT id FROM line ORDER BY v <=> [1, 0] LIMIT 3"))
        .containsExactly("1", "2", "3");
    assertThat(ids("SELECT id FROM line ORDER BY v <=> [1, 0], color DESC, id DESC LIMIT 2"))
        .containsExactly("999", "998");
    assertThat(ids("SELECT id FROM line ORDER BY v <-> [0, 1e7] LIMIT 3 OFFSET 1"))
        .containsExactly("1", "2", "3");
  }

  @Test
  void aRareFilterStillGivesEveryRow() throws SQLException {
    index();
    for (String where :
        List.of(
            "color = 'red'",
            "reverse(color) = 'der'",
            "id IN (SELECT id FROM line WHERE id > 994)")) {
      assertThat(ids("SELECT id FROM line WHERE " + where + " ORDER BY v <-> [0, 0] LIMIT 3"))
          .containsExactly("995", "996", "997");
    }
    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 2, 'color = ''red''')"))
        .containsExactly("995", "996");
    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 2) WHERE color = 'red'"))
        .isEmpty();
  }

  @Test
  void eachBoundVectorGetsItsOwnNeighbours() throws SQLException {
    index();
    for (String sql :
        List.of(
            "SELECT id FROM line ORDER BY v <-> ? LIMIT ?",
            "SELECT id FROM vector_search('line', 'v', ?, k => ?)")) {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        assertThat(statement.getMetaData().getColumnCount()).isOne();
        for (int x : List.of(10, 500)) {
          statement.setObject(1, new float[] {x, 1});
          statement.setInt(2, 1);
          assertThat(Sql.rows(statement.executeQuery()))
              .containsExactly(List.of(String.valueOf(x)));
        }
      }
    }
  }

  @Test
  void theFunctionAddsTheDistanceAsLanceReportsIt() throws SQLException {
    index();
    assertThat(
            Sql.rows(
                connection,
                "SELECT * FROM vector_search(line, ?, ?, k => 1, probes => ?, refine_factor => 3,"
                    + " ef => 9)",
                "V",
                "[3, 4]",
                2))
        .containsExactly(List.of("3", "grey", "[3.0, 0.0]", "16.0"));
    assertThat(
            ids(
                "SELECT _distance FROM vector_search('main.line', query => [2, 5], column => 'v',"
                    + " metric => 'dot', k => 1)"))
        .containsExactly("-1997.0");
    assertThat(ids("SELECT count(*) FROM vector_search('line', 'v', [0, 0])"))
        .containsExactly("10");
    assertThat(ids("SELECT count(*) FROM vector_search('line', 'v', [0, 0], 5000)"))
        .containsExactly("1000");
    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 0)")).isEmpty();
    assertThat(ids("SELECT id FROM vector_search('line', 'v', NULL)")).isEmpty();
    assertThat(plan("SELECT id FROM vector_search('line', 'v', [0, 0])")).contains("index=v_idx");
    assertThat(plan("SELECT id FROM vector_search('line', 'v', [0, 0], exact => true)"))
        .endsWith(" exact");
  }

  @Test
  void theTableMayBeAParameter() throws SQLException {
    Sql.execute(
        connection, "CREATE TABLE \"far-off\" AS SELECT -id AS id, v FROM line WHERE id > 90");
    String sql = "SELECT id FROM vector_search(?, 'v', [0, 0], 1)";

    assertThat(ids(sql, "line")).containsExactly("0");
    assertThat(ids(sql, "far-off")).containsExactly("-91");
    assertThat(ids(sql, catalog.resolve("line.lance").toString())).containsExactly("0");
    assertThat(ids(sql + " VERSION AS OF 1", "main.line")).containsExactly("0");
    assertFails("07001", () -> ids(sql, 5));
    try (Connection confined = Sql.connect(catalog, "file_access=false")) {
      assertFails("42501", () -> Sql.rows(confined, sql, catalog.resolve("line.lance").toString()));
    }
  }

  @Test
  void aLargeTableFetchesItsWideColumnsForTheNearestRowsAlone() throws SQLException {
    Sql.execute(
        connection,
        "CREATE TABLE wide AS SELECT n, repeat(md5(n::VARCHAR), 40) AS text, [n, 0]::VECTOR(2) AS v"
            + " FROM generate_series(1, 6000) s(n)");

    assertThat(
            Sql.rows(
                connection,
                "SELECT n, text = repeat(md5(n::VARCHAR), 40) FROM wide ORDER BY v <-> [70.9, 0]"
                    + " LIMIT 2"))
        .containsExactly(List.of("71", "true"), List.of("70", "true"));
  }

  @Test
  @Tag("library")
  void aDataFileIsSortedButNotSearched() throws SQLException {
    String file = "'" + catalog.resolve("line.parquet") + "'";
    Sql.execute(connection, "COPY line TO " + file);

    assertThat(ids("SELECT id FROM " + file + " ORDER BY v <-> [7, 0] LIMIT 1"))
        .containsExactly("7");
    assertFails("0A000", () -> ids("SELECT id FROM vector_search(" + file + ", 'v', [7, 0])"));
  }

  @Test
  void lateralFindsTheNeighboursOfEachRow() throws SQLException {
    List<String> queries =
        List.of(
            "SELECT s.id FROM line q, LATERAL vector_search('line', 'v', q.v, 1, 'id > ' || q.id) s"
                + " WHERE q.id IN (4, 40) ORDER BY 1",
            "SELECT s.id FROM line q CROSS JOIN vector_search('line', 'v', [q.id + 1, 0], 1) s"
                + " WHERE q.id IN (4, 40) ORDER BY 1",
            "SELECT s.id FROM line q, LATERAL (SELECT id FROM line WHERE id > q.id ORDER BY v <->"
                + " q.v LIMIT 1) s WHERE q.id IN (4, 40) ORDER BY 1",
            "SELECT (SELECT id FROM line ORDER BY v <-> [q.id + 0.9, 0] LIMIT 1) FROM line q WHERE"
                + " q.id IN (4, 40) ORDER BY 1");
    for (int round = 0; round < 2; round++) {
      for (String sql : queries) {
        assertThat(ids(sql)).as(sql).containsExactly("5", "41");
      }
      Sql.execute(connection, "CREATE INDEX IF NOT EXISTS ON line USING IVF_FLAT (v)");
    }
  }

  @Test
  void aSearchReadsAnEarlierVersion() throws SQLException {
    Sql.execute(connection, "DELETE FROM line WHERE id < 10");

    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 1)")).containsExactly("10");
    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 1, version => ?)", 1))
        .containsExactly("0");
    assertThat(ids("SELECT s.id FROM vector_search('line', 'v', [0, 0], 1) VERSION AS OF 1 s"))
        .containsExactly("0");
    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 1, timestamp => now())"))
        .containsExactly("10");
    assertThat(ids("SELECT id FROM line VERSION AS OF 1 ORDER BY v <-> [0, 0] LIMIT 1"))
        .containsExactly("0");
  }

  @Test
  void aSearchSeesTheWritesOfItsTransaction() throws SQLException {
    index();
    connection.setAutoCommit(false);
    Sql.execute(connection, "INSERT INTO line VALUES (-1, 'new', [0.2, 0])");
    Sql.execute(connection, "DELETE FROM line WHERE id = 0");

    assertThat(ids("SELECT id FROM line ORDER BY v <-> [0, 0] LIMIT 2")).containsExactly("-1", "1");
    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 2)"))
        .containsExactly("-1", "1");
    assertThat(Sql.rows(connection, "SHOW INDEXES FROM line").get(0)).endsWith("999", "1");
    connection.rollback();
    assertThat(ids("SELECT id FROM vector_search('line', 'v', [0, 0], 2)"))
        .containsExactly("0", "1");
  }

  @Test
  void aQueryThatIsNoVectorOfTheColumnIsAnError() throws SQLException {
    index();
    for (String sql :
        List.of(
            "SELECT id FROM line ORDER BY v <-> ? LIMIT 1",
            "SELECT id FROM vector_search('line', 'v', ?)")) {
      assertFails("22023", () -> ids(sql, new float[3])).hasMessageContaining("dimension 3");
      assertFails("22023", () -> ids(sql, new float[] {1, Float.NaN})).hasMessageContaining("NaN");
      assertFails("22023", () -> ids(sql, new float[] {Float.POSITIVE_INFINITY, 1}));
    }
    assertFails(
        "22023",
        () -> ids("SELECT id FROM vector_search('line', 'v', [0, 0], metric => 'cosine')"));
  }

  @Test
  void badArgumentsAreNamed() {
    Map<String, String> states = new LinkedHashMap<>();
    states.put("'line', 'color', [0, 0]", "42804");
    states.put("'line', 'w', [0, 0]", "42703");
    states.put("'lane', 'v', [0, 0]", "42P01");
    states.put("'line', 'v'", "42883");
    states.put("'line', 'v', 5", "42883");
    states.put("'line', 'v', [0, 0], probez => 1", "42883");
    states.put("'line', 'v', [0, 0], 1, k => 2", "42601");
    states.put("'line', 'v', [0, 0], k => -1", "22023");
    states.put("'line', 'v', [0, 0], probes => 0", "22023");
    states.put("'line', 'v', [0, 0], metric => 'hamming'", "22023");
    states.put("'line', 'v', [0, 0], filter => 'id = 1) OR (id = 2'", "42601");
    states.put("'line', 'v', [0, 0], filter => 'shade = 1'", "42703");
    states.put("'line', 'v', [0, 0], filter => 'id + 1'", "42804");
    states.put("lower('LINE'), 'v', [0, 0]", "0A000");
    states.forEach(
        (arguments, state) ->
            assertFails(state, () -> ids("SELECT id FROM vector_search(" + arguments + ")")));
  }

  @Test
  void theOldEntriesOfRowsWithStableIdsHideNoNeighbour() throws SQLException {
    Sql.execute(
        connection,
        "CREATE TABLE t WITH (stable_row_ids = true, max_rows_per_file = 300) AS SELECT * FROM"
            + " line");
    Sql.execute(connection, "CREATE INDEX ON t USING ivf_flat (v)");
    Sql.execute(connection, "CREATE INDEX ON t (color)");
    Sql.execute(connection, "INSERT INTO t SELECT id + 1000, color, ARRAY[2000, 0] FROM line");
    String nearest = "SELECT id FROM vector_search('t', 'v', ARRAY[0, 0], 3)";
    Sql.execute(connection, "UPDATE t SET v = ARRAY[5000, 0] WHERE id < 10");
    assertThat(ids(nearest)).containsExactly("10", "11", "12");
    Sql.execute(connection, "UPDATE t SET v = ARRAY[5000 + id, 0] WHERE id < 600 OR id > 1002");
    assertThat(ids(nearest)).containsExactly("600", "601", "602");
  }
}

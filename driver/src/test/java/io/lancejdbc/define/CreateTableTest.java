package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Listings;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.junit.jupiter.api.Test;
import org.lance.index.IndexType;
import org.lance.schema.LanceField;

/** Columns, constraints and options. */
final class CreateTableTest extends EmptyCatalog {
  /** Each type, and a value of it. */
  static final Map<String, String> SAMPLES = new LinkedHashMap<>();

  static {
    SAMPLES.put("BOOLEAN", "true");
    SAMPLES.put("TINYINT", "-128");
    SAMPLES.put("SMALLINT", "32767");
    SAMPLES.put("INTEGER", "7");
    SAMPLES.put("BIGINT", "9223372036854775807");
    SAMPLES.put("REAL", "0.5");
    SAMPLES.put("DOUBLE", "1e300");
    SAMPLES.put("DECIMAL(38,10)", "1234567890123456789012345678.0123456789");
    SAMPLES.put("VARCHAR(2)", "'é😀'");
    SAMPLES.put("JSON", "'{\"a\":[1]}'");
    SAMPLES.put("VARBINARY", "X'00ff'");
    SAMPLES.put("BLOB", "X'0102'");
    SAMPLES.put("DATE", "'2030-05-06'");
    SAMPLES.put("TIME(0)", "'07:08:09'");
    SAMPLES.put("TIME(9)", "'07:08:09.123456789'");
    SAMPLES.put("TIMESTAMP(2)", "'2030-05-06 07:08:09.12'");
    SAMPLES.put("TIMESTAMPTZ(9)", "'2030-05-06 07:08:09.123456789+05:30'");
    SAMPLES.put("INTERVAL", "'1 day 2 seconds'");
    SAMPLES.put("INTERVAL(3)", "'1.5 seconds'");
    SAMPLES.put("VECTOR(2)", "[1, 2]");
    SAMPLES.put("VECTOR(2, HALF)", "[1, 2]");
    SAMPLES.put("VECTOR(2, DOUBLE)[]", "[[1, 2]]");
    SAMPLES.put("VARCHAR(3)[]", "['a', NULL]");
    SAMPLES.put("STRUCT(\"select\" INTEGER, \"a.b\" VARCHAR(1)[])", "ROW(1, ['x'])");
    SAMPLES.put("MAP(VARCHAR(4), INTEGER)", "map('k', 1)");
  }

  static String sample(String type) {
    return "CAST(" + SAMPLES.get(type) + " AS " + type + ")";
  }

  @Test
  void everyTypeIsDeclaredReadBackAndCopied() throws SQLException {
    List<String> types = List.copyOf(SAMPLES.keySet());
    for (List<String> chosen : List.of(types, types.subList(0, types.size() - 1))) {
      String columns =
          IntStream.range(0, chosen.size())
              .mapToObj(i -> "c" + i + " " + chosen.get(i))
              .collect(Collectors.joining(","));
      String values =
          chosen.stream().map(CreateTableTest::sample).collect(Collectors.joining(", "));
      run("CREATE OR REPLACE TABLE t (" + columns + ")", "INSERT INTO t SELECT " + values);
      run("INSERT INTO t (c0) VALUES (NULL)", "CREATE OR REPLACE TABLE u AS SELECT * FROM t");
      assertThat(definition("t")).isEqualTo("CREATE TABLE main.t (" + columns + ")");
      assertThat(rows("SELECT * FROM u"))
          .containsExactly(rows("SELECT " + values).get(0), "null ".repeat(chosen.size()).strip());
    }
  }

  @Test
  void aDefinitionRunsAgainAndShowsInMetadata() throws SQLException {
    String create =
        "CREATE TABLE main.\"my table\" (\"from\" INTEGER NOT NULL COMMENT 'it''s 😀',s VARCHAR(3)"
            + " NOT NULL DEFAULT 'a' || 'b',PRIMARY KEY (s, \"from\")) COMMENT 'all' WITH"
            + " (file_version = '2.0', max_rows_per_file = 2, stable_row_ids = true)";
    run(create.replace(" NOT NULL", ""));
    assertThat(definition("\"my table\"")).isEqualTo(create);
    DatabaseMetaData metadata = connection.getMetaData();
    assertThat(
            Listings.of(
                metadata.getColumns(null, null, "my table", "s"),
                "COLUMN_SIZE",
                "COLUMN_DEF",
                "IS_NULLABLE"))
        .containsExactly("3 'a' || 'b' NO");
    assertThat(
            Listings.of(metadata.getPrimaryKeys(null, null, "my table"), "COLUMN_NAME", "KEY_SEQ"))
        .containsExactly("from 2", "s 1");
    assertThat(rows("DESCRIBE \"my table\"").get(1))
        .startsWith("s VARCHAR(3) NO PRI null 'a' || 'b'");
    run("INSERT INTO \"my table\" (\"from\") VALUES (1), (2), (3)");
    fails("23505", "INSERT INTO \"my table\" VALUES (1, 'ab')");
    fails("22001", "INSERT INTO \"my table\" VALUES (4, 'long')");
    LanceTables.with(
        root.resolve("my table.lance"),
        dataset -> {
          assertThat(dataset.getLanceFileFormatVersion()).isEqualTo("2.0");
          assertThat(dataset.hasStableRowIds()).isTrue();
          assertThat(dataset.getFragments()).hasSize(2);
          assertThat(dataset.getLanceSchema().getUnenforcedPrimaryKey())
              .extracting(LanceField::getName)
              .containsExactly("s", "from");
        });
  }

  @Test
  void aVectorIsAFixedSizeList() throws SQLException {
    run("CREATE TABLE e (v VECTOR(3))");
    LanceTables.with(
        root.resolve("e.lance"),
        dataset ->
            assertThat(dataset.getSchema().findField("v").getType())
                .isEqualTo(new ArrowType.FixedSizeList(3)));
    fails("22000", "INSERT INTO e VALUES ([1, 2])");
  }

  @Test
  void aQuerysColumnsAreNullableAndUnbounded() throws SQLException {
    run("CREATE TABLE t (i INT PRIMARY KEY, s VARCHAR(2) DEFAULT 'x') AS VALUES (1, 'a')");
    run("CREATE TABLE u (id) AS SELECT *, NULL AS n, [s] AS l FROM t WITH NO DATA");
    assertThat(definition("u"))
        .isEqualTo("CREATE TABLE main.u (id INTEGER,s VARCHAR,n VARCHAR,l VARCHAR[])");
    assertThat(rows("SELECT * FROM u")).isEmpty();
  }

  @Test
  void replacingForgetsOptionsAndWarnsOfIndexes() throws SQLException {
    run("CREATE TABLE t WITH (rows_per_file = 1, file_version = '2.2') AS SELECT 1 AS i");
    LanceTables.index(root.resolve("t.lance"), "i", IndexType.BTREE);
    fails("0A000", "CREATE OR REPLACE TABLE t (i INT) WITH (stable_row_ids = true)");
    assertThat(warnings("CREATE OR REPLACE TABLE t (i INT)"))
        .containsExactly("Index i_idx was dropped");
    assertThat(definition("t")).isEqualTo("CREATE TABLE main.t (i INTEGER)");
  }

  @Test
  void whatLanceCannotStoreOrReadIsRefused() {
    for (String name : List.of("_rowid", "_rowaddr", "a.b", "a`b", "😀")) {
      fails("42602", "CREATE TABLE t (" + SqlText.quotedName(name) + " INT)");
    }
    fails("42602", "CREATE TABLE t (s STRUCT(\"a`b\" INT))");
    fails("42602", "CREATE TABLE t AS SELECT 1.5 AS \"1.5\"");
    fails("42701", "CREATE TABLE t AS SELECT 1 AS a, 2 AS a");
    fails("42703", "CREATE TABLE t (a INT, PRIMARY KEY (b))");
    fails("42701", "CREATE TABLE t (a INT, PRIMARY KEY (a, A))");
    fails("0A000", "CREATE TABLE t (a INT[] PRIMARY KEY)");
    fails("0A000", "CREATE TABLE t AS SELECT INTERVAL '1' YEAR AS a");
    fails("0A000", "CREATE TABLE t (m MAP(INT, INT)) WITH (file_version = '2.1')");
    fails("42601", "CREATE TABLE t");
    fails("42601", "CREATE TABLE t (a INT) AS SELECT 1, 2");
    fails("22018", "CREATE TABLE t (a INT DEFAULT 'x')");
    fails("42703", "CREATE TABLE t (a INT, b INT DEFAULT a)");
    fails("22023", "CREATE TABLE t (a INT) WITH (colour = 'red')");
    fails("22023", "CREATE TABLE t (a INT) WITH (file_version = '9')");
    fails("22023", "CREATE TABLE t (a INT) WITH (max_rows_per_file = 0)");
    assertThat(folders()).isEmpty();
  }

  @Test
  void aJsonNumberThatLanceWouldLoseIsRefused() throws SQLException {
    String extremes = "[18446744073709551615,-9223372036854775808,0.1]";
    run("CREATE TABLE t AS SELECT '" + extremes + "'::JSON AS j");
    for (String number :
        List.of(
            "2e400",
            "1e-400",
            "9007199254740993.0",
            "18446744073709551617",
            "-9223372036854775809")) {
      fails("22003", "INSERT INTO t VALUES ('{\"a\": [" + number + "]}')");
      fails("22003", "CREATE TABLE u AS SELECT '" + number + "'::JSON AS j");
    }
    run("BEGIN");
    fails("22032", "INSERT INTO t VALUES ('\"\\ud800\"')");
    run("COMMIT");
    assertThat(rows("SELECT j FROM t")).containsExactly(extremes);
  }

  @Test
  void aStoredQuotientGivesUpFractionDigitsBeforeItOverflows() throws SQLException {
    for (String kind : List.of("TABLE", "TEMP TABLE")) {
      run(
          "CREATE "
              + kind
              + " t AS SELECT 1.0 / max(n) AS q, avg(x) AS a FROM (VALUES (2::BIGINT,"
              + " 400000::DECIMAL(10,2))) v(n, x)");
      assertThat(rows("SELECT round(q + 1000000000000, 1), round(a * a * a) FROM t"))
          .containsExactly("1000000000000.5 64000000000000000");
      assertThat(rows("SELECT round(sum(q)), round(sum(a)) FROM t, range(300000)"))
          .containsExactly("150000 120000000000");
      assertThat(rows("SELECT round(max(q)) FROM (SELECT q FROM t UNION SELECT 1000000000000)"))
          .containsExactly("1000000000000");
      run("DROP TABLE t");
    }
  }

  @Test
  void theLabelOfAnExpressionLosesItsDots() throws SQLException {
    run("CREATE TABLE t AS SELECT o.k, sum(o.n), 1.5 FROM (VALUES (1, 2)) o(k, n) GROUP BY o.k");
    assertThat(rows("SELECT k, \"sum(o_n)\", \"1_5\" FROM t")).containsExactly("1 2 1.5");
  }

  @Test
  void severalTablesAreDroppedOnlyIfAllExist() throws SQLException {
    run("CREATE TABLE a (x INT)", "CREATE TABLE b (x INT)", "CREATE TEMP TABLE c (x INT)");
    fails("42P01", "DROP TABLE a, c, missing");
    assertThat(rows("SHOW TABLES")).containsExactly("a", "b", "c");
    run("DROP TABLE a, c, a, c", "DROP TABLE IF EXISTS missing, b");
    assertThat(tables()).isEmpty();
  }

  @Test
  void anIndexIsFoundWithoutItsTable() throws SQLException {
    run("CREATE TABLE a (x INT)", "CREATE TABLE b (x INT)");
    run("CREATE INDEX i ON a (x DESC)", "CREATE INDEX i ON b (x)");
    fails("42P09", "DROP INDEX i");
    run(
        "DROP INDEX i ON a",
        "DROP INDEX main.I",
        "DROP INDEX IF EXISTS i",
        "DROP INDEX IF EXISTS s.i");
    assertThat(rows("SHOW INDEXES FROM b")).isEmpty();
    fails("42704", "DROP INDEX i");
  }
}

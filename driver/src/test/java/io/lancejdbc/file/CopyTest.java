package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CopyTest extends FileFixture {
  @Test
  void everyFormatRoundTripsEveryType() throws Exception {
    String columns =
        "(i BIGINT, b BOOLEAN, f REAL, d DOUBLE, n DECIMAL(30,3), s VARCHAR, x VARBINARY, day DATE,"
            + " t TIME, ts TIMESTAMP(9), tz TIMESTAMPTZ, span INTERVAL, v VECTOR(2), a VARCHAR[], r"
            + " STRUCT(k INTEGER, s VARCHAR), m MAP(VARCHAR, INTEGER), j JSON)";
    run("CREATE TABLE source " + columns);
    run("CREATE TABLE target " + columns);
    run(
        "INSERT INTO source VALUES (9223372036854775807, true, 0.1, 'NaN',"
            + " 123456789012345678901.234, 'a,\"b\"\r\n"
            + "ç', '\\x00ff', '2030-03-04', '01:02:03.5', '2030-01-02 03:04:05.123456789',"
            + " '2030-01-02 03:04:05+02', '1 day 02:00:00', '[1.5, 2]', '[a, NULL, \"b,c\"]', '(1,"
            + " x)', '{k=1}', '{\"a\":[1]}')");
    run(
        "INSERT INTO source (s) VALUES (''), (NULL), (' x '), ('NULL'), ('N/A'), ('=1'), ('007'),"
            + " ('1,234')");
    List<String> expected = rows("SELECT *, s IS NULL FROM source");
    for (String name : List.of("a.csv", "a.tsv", "a.csv.gz", "a.json", "a.jsonl.gz", "a.parquet")) {
      assertThat(run("COPY source TO '@/" + name + "'")).isEqualTo(9);
      assertThat(run("COPY target FROM '@/" + name + "'")).as(name).isEqualTo(9);
      assertThat(rows("SELECT *, s IS NULL FROM target")).as(name).isEqualTo(expected);
      run("DELETE FROM target");
    }
  }

  @Test
  void takesOptionsWithoutParentheses() throws Exception {
    run("CREATE TABLE t (a INT, b VARCHAR)");
    run("COPY (SELECT 1 AS a, NULL AS b) TO '@/a.out' WITH CSV HEADER DELIMITER ';' NULL AS '-'");
    assertThat(read("a.out")).isEqualTo("a;b\n1;-\n");
    run("COPY t FROM '@/a.out' DELIMITER ';' NULL '-' CSV HEADER QUOTE '\"' ESCAPE '\\';");
    assertThat(rows("SELECT a, b IS NULL FROM t")).containsExactly("1|true");
    fails("22023", "COPY t FROM '@/a.out' CSV HEADR").hasMessageContaining("header");
  }

  @Test
  void aLoneColumnKeepsItsNulls() throws Exception {
    for (String options : List.of("", " (null 'NA')")) {
      run(
          "COPY (SELECT * FROM (VALUES (NULL), (''), ('a;b'), ('NA'), (NULL)) v (s)) TO '@/a"
              + options.length()
              + ".csv'"
              + options);
    }
    assertThat(rows("SELECT coalesce(s, '-') FROM '@/a0.csv'"))
        .containsExactly("-", "", "a;b", "NA", "-");
    assertThat(rows("SELECT coalesce(s, '-') FROM read_csv('@/a12.csv', nullstr => 'NA')"))
        .containsExactly("-", "", "a;b", "NA", "-");
  }

  @Test
  void matchesColumnsByNameOrPosition() throws Exception {
    run("CREATE TABLE t (id INTEGER, order_date DATE, zip VARCHAR DEFAULT 'none')");
    write("named.csv", " Order Date ,ID\n31 Jan 2030,1.0\n");
    write("bare.txt", "2,2030-01-02,007\n");
    write("foreign.csv", "nr,datum,plz\n3,2030-01-03,008\n");
    write("listed.csv", "009,4\n");
    run("COPY t FROM '@/named.csv'");
    run("COPY t FROM '@/bare.txt'");
    run("COPY t FROM '@/foreign.csv' WITH (FORMAT csv, HEADER)");
    run("COPY t (zip, id) FROM '@/listed.csv'");
    assertThat(rows("SELECT * FROM t"))
        .containsExactly("1|2030-01-31|none", "2|2030-01-02|007", "3|2030-01-03|008", "4|null|009");
    write("typo.csv", "zip,idd\n1,2\n");
    fails("22000", "COPY t FROM '@/typo.csv'").hasMessageContainingAll("idd", "match");
    write("unsure.csv", "a\nb\n");
    fails("22000", "COPY t (zip) FROM '@/unsure.csv'").hasMessageContaining("header");
  }

  @Test
  void matchesTheFieldsOfStructsByName() throws Exception {
    for (String format : List.of("parquet", "jsonl")) {
      List<String> structs =
          List.of(
              "{'w': 640, 'h': 480}",
              "{'h': 720, 'fps': 30}",
              "{'fps': 24, 'h': 1, 'w': 2}",
              "{'w': 3}");
      for (String struct : structs) {
        run(
            "COPY (SELECT %1$s AS m, [{'in': %1$s}] AS l) TO '@/s%2$d.%3$s'"
                .formatted(struct, structs.indexOf(struct), format));
      }
      run(
          "CREATE OR REPLACE TABLE t (m STRUCT(fps INT, h INT, w INT), l STRUCT(\"in\" STRUCT(h"
              + " INT, w INT, fps INT))[])");
      String shards = "'@/s*." + format + "'";
      run("COPY t FROM " + shards);
      for (String from : List.of(shards, "t")) {
        for (String fields :
            List.of("m.w, m.h, m.fps", "l[1].\"in\".w, l[1].\"in\".h, l[1].\"in\".fps")) {
          assertThat(rows("SELECT " + fields + " FROM " + from))
              .as("%s of %s", fields, from)
              .containsExactly("640|480|null", "null|720|30", "2|1|24", "3|null|null");
        }
      }
    }
  }

  @Test
  void aBadRowLoadsNothing() throws Exception {
    run("CREATE TABLE t (id INTEGER NOT NULL, s VARCHAR(3))");
    for (List<String> bad :
        List.of(
            List.of("x,a", "22018", "id"),
            List.of("1.5,a", "22018", "id"),
            List.of("3000000000,a", "22003", "id"),
            List.of(",a", "23502", "id"),
            List.of("1,long", "22001", "s"))) {
      write("a.csv", "id,s\n" + "1,a\n".repeat(5000) + bad.get(0));
      fails(bad.get(1), "COPY t FROM '@/a.csv'")
          .hasMessageContaining("line 5002, column " + bad.get(2));
    }
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void joinsTheTransaction() throws Exception {
    run("CREATE TABLE t (id INTEGER)");
    write("a.csv", "id\n1\n");
    run("BEGIN");
    run("COPY t FROM '@/a.csv'");
    write("a.csv", "id\n2\n");
    assertThat(rows("SELECT id FROM t UNION ALL SELECT id FROM '@/a.csv'"))
        .containsExactly("1", "2");
    run("ROLLBACK");
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void neverLeavesHalfAFileAndOverwritesOnlyWhenTold() throws Exception {
    String failing = "COPY (SELECT 1 / (99999 - n) FROM range(100000) r (n)) TO ";
    for (String name : List.of("a.csv", "a.json", "a.parquet")) {
      fails("22012", failing + "'@/" + name + "'");
      assertThat(folder).isEmptyDirectory();
    }
    write("a.csv", "old");
    fails("58P02", "COPY (SELECT 1 AS a) TO '@/a.csv'").hasMessageContaining("overwrite");
    fails("22012", failing + "'@/a.csv' (overwrite)");
    assertThat(read("a.csv")).isEqualTo("old");
    try (PreparedStatement copy =
        connection.prepareStatement(located("COPY (SELECT ? AS a) TO '@/a.csv' (overwrite)"))) {
      copy.setInt(1, 7);
      assertThat(copy.executeUpdate()).isEqualTo(1);
    }
    assertThat(read("a.csv")).isEqualTo("a\n7\n");
    fails("58030", "COPY (SELECT 1) TO '@/missing/a.csv'");
  }

  @Test
  void guardsFormulasOnRequest() throws Exception {
    String query = "COPY (SELECT '=1+1' AS a, -1 AS \"@b\", ' +x' AS c) TO ";
    run(query + "'@/plain.csv'");
    run(query + "'@/guarded.csv' (escape_formulas)");
    assertThat(read("plain.csv")).isEqualTo("a,@b,c\n=1+1,-1,\" +x\"\n");
    assertThat(read("guarded.csv")).isEqualTo("a,'@b,c\n'=1+1,-1,' +x\n");
  }

  @Test
  void refusesUris() throws Exception {
    run("CREATE TABLE t (id INTEGER)");
    for (String sql : List.of("SELECT * FROM '%s'", "COPY t FROM '%s'", "COPY t TO '%s'")) {
      fails("0A000", sql.formatted("other://user:secret@place/a.csv"))
          .hasMessageContaining("local")
          .hasMessageNotContaining("secret");
    }
  }

  @Test
  void fileAccessCanBeDeniedForGood() throws Exception {
    run("CREATE TABLE t (id INTEGER)");
    Path file = write("a.csv", "id\n1\n");
    connection.close();
    connection = Sql.connect(catalog, "file_access=false");
    assertThatThrownBy(() -> run("SET file_access = true")).isInstanceOf(SQLException.class);
    for (String sql :
        List.of(
            "SELECT * FROM '@/a.csv'",
            "SELECT * FROM '@/missing.parquet'",
            "SELECT * FROM read_json('@/a.csv')",
            "EXPLAIN SELECT * FROM read_csv('@/a.csv')",
            "DESCRIBE '@/a.csv'",
            "CREATE TABLE u AS SELECT * FROM '@/a.csv'",
            "INSERT INTO t SELECT * FROM '@/a.csv'",
            "COPY t FROM '@/a.csv'",
            "SET temp_directory = '@/spill'",
            "SELECT * FROM read_parquet('@/*.parquet')",
            "SELECT * FROM t WHERE id IN (SELECT id FROM '@/a.txt')",
            "SELECT * FROM '@/a.lance' VERSION AS OF 1",
            "CREATE TEMP VIEW v AS SELECT * FROM '@/a.csv'",
            "MERGE INTO t USING '@/a.csv' s ON t.id = s.id WHEN MATCHED THEN DELETE",
            "INSERT INTO '@/a.lance' VALUES (1)",
            "DELETE FROM '@/a.lance'",
            "SHOW CREATE TABLE '@/a.lance'",
            "SHOW VERSIONS FROM '@/a.lance'",
            "SHOW INDEXES FROM '@/a.lance'",
            "CREATE INDEX ON '@/a.lance' (id)",
            "ALTER TABLE '@/a.lance' ADD COLUMN n INT",
            "OPTIMIZE '@/a.lance'",
            "VACUUM '@/a.lance'",
            "COPY t TO '@/b.csv'")) {
      fails("42501", sql).hasMessageContaining("file_access");
    }
    assertThat(folder.toFile().list()).containsExactly(file.getFileName().toString());
  }
}

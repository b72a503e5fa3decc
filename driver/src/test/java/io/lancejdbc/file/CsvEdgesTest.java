package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The rows of a CSV file that only look like data, and those that only look like something else.
 */
class CsvEdgesTest extends FileFixture {
  private List<String> load(String text) throws Exception {
    write("a.csv", text);
    return rows("SELECT * FROM '@/a.csv'");
  }

  private List<String> reload(String options) throws Exception {
    return rows("SELECT * FROM read_csv('@/a.csv', " + options + ")");
  }

  private void refuses(String text, String... words) throws Exception {
    write("a.csv", text);
    fails("22000", "SELECT * FROM '@/a.csv'").hasMessageContainingAll(words);
  }

  @Test
  void dropsTheHeadersOfJoinedFiles() throws Exception {
    for (String header :
        List.of("id,n\n", "\nid,n\n", "\uFEFFid,n\r\n", "\uFEFF\"id\",\"n\"\n", ",\nid,n,\n")) {
      assertThat(load(header + "1,2\n" + header + header + "3,4\n"))
          .as(header)
          .containsExactly("1|2", "3|4");
      assertThat(columns("'@/a.csv'")).as(header).isEqualTo("id BIGINT, n BIGINT");
    }
    assertThat(load("id,n\n" + "1,2\n".repeat(500) + "ID,N\n3,4\n")).hasSize(501);
    assertThat(rows("SELECT count(*) FROM '@/a.csv'")).containsExactly("501");
    assertThat(reload("skip_repeated_header => false")).hasSize(502);
    assertThat(load("id\n1\nid\n2\n")).containsExactly("1", "2");
    assertThat(load("\uFEFF1,2\n\uFEFF3,4\n")).containsExactly("1|2", "3|4");
    write("a.csv", "w,h\nkg,cm\n1,2\n".repeat(2));
    assertThat(reload("skip_after_header => 1")).containsExactly("1|2", "1|2");
    refuses("id,n\n1,2\n5,6\nn,id\n3,4\n", "line 4", "another order");
  }

  @Test
  void asksWhereARepeatedHeaderCouldBeData() throws Exception {
    refuses("a,b\nx,y\na,b\nz,w\n", "line 3", "skip_repeated_header");
    assertThat(reload("skip_repeated_header => true")).containsExactly("x|y", "z|w");
    assertThat(load("word\nthe\nword\n")).containsExactly("the", "word");
    write("a.csv", "a,b\n1,2\na,b\n");
    run("CREATE TABLE t (a VARCHAR, b VARCHAR)");
    fails("22000", "COPY t FROM '@/a.csv'").hasMessageContaining("skip_repeated_header");
    assertThat(run("COPY t FROM '@/a.csv' (skip_repeated_header false)")).isEqualTo(2);
  }

  @Test
  void takesYearsDatesAndPositionsForNames() throws Exception {
    for (String header :
        List.of("land,1990,2000", "land,2030-01-01,2030-01-02", "Sales\nland,1/22/20,1/23/20")) {
      assertThat(load(header + "\nA,1,2\nB,3,4\n")).as(header).containsExactly("A|1|2", "B|3|4");
    }
    assertThat(load(",0,1\n0,5,6\n1,7,8\n")).containsExactly("0|5|6", "1|7|8");
    assertThat(load("0,1\n1.5,2.5\n")).containsExactly("1.5|2.5");
    refuses("land,2020\nA,1.5\n", "line 1", "header");
    assertThat(reload("header => true")).containsExactly("A|1.5");
    refuses("0,1,2\n5,6,7\n", "line 1", "header");
    assertThat(reload("header => false")).hasSize(2);
    for (String data :
        List.of("Al,1990,2000\nBo,1985,2010\n", "a,2030-01-01\nb,2030-01-02\n", "0,1\n1,1\n")) {
      assertThat(load(data)).as(data).hasSize(2);
    }
  }

  @Test
  void stopsAtTotalsNotesAndRules() throws Exception {
    refuses("k,n\na,1\nb,2\nTotal,3\n", "line 4", "total", "skip_footer to 1");
    refuses("k,n\na,1\nTotal,1\n,\nSource: ONS,\nDraft,\n", "line 3", "skip_footer to 3");
    assertThat(reload("skip_footer => 3")).containsExactly("a|1");
    refuses("k,n\n1,1\n2,2\nSource: ONS,\n", "line 4", "note");
    refuses("k,n\na,1\n,\nSource: ONS,\n", "line 4", "note");
    refuses("id\n1\n2\n(2 rows)\n", "line 4", "skip_footer");
    refuses("id,n\n--,-\n1,2\n", "line 2", "skip_after_header");
    refuses("k,n\n,-\na,2\n", "line 2", "skip_after_header");
    assertThat(load("k,n\na,1\nb,\n")).hasSize(2);
    assertThat(load("sex,n\nf,1\nTotal,1\nf,2\nTotal,2\n")).hasSize(4);
  }

  @Test
  void readsBackItsOwnRowsThatLookLikeAFooter() throws Exception {
    for (String values : List.of("('a', 1), ('Total', 1)", "('1', 1), ('x', NULL)")) {
      run("CREATE OR REPLACE TABLE t AS SELECT * FROM (VALUES " + values + ") v(k, n)");
      run("COPY t TO '@/t.csv' (overwrite)");
      assertThat(rows("SELECT * FROM '@/t.csv'")).isEqualTo(rows("SELECT * FROM t"));
    }
  }

  @Test
  void readsAllDottedDatesOfAColumnInOneOrder() throws Exception {
    assertThat(load("d\n03.04.2030\n01.13.2030\n")).containsExactly("2030-03-04", "2030-01-13");
    assertThat(load("d\n03.04.2030\n")).containsExactly("2030-04-03");
    assertThat(reload("date_order => 'mdy'")).containsExactly("2030-03-04");
  }

  @Test
  void keepsAsTextTheTimestampsThatNoTypeHolds() throws Exception {
    List<String> times = List.of("2030-01-01 00:00:00.1234567", "9999-12-31 23:59:59.9999999");
    assertThat(load("t\n" + String.join("\n", times))).isEqualTo(times);
    write("a.json", "[\"" + String.join("\",\"", times) + "\"]");
    assertThat(rows("SELECT * FROM '@/a.json'")).isEqualTo(times);
  }

  @Test
  void loadsNamesThatLanceCannotStore() throws Exception {
    write("a.csv", "Sepal.Length (cm),sepal length cm,%\n1,2,3\n");
    run("CREATE TABLE t AS SELECT * FROM read_csv('@/a.csv', normalize_names => true)");
    assertThat(columns("t"))
        .isEqualTo("sepal_length_cm BIGINT, sepal_length_cm_1 BIGINT, column2 BIGINT");
    assertThat(rows("SELECT * FROM t")).containsExactly("1|2|3");
    write("a.csv", "Petal.Width,Petal.Length\n1,2\n");
    run("CREATE TABLE u (petal_length INT, petal_width INT)");
    run("COPY u FROM '@/a.csv'");
    assertThat(rows("SELECT * FROM u")).containsExactly("2|1");
  }

  @Test
  void findsAHeaderOfTextBelowComments() throws Exception {
    assertThat(load("# Exported: 2030-05-20\n# By: Al\na,b\nx,y\nz,w\n"))
        .containsExactly("x|y", "z|w");
    assertThat(load("#TYPE System.Object\na,b\nx,y\n")).containsExactly("x|y");
    assertThat(load("# of items,b\nx,y\nz,w\n")).containsExactly("x|y", "z|w");
  }

  @Test
  void readsAmountsOfOneCurrencyWhereANumberIsDeclared() throws Exception {
    String declared = "types => 'n DECIMAL(9,2)'";
    for (String amounts :
        List.of(
            "$1,234.50\n-$7.25",
            "$ 1234.5\n($7.25)",
            "1.234,50\u00A0€\n-7,25 €",
            "£1234.5\n-7.25")) {
      assertThat(load("n\n" + amounts.replaceAll(".+", "\"$0\"")))
          .isEqualTo(amounts.lines().toList());
      assertThat(reload(declared)).as(amounts).containsExactly("1234.50", "-7.25");
    }
    String query = "SELECT * FROM read_csv('@/a.csv', " + declared + ")";
    write("a.csv", "n\n$1\n€2\n");
    fails("22018", query).hasMessageContainingAll("line 3", "another currency");
    write("a.csv", "n\n1.234 €\n");
    fails("22018", query).hasMessageContaining("decimal_separator");
  }

  @Test
  void knowsTheMissingValuesOfPandas() throws Exception {
    assertThat(load("n,d\n1,NaT\n<NA>,2030-01-31\n")).containsExactly("1|null", "null|2030-01-31");
  }

  @Test
  void aHeaderMayBeginAsParquetDoes() throws Exception {
    assertThat(load("PAR1,PAR2\n1,2\n")).containsExactly("1|2");
    run("COPY (SELECT 1) TO '@/b.csv' (format parquet)");
    fails("58030", "SELECT * FROM '@/b.csv'").hasMessageContaining("not text");
  }

  @Test
  void aFirstValueKeepsWhatLooksLikeAByteOrderMark() throws Exception {
    run("COPY (SELECT U&'\\FEFFa', 1) TO '@/b.csv' (header false)");
    assertThat(rows("SELECT * FROM read_csv('@/b.csv', header => false)"))
        .containsExactly("\uFEFFa|1");
  }
}

package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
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

  private List<String> warnings(String sql) throws Exception {
    List<String> warnings = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.execute(located(sql));
      for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
        warnings.add(next.getMessage());
      }
    }
    return warnings;
  }

  @Test
  void dropsTheHeadersOfJoinedFilesOnlyWhenTold() throws Exception {
    for (String header :
        List.of("id,n\n", "\nid,n\n", "\uFEFFid,n\r\n", "\uFEFF\"id\",\"n\"\n", ",\nid,n,\n")) {
      refuses(header + "1,2\n" + header + header + "3,4\n", "skip_repeated_header");
      assertThat(reload("skip_repeated_header => true")).as(header).containsExactly("1|2", "3|4");
    }
    refuses("id,n\n" + "1,2\n".repeat(500) + "ID,N\n3,4\n", "line 502", "skip_repeated_header");
    assertThat(reload("skip_repeated_header => false")).hasSize(502);
    refuses("id\n1\nid\n2\n", "line 3", "skip_repeated_header");
    refuses("a,b\nx,y\na,b\nz,w\n", "line 3", "skip_repeated_header");
    assertThat(load("word\nthe\nword\n")).containsExactly("the", "word");
    assertThat(load("\uFEFF1,2\n\uFEFF3,4\n")).containsExactly("1|2", "3|4");
    write("a.csv", "w,h\nkg,cm\n1,2\n".repeat(2));
    assertThat(reload("skip_after_header => 1, skip_repeated_header => true"))
        .containsExactly("1|2", "1|2");
    refuses("id,n\n1,2\n5,6\nn,id\n3,4\n", "line 4", "another order");
  }

  @Test
  void aHeaderWithUnnamedColumnsIsNoTitle() throws Exception {
    assertThat(load("name,,\nAnn,Oslo,admin\nBob,Oslo,admin\nCy,Rome,user\n")).hasSize(3);
    assertThat(load("name,,\nAnn,,\nBob,Oslo,admin\nCy,Rome,user\n")).hasSize(3);
    assertThat(load("name,,\nAl,,\nBo,x,?\nCy,y,1\nDi,z,2\n")).hasSize(4);
    assertThat(load("name,,\nAnn,Oslo,unknown\nBob,Oslo,1\nCy,Rome,2\n")).hasSize(3);
    assertThat(load("name,,\n\nAnn,Oslo,admin\nBob,Oslo,admin\n")).hasSize(2);
    assertThat(load("name,note,\nAl,x,unknown\nBo,y,1\nCy,z,2\n")).hasSize(3);
    assertThat(load("name,,\n\nAnn,Oslo,admin\n\nBob,Oslo,admin\n")).hasSize(2);
    assertThat(load("Staff,,\n,,\nname,city,role\nAnn,Oslo,admin\n"))
        .containsExactly("Ann|Oslo|admin");

    write("a.csv", "Staff,,\nname,city,role\nAnn,Oslo,admin\n");
    run("CREATE TABLE t (role VARCHAR, name VARCHAR, city VARCHAR)");
    run("COPY t FROM '@/a.csv'");
    assertThat(rows("SELECT * FROM t")).containsExactly("admin|Ann|Oslo");
  }

  @Test
  void aSeparatorLineMustNameASeparator() throws Exception {
    write("a.csv", "sep=x\nplum\nbox\n");
    assertThat(reload("header => false")).containsExactly("sep=x", "plum", "box");
    write("a.csv", "sep=;\nplum\n");
    assertThat(reload("header => false, delim => ','")).containsExactly("sep=;", "plum");
    assertThat(load("sep=^\na^b\n1^2\n")).containsExactly("1|2");
    assertThat(load("\"sep=;\"\r\na;b\r\n1;2\r\n")).containsExactly("1|2");
  }

  @Test
  void loadsBlankRowsOnlyWhereTheyMayBeNulls() throws Exception {
    run("CREATE TABLE t (a INT, b VARCHAR)");
    run("COPY (VALUES (1, 'x'), (NULL, NULL)) TO '@/a.csv' (header false)");
    assertThat(warnings("COPY t FROM '@/a.csv'"))
        .singleElement()
        .asString()
        .contains("line 2", "keep_blank_rows");
    assertThat(rows("SELECT * FROM t")).containsExactly("1|x", "null|null");
    run("COPY t TO '@/a.csv' (overwrite)");
    assertThat(read("a.csv")).isEqualTo("a,b\n1,x\n,\n");
    assertThat(run("COPY t FROM '@/a.csv' (keep_blank_rows false)")).isEqualTo(1);
    run("CREATE TABLE keyed (a INT NOT NULL, b VARCHAR)");
    assertThat(run("COPY keyed FROM '@/a.csv'")).isEqualTo(1);
    for (String saved :
        List.of("a,b\r\n1,x\r\n,\r\n", "Sales,\n,\na,b\n1,x\n,\n", "a,b\n\n1,x\n\n")) {
      write("a.csv", saved);
      assertThat(run("COPY t FROM '@/a.csv'")).as(saved).isEqualTo(1);
    }
  }

  @Test
  void asksWhetherNumbersAreNames() throws Exception {
    for (String header : List.of("land,2030-01-01,2030-01-02", "Sales\nland,1/22/20,1/23/20")) {
      assertThat(load(header + "\nA,1,2\nB,3,4\n")).as(header).containsExactly("A|1|2", "B|3|4");
    }
    assertThat(load("id,2029,2030\n1,5,6\n")).containsExactly("1|5|6");
    for (String header :
        List.of("land,1990,1991", "Sales\nland,2029,2030", ",0,1", "x,n,7", "x,NA,")) {
      refuses(header + "\nA,1,2\nB,3,4\n", "option header");
      assertThat(reload("header => true")).as(header).containsExactly("A|1|2", "B|3|4");
    }
    refuses("0,1,2\n5,6,7\n", "line 1", "header");
    assertThat(reload("header => false")).hasSize(2);
    for (String data :
        List.of("Al,1990,1991\nBo,1985,2010\n", "a,2030-01-01\nb,2030-01-02\n", "1,2\n3,4\n")) {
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
      fails("22000", "SELECT * FROM '@/t.csv'").hasMessageContaining("skip_footer");
      run("CREATE OR REPLACE TABLE u (k VARCHAR, n INT)");
      assertThat(warnings("COPY u FROM '@/t.csv'"))
          .singleElement()
          .asString()
          .contains("line 3", "skip_footer");
      assertThat(rows("SELECT * FROM u")).isEqualTo(rows("SELECT * FROM t"));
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
  void anyValidUtf8IsText() throws Exception {
    run("CREATE TABLE t (a VARCHAR, b VARCHAR)");
    for (String first :
        List.of(
            "chr(0) || 'a' || chr(0)",
            "'a' || chr(0) || 'b' || chr(0)",
            "'PK' || chr(3) || chr(4)")) {
      String query = "SELECT " + first + ", 'b' || chr(0)";
      run("COPY (" + query + ") TO '@/b.csv' (header false, overwrite)");
      run("DELETE FROM t");
      run("COPY t FROM '@/b.csv' (header false)");
      assertThat(rows("FROM t")).isEqualTo(rows(query));
    }
  }

  @Test
  void asksWhetherTheFirstRowsAreATitle() throws Exception {
    for (String text :
        List.of(
            "name,,\nAl,x,unknown\nBo,y,1\nCy,z,2\n",
            "name,,\nBob,call,back\nCy,3,4\n",
            "name,email,,\nAnn,a@x,,\nBob,b@x,call,back\nCy,c@x,3,4\n",
            "name,email,,\nAnn,a@x,,\n\nBob,b@x,call,back\nCy,c@x,3,4\n",
            "name,city\nAnn,Oslo\n\nBob,Rome,Italy\nCy,Bern,Swiss\n",
            "name,age\nAnn,31\n\nid,x,y\n1,2,3\n",
            "address\n1 Main St, Springfield, IL\n2 Oak St, Dayton, OH\n")) {
      refuses(text, "option skip");
      fails("22000", "FROM read_csv('@/a.csv', header => true)")
          .hasMessageContaining("option skip");
    }
    refuses("Staff,,\nname,city,age\nAnn,Oslo,31\n", "skip to 1", "or to 0");
    assertThat(reload("skip => 1")).containsExactly("Ann|Oslo|31");
    assertThat(reload("skip => 0, header => true, skip_after_header => 0")).hasSize(2);
    assertThat(load("Staff,,\nid,city,age\n1,Oslo,31\n")).containsExactly("1|Oslo|31");
  }

  @Test
  void anEmptyCellAboveNumbersMayBeData() throws Exception {
    for (String text : List.of("Ann,\nBob,3\nCy,4\n", ",Ann\n3,Bob\n4,Cy\n")) {
      refuses(text, "option header");
      assertThat(reload("header => false")).hasSize(3);
    }
  }

  @Test
  void aFirstValueKeepsWhatLooksLikeAByteOrderMark() throws Exception {
    run("COPY (SELECT U&'\\FEFFa', 1) TO '@/b.csv' (header false)");
    assertThat(rows("SELECT * FROM read_csv('@/b.csv', header => false)"))
        .containsExactly("\uFEFFa|1");
  }
}

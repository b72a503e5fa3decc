package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CsvReadingTest extends FileFixture {
  private static final String CLEAN =
      "id,name,amount,day\n1,Zoë,1234.5,2030-01-31\n2,Al,-7.25,2030-03-04\n";
  private static final List<String> ROWS =
      List.of("1|Zoë|1234.5|2030-01-31", "2|Al|-7.25|2030-03-04");

  private List<String> load(String text) throws Exception {
    write("a.csv", text);
    return rows("SELECT * FROM '@/a.csv'");
  }

  @Test
  void readsEverySpellingAsTheCleanFile() throws Exception {
    for (String text :
        List.of(
            CLEAN,
            CLEAN.replace("\n", "\r\n"),
            CLEAN.replace('\n', '\r'),
            CLEAN.strip(),
            CLEAN.replace(',', '\t'),
            CLEAN.replace(',', '|'),
            CLEAN.replace(",", " , "),
            CLEAN.replace("\n", ",\n"),
            CLEAN.replace("\n", "\n\n  \n,,,\n"),
            CLEAN.replaceAll("[^,\n]+", "\"$0\""),
            "sep=;\n" + CLEAN.replace(',', ';'),
            "Sales\n" + CLEAN,
            "Sales, by day\n\n" + CLEAN,
            "Sales,,,\n,,,\n" + CLEAN,
            "Exported,2030-05-01\nBy,Ann\n" + CLEAN,
            "Who,,What,\n" + CLEAN,
            "id;name;amount;day\n1;Zoë;1.234,5;31.01.2030\n2;Al;-7,25;04.03.2030\n",
            "id;name;amount;day\n1;Zoë;1\u00A0234,5;31/01/2030\n2;Al;\u22127,25;04/03/2030\n",
            "id,name,amount,day\n1,Zoë,\"1,234.50\",1/31/30\n2,Al,(7.25),3/4/30\n",
            "id,name,amount,day\n1,Zoë,1.2345E+03,31-Jan-2030\n2,Al,7.25-,\"March 4th, 2030\"\n")) {
      assertThat(load(text)).as(text).isEqualTo(ROWS);
      assertThat(columns("'@/a.csv'"))
          .as(text)
          .isEqualTo("id BIGINT, name VARCHAR, amount DOUBLE, day DATE");
    }
  }

  @Test
  void aByteOrderMarkNamesTheEncoding() throws Exception {
    for (String name : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
      Files.writeString(folder.resolve("a.csv"), "\uFEFF" + CLEAN, Charset.forName(name));
      assertThat(rows("SELECT id, name, amount, day FROM '@/a.csv'")).as(name).isEqualTo(ROWS);
      assertThat(rows("SELECT * FROM read_csv('@/a.csv', encoding => 'latin1')")).isEqualTo(ROWS);
    }
  }

  @Test
  void neverGuessesAnEncoding() throws Exception {
    run("CREATE TABLE t (city VARCHAR)");
    Map<String, String> texts =
        Map.of(
            "csv", "city\r\n" + "Oslo\r\n".repeat(49_999) + "Wrocław\r\n",
            "json", "{\"city\": \"Oslo\"}\n".repeat(50_000) + "{\"city\": \"Wrocław\"}\n");
    for (Map.Entry<String, String> text : texts.entrySet()) {
      String path = "'@/a." + text.getKey() + "'";
      Path file = folder.resolve("a." + text.getKey());
      String read =
          "SELECT max(city) FROM read_" + text.getKey() + "(" + path + ", encoding => '%s')";
      Files.writeString(file, text.getValue(), Charset.forName("windows-1250"));
      for (String sql :
          List.of("SELECT * FROM " + path, "COPY t FROM " + path, read.formatted("ascii"))) {
        fails("22000", sql).hasMessageContainingAll("line 50001", "encoding => 'windows-1252'");
      }
      assertThat(rows(read.formatted("windows-1250"))).containsExactly("Wrocław");
      run("COPY t FROM " + path + " (encoding 'windows-1250')");
      Files.writeString(file, text.getValue(), StandardCharsets.UTF_16LE);

      assertThat(rows(read.formatted("UTF-16LE"))).containsExactly("Wrocław");
    }
    assertThat(rows("SELECT count(*) FROM t WHERE city = 'Wrocław'")).containsExactly("2");
  }

  @Test
  void keepsCodesAsText() throws Exception {
    assertThat(
            load(
                "zip,card,phone,ip,version,exact,gap\n"
                    + "01234,4111111111111111,+4930123456,192.168.100.200,1.2.30,12345678901234567.89,n/a\n"
                    + "99501,1,+4930123457,192.168.100.201,1.3.10,1,5\n"))
        .first()
        .isEqualTo(
            "01234|4111111111111111|+4930123456|192.168.100.200|1.2.30|12345678901234567.89|null");
    assertThat(columns("'@/a.csv'"))
        .isEqualTo(
            "zip VARCHAR, card VARCHAR, phone VARCHAR, ip VARCHAR, version VARCHAR, exact"
                + " DECIMAL(38,2), gap BIGINT");
    assertThat(rows("SELECT sum(card) FROM read_csv('@/a.csv', types => 'card BIGINT')"))
        .containsExactly("4111111111111112");
  }

  @Test
  void oneValueSettlesItsColumnWhereverItStands() throws Exception {
    String many = "n;day;zip\n" + "1.234;03/04/2030;1\n".repeat(10_000);
    assertThat(load(many + "1,5;13/04/2030;01\n")).first().isEqualTo("1234.0|2030-04-03|1");
    assertThat(columns("'@/a.csv'")).endsWith("zip VARCHAR");
    assertThat(load(many + "1.5;04/13/2030;1\n")).first().isEqualTo("1.234|2030-03-04|1");
  }

  @Test
  void namesTheOptionThatSettlesAnAmbiguity() throws Exception {
    write("a.csv", "id,day\n1,03/04/2030\n");
    fails("22007", "SELECT * FROM '@/a.csv'")
        .hasMessageContainingAll("line 2", "column day", "03/04/2030", "date_order");
    assertThat(rows("SELECT day FROM read_csv('@/a.csv', date_order => 'dmy')"))
        .containsExactly("2030-04-03");
    write("a.csv", "id,n\n1,\"1,234\"\n");
    fails("22018", "SELECT * FROM '@/a.csv'").hasMessageContainingAll("1,234", "decimal_separator");
    assertThat(rows("SELECT n FROM read_csv('@/a.csv', decimal_separator => '.')"))
        .containsExactly("1234");
    assertThat(load("id,n\n1,1.234\n")).containsExactly("1|1.234");
  }

  @Test
  void tellsAHeaderFromData() throws Exception {
    assertThat(load("1,a\n2,b\n")).containsExactly("1|a", "2|b");
    assertThat(load("1,5;2,5\n3,5;4\n")).containsExactly("1.5|2.5", "3.5|4.0");
    assertThat(load(",a,A\n0,x,y\n")).containsExactly("0|x|y");
    assertThat(columns("'@/a.csv'")).isEqualTo("column0 BIGINT, a VARCHAR, A_1 VARCHAR");
    assertThat(load("tags\na;b\nc;d\n")).containsExactly("a;b", "c;d");
    assertThat(load("a,,c\nx,y,z\nu,v,w\n")).hasSize(2);
    assertThat(load("a,b\n")).isEmpty();
    assertThat(load("name,a,b\nx,-,-\ny,3,4\nz,5,6\n")).hasSize(3);
  }

  @Test
  void findsTheHeaderOfANarrowTable() throws Exception {
    for (String title : List.of("Sales\n", "Sales,\n,\n", "# one, two\n# three\n")) {
      assertThat(load(title + "name,n\na,１．５\nb,2\n")).as(title).containsExactly("a|1.5", "b|2.0");
    }
    for (String text :
        List.of(
            "Report\n\nid\n1\n2\n",
            "Sales, by day\n\nname,n\na,1\n",
            "On:,2030-01-01\n\nk,n\na,1\n")) {
      write("a.csv", text);
      fails("22000", "SELECT * FROM '@/a.csv'").hasMessageContaining("skip to 2");
    }
    write("a.csv", "Report, 2030\nname,n\na,1\n");
    fails("22000", "SELECT * FROM '@/a.csv'").hasMessageContaining("skip to 1");
    assertThat(rows("SELECT * FROM read_csv('@/a.csv', skip => 1)")).containsExactly("a|1");
  }

  @Test
  void namesTheLineOfABadRow() throws Exception {
    String start = "id,text\n1,\"two\nlines\"\n";
    assertThat(load(start)).containsExactly("1|two\nlines");
    for (List<String> bad :
        List.of(
            List.of("2\n", "line 4, column text"),
            List.of("2,a,b\n", "line 4, column 3"),
            List.of("2,\"a\n3,b\n", "line 4: a quote is never closed"),
            List.of("2,\"a\"b\n", "line 4: text follows"),
            List.of("Total,\n", "skip_footer"))) {
      write("a.csv", start + bad.get(0));
      fails("22000", "SELECT * FROM '@/a.csv'").hasMessageContaining(bad.get(1));
    }
    assertThat(rows("SELECT id FROM read_csv('@/a.csv', skip_footer => 1)")).containsExactly("1");
    write("a.csv", "w,h\nkg,cm\n1,2\n");
    fails("22000", "SELECT * FROM '@/a.csv'").hasMessageContaining("skip_after_header");
    write("a.csv", "name\nSmith, Al\nDoe, Jo\n");
    fails("22000", "SELECT * FROM '@/a.csv'").hasMessageContaining("line 2");
    write("a.csv", "");
    fails("22000", "SELECT * FROM '@/a.csv'").hasMessageContaining("empty");
  }

  @Test
  void readsAGlobAsOneTable() throws Exception {
    write("in (1)/a.csv", "id,day\n1,03/04/2030\n");
    write("in (1)/b.csv", "Day;ID;note\n13/04/2030;2;x\n");
    write("in (1)/.hidden.csv", "id\n9\n");
    write("in (1)/deep/c.csv", "id\n3\n");
    assertThat(rows("SELECT * FROM '@/in (1)/*.csv'"))
        .containsExactly("1|2030-04-03|null", "2|2030-04-13|x");
    assertThat(rows("SELECT sum(id), count(*) FROM '@/**/[a-c].csv'")).containsExactly("6|3");
    fails("42P01", "SELECT * FROM '@/*.tsv'");
  }

  @Test
  void isATableLikeAnyOther() throws Exception {
    write("sales.csv", CLEAN);
    assertThat(rows("SELECT sales.name FROM '@/sales.csv' ORDER BY amount LIMIT 1"))
        .containsExactly("Al");
    assertThat(rows("SELECT count(*) FROM '@/sales.csv' WHERE id > 1")).containsExactly("1");
    assertThat(rows("DESCRIBE '@/sales.csv'")).hasSize(4);
    run("CREATE TABLE t AS SELECT * FROM '@/sales.csv'");
    assertThat(rows("SELECT t.* FROM t JOIN '@/sales.csv' s USING (id) ORDER BY id"))
        .isEqualTo(ROWS);
    fails("3F000", "SELECT * FROM sales.csv").hasMessageContaining("quotes: 'sales.csv'");
    fails("42P01", "SELECT * FROM \"sales.csv\"").hasMessageContaining("quotes: 'sales.csv'");
    fails("0A000", "DELETE FROM '@/sales.csv'");
    fails("22023", "SELECT * FROM read_csv('@/sales.csv', colour => 'red')")
        .hasMessageContaining("delimiter");
  }

  @Test
  void readsTheTextFilesOfOldPrograms() throws Exception {
    write("export.txt", "a\tb\r\n1\tx\r\n\u001A");
    assertThat(rows("SELECT a + 1, b FROM '@/export.txt'")).containsExactly("2|x");
    write("book.xlsx", "PK");
    fails("0A000", "SELECT * FROM '@/book.xlsx'").hasMessageContaining("use csv");
  }

  @Test
  void settlesALongColumnByItsLastValue() throws Exception {
    String common = "1,0.25,2030-01-31T10:00:00,é\n".repeat(20_000);
    write("long.csv", "n,x,t,s\n" + common + "007,1e3,2030-01-31 10:00:00+02,\u3000z\n");
    assertThat(columns("'@/long.csv'"))
        .isEqualTo("n VARCHAR, x DOUBLE, t TIMESTAMPTZ(6), s VARCHAR");
    assertThat(rows("SELECT sum(x), min(t), min(s) FROM '@/long.csv'"))
        .containsExactly("6000.0|2030-01-31 08:00:00+00|z");
    write("bad.csv", "n,x,t,s\n" + common + "1,2,3,\"a\"b\n");
    fails("22000", "SELECT * FROM '@/bad.csv'").hasMessageContaining("line 20002");
  }
}

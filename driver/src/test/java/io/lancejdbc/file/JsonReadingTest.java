package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonReadingTest extends FileFixture {
  @Test
  void infersTypesFromEveryRow() throws Exception {
    String first =
        "{\"id\": 1, \"zip\": \"007\", \"n\": 1, \"day\": \"2030-01-31\", \"tags\": [], \"any\":"
            + " 1}";
    String second =
        "{\"n\": 2.5, \"id\": 9007199254740993, \"tags\": [\"a\"], \"any\": {\"x\": 1.10}, \"who\":"
            + " {\"ok\": true}}";
    for (String text :
        List.of(first + "\r\n\r\n" + second, "\uFEFF[\n" + first + ",\n" + second + ",\n]")) {
      write("a.json", text);
      assertThat(columns("'@/a.json'"))
          .isEqualTo(
              "id BIGINT, zip VARCHAR, n DOUBLE, day DATE, tags VARCHAR[], any JSON, who STRUCT(ok"
                  + " BOOLEAN)");
      assertThat(rows("SELECT * FROM '@/a.json'"))
          .containsExactly(
              "1|007|1.0|2030-01-31|[]|1|null",
              "9007199254740993|null|2.5|null|[a]|{\"x\":1.10}|{'ok': true}");
    }
  }

  @Test
  void losesNoDigitAtAnyDepth() throws Exception {
    String wide = "0." + "1234567890".repeat(5);
    for (List<String> each :
        List.of(
            List.of("9007199254740993, 1e3", "BIGINT", "9007199254740993, 1000"),
            List.of(
                "9007199254740993, 1e19",
                "DECIMAL(38,0)",
                "9007199254740993, 10000000000000000000"),
            List.of("9007199254740993, 5e-1", "DECIMAL(38,1)", "9007199254740993.0, 0.5"),
            List.of("9.007199254740993e15", "BIGINT", "9007199254740993"),
            List.of("0.12345678901234567", "DECIMAL(38,17)", "0.12345678901234567"),
            List.of("1.00000000000000000001e1", "DECIMAL(38,19)", "10.0000000000000000001"),
            List.of(
                "0.30000000000000004, 0.10000000000000001", "DOUBLE", "0.30000000000000004, 0.1"),
            List.of("1e300, 1e-300", "DOUBLE", "1e+300, 1e-300"),
            List.of("9007199254740993, 1e300", "VARCHAR", "9007199254740993, 1e300"),
            List.of("9007199254740993, NaN", "VARCHAR", "9007199254740993, NaN"),
            List.of("1e-999", "VARCHAR", "1e-999"),
            List.of(wide, "VARCHAR", wide),
            List.of("1, true", "JSON", "1, true"))) {
      write("a.json", "[" + each.get(0) + "]");
      assertThat(columns("'@/a.json'")).as(each.get(0)).isEqualTo("json " + each.get(1));
      assertThat(String.join(", ", rows("SELECT * FROM '@/a.json'"))).isEqualTo(each.get(2));
      write("a.json", "{\"r\": {\"a\": [" + each.get(0) + "]}}");
      assertThat(columns("'@/a.json'")).isEqualTo("r STRUCT(a " + each.get(1) + "[])");
      assertThat(rows("SELECT r.a FROM '@/a.json'")).containsExactly("[" + each.get(2) + "]");
    }
  }

  @Test
  void printedDoublesStayDoublesAndOtherDigitsStayToo() throws Exception {
    Random random = new Random(3);
    List<String> printed = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (int i = 0; i < 150; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(-8, 6));
      BigDecimal digits = new BigDecimal(value, new MathContext(17));
      printed.add(digits.toString());
      BigDecimal other = digits.add(digits.ulp());
      if (other.doubleValue() == value && other.stripTrailingZeros().precision() == 17) {
        others.add(other.toPlainString());
      }
    }
    write("a.json", printed.toString());
    assertThat(columns("'@/a.json'")).isEqualTo("json DOUBLE");
    assertThat(others).hasSizeGreaterThan(20);
    for (String number : others) {
      write("a.json", number);
      assertThat(rows("SELECT * FROM '@/a.json'")).containsExactly(number);
    }
  }

  @Test
  void aFractionFitsNoIntegerAtAnyDepth() throws Exception {
    for (List<String> each :
        List.of(
            List.of("%s", "INT"),
            List.of("[1, %s]", "INT[]"),
            List.of("{'x': 0.5, 'k': [[%s]]}", "STRUCT(k BIGINT[][], x DOUBLE)"),
            List.of("[MAP {'k': %s}]", "MAP(VARCHAR, INT)[]"))) {
      for (String file : List.of("'@/a.jsonl'", "'@/a.parquet'")) {
        run("CREATE OR REPLACE TEMP TABLE t (a " + each.get(1) + ")");
        String save = "COPY (SELECT " + each.get(0) + " AS a) TO " + file + " (overwrite)";
        run(save.formatted("1.6"));
        fails("22018", "COPY t FROM " + file).hasMessageContainingAll("column a", "fraction");
        run(save.formatted("2.0"));
        assertThat(run("COPY t FROM " + file)).as(save).isEqualTo(1);
      }
    }
    write("a.json", "{\"a\": [16e-1]}");
    fails("22018", "SELECT * FROM read_json('@/a.json', types => 'a INT[]')");
  }

  @Test
  void namesTheLineOfAFault() throws Exception {
    write("a.jsonl", "{\"id\": 1}\n{\"id\": 2,, }\n");
    fails("22032", "SELECT * FROM '@/a.jsonl'").hasMessageContaining("line 2, column");
    write("a.jsonl", "{\"id\": 1}\n{\"id\": 2, \"id\": 3}\n");
    fails("22032", "SELECT * FROM '@/a.jsonl'").hasMessageContaining("Duplicate");
    write("a.json", "[{\"id\": 1}");
    fails("22032", "SELECT * FROM '@/a.json'");
    run("CREATE TABLE t (id INTEGER, v VECTOR(2))");
    write("a.jsonl", "{\"id\": 1, \"v\": [1, 2]}\n{\"id\": 2, \"v\": [1]}\n");
    fails("22000", "COPY t FROM '@/a.jsonl'").hasMessageContaining("line 2, column v");
    assertThat(rows("SELECT * FROM t")).isEmpty();
  }

  @Test
  void readsValuesThatAreNotObjects() throws Exception {
    write("a.txt", "[1, null, 3]");
    assertThat(rows("SELECT * FROM read_json('@/a.txt')")).containsExactly("1", "null", "3");
  }

  @Test
  void keepsEachLinesArrayAsOneRow() throws Exception {
    write("lines.jsonl", "[1,2]\n[]\n[3,4]\n");
    assertThat(rows("SELECT * FROM '@/lines.jsonl'")).containsExactly("[1, 2]", "[]", "[3, 4]");
    write("line.jsonl", "[1,2]\n");
    assertThat(rows("SELECT * FROM '@/line.jsonl'")).containsExactly("[1, 2]");
    write("pages.json", "[]\n[{\"a\":1},{\"a\":2}]\n");
    assertThat(rows("SELECT a FROM '@/pages.json'")).containsExactly("1", "2");
  }

  @Test
  void anEmptyKeyDoesNotShareAColumnWithAnother() throws Exception {
    write("a.jsonl", "{\"\": 1}\n");
    assertThat(rows("SELECT column0 FROM '@/a.jsonl'")).containsExactly("1");
    write("a.jsonl", "{\"\": 1}\n{\"column0\": 2}\n");
    fails("22000", "SELECT * FROM '@/a.jsonl'").hasMessageContainingAll("line 2", "empty key");
  }

  @Test
  void aStructTakesOnlyObjectsThatShareAField() throws Exception {
    run("CREATE TABLE t (s STRUCT(a STRUCT(x INT)[]))");
    for (String value : List.of("{\"b\": 1}", "{\"a\": [{\"y\": 1}]}")) {
      write("a.jsonl", "{\"s\": " + value + "}");
      fails("42804", "COPY t FROM '@/a.jsonl'").hasMessageContaining("no field");
    }
    write("a.jsonl", "{\"s\": {\"b\": 1}} {\"s\": {\"A\": []}}");
    assertThat(run("COPY t FROM '@/a.jsonl'")).isEqualTo(2);
  }

  @Test
  void nullIsAValueInAJsonColumnThatIsNotNull() throws Exception {
    run("CREATE TABLE t (j JSON NOT NULL)");
    run("COPY (SELECT 'null'::JSON AS j) TO '@/a.jsonl'");
    run("COPY t FROM '@/a.jsonl'");
    assertThat(rows("SELECT j = 'null'::JSON FROM t")).containsExactly("true");
  }
}

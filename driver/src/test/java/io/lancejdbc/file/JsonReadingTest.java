package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
}

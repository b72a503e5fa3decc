package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JsonSurrogateTest extends FileFixture {
  @Test
  void refusesHalfOfAPairWhereverItStands() throws Exception {
    for (String row :
        List.of(
            "{'s': 'a\\ud83db'}",
            "{'s': ['\\ude00']}",
            "{'\\ud83d': 1}",
            "{'s': {'\\ud83d': 1}}",
            "{'s': " + "[".repeat(200) + "'\\ud83d'" + "]".repeat(200) + "}")) {
      write("a.jsonl", "{}\n" + row.replace('\'', '"'));
      fails("22032", "SELECT * FROM '@/a.jsonl'").hasMessageContainingAll("line 2", "surrogate");
    }
  }

  @Test
  void readsAWholePair() throws Exception {
    write("a.jsonl", "{\"s\": \"\\ud83d\\ude00\"}");
    assertThat(rows("SELECT s FROM '@/a.jsonl'")).containsExactly("😀");
  }
}

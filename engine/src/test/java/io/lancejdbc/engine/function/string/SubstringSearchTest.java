package io.lancejdbc.engine.function.string;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class SubstringSearchTest {
  @Test
  void findsWhatStringFinds() {
    Random random = new Random(5);
    for (int round = 0; round < 5_000; round++) {
      String text = letters(random, random.nextInt(60));
      String needle = letters(random, 1 + random.nextInt(7));
      int from = random.nextInt(text.length() + 1);
      assertThat(
              SubstringSearch.indexOf(
                  text::charAt, from, text.length(), needle::charAt, needle.length()))
          .as("%s in %s", needle, text)
          .isEqualTo(text.indexOf(needle, from));
    }
  }

  private static String letters(Random random, int count) {
    StringBuilder text = new StringBuilder();
    random.ints(count, 0, 3).forEach(draw -> text.append(draw == 0 ? 'b' : 'a'));
    return text.toString();
  }
}

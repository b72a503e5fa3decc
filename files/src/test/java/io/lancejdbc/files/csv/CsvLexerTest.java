package io.lancejdbc.files.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.TextEncoding;
import io.lancejdbc.files.text.TextRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvLexerTest {
  private static final List<String> PIECES =
      List.of(
          "a", "é", "n", ",", "§", "¦", "\n", "\r\n", "\r", " ", "\t", "\u3000", "\"", "þ", "\\");

  private final Random random = new Random(7);
  @TempDir Path folder;

  @Test
  void givesBackTheCellsAndLinesOfEveryDialect() throws IOException {
    for (int round = 0; round < 1500; round++) {
      String delimiter = pick(List.of(",", "\t", "§"));
      String quote = pick(List.of("\"", "þ"));
      String escape = pick(List.of("", "\\", "¦"));
      List<Object> expected = new ArrayList<>();
      StringBuilder text = new StringBuilder();
      if (round % 10 == 0) {
        // The rest lies across the end of a buffer, which may have had to grow.
        String filler = "x".repeat((1 << (18 + random.nextInt(2))) - random.nextInt(24));
        expected.addAll(List.of(1L, List.of(filler)));
        text.append(filler).append('\n');
      }
      for (int rows = 1 + random.nextInt(3); rows > 0; rows--) {
        expected.add(text.toString().lines().count() + 1);
        List<String> cells = new ArrayList<>();
        List<String> spelled = new ArrayList<>();
        for (int width = 2 + random.nextInt(2); width > 0; width--) {
          String cell =
              Stream.generate(() -> pick(PIECES))
                  .limit(random.nextInt(5))
                  .collect(Collectors.joining());
          boolean absent = random.nextInt(6) == 0;
          String padding = pick(List.of("", "", " ", "\u3000"));
          cells.add(absent ? null : cell);
          spelled.add(padding + (absent ? "" : spelled(cell, delimiter, quote, escape)) + padding);
        }
        expected.add(cells);
        text.append(String.join(delimiter, spelled));
        text.append(pick(rows == 1 ? List.of("", "\n", "\r") : List.of("\n", "\r\n", "\r")));
      }
      Map<String, String> options = Map.of("quote", quote, "escape", escape);
      assertThat(split(text, delimiter.charAt(0), options))
          .as("round %d", round)
          .isEqualTo(expected);
    }
  }

  @Test
  void keepsAnEscapeThatProtectsNothing() throws IOException {
    assertThat(split("a\\tb,C:\\x,\\N,end\\", ',', Map.of("escape", "\\", "null", "\\N")))
        .containsExactly(1L, Arrays.asList("a\tb", "C:\\x", null, "end\\"));
  }

  private String spelled(String cell, String delimiter, String quote, String escape) {
    String safe = escape.isEmpty() ? cell : cell.replace(escape, escape + escape);
    if (escape.isEmpty() || random.nextBoolean()) {
      return quote + safe.replace(quote, quote + quote) + quote;
    }
    String escaped = safe.replace(quote, escape + quote).replace(delimiter, escape + delimiter);
    boolean bare = !cell.isEmpty() && cell.equals(cell.strip()) && cell.lines().count() == 1;
    return bare ? escaped : quote + escaped + quote;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private List<Object> split(CharSequence text, char delimiter, Map<String, String> written)
      throws IOException {
    SourceFile file = SourceFile.of(Files.writeString(folder.resolve("a.csv"), text));
    FileOptions options = FileOptions.of(written);
    CsvDialect dialect = new CsvDialect(TextEncoding.of(file, options), delimiter, options);
    List<Object> seen = new ArrayList<>();
    try (CsvLexer lexer = new CsvLexer(dialect, 0, SourceFile.UNMETERED)) {
      for (TextRow row = lexer.next(); row != null; row = lexer.next()) {
        seen.add(lexer.line());
        seen.add(Arrays.asList(row.texts()));
      }
    }
    return seen;
  }
}

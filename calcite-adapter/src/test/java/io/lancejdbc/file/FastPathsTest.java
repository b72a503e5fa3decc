package io.lancejdbc.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.error.QueryException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The readers of bytes must agree with the general code that they stand in for. */
class FastPathsTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "é",
          "NA",
          ",",
          ",",
          ",",
          "\n",
          "\r\n",
          "\r",
          " ",
          "\t",
          "\u3000",
          "\"\"",
          "\"x,\r\n\"\"\n\"",
          ",\"b\",",
          "\"");
  private static final List<String> LAYOUTS =
      List.of(
          "#",
          "-##",
          "0#",
          "#.###",
          "0.###",
          "##,###",
          "#,#",
          "##.##",
          "################",
          "0.00#################",
          "0.##################",
          "###########.######",
          "#########.########",
          "20##-0#-2#",
          "2030-01-3# 1#:#0:#0",
          "2030-01-31T#0:00:00.###Z",
          "2030-01-31 10:00:00.#######+0#:#0",
          "0#/0#/2030",
          "1#/01/2030",
          "NA",
          "",
          "true",
          "x#");

  private final Random random = new Random(7);
  @TempDir Path folder;

  @Test
  void rowsAreSplitAsCommonsCsvSplitsThem() throws IOException {
    for (int round = 0; round < 1500; round++) {
      StringBuilder text = new StringBuilder();
      if (round % 100 == 0) {
        // The rest lies across the end of the first buffer.
        text.append("x".repeat((1 << 18) - 2 - random.nextInt(12))).append('\n');
      }
      random.ints(random.nextInt(14), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
      SourceFile file = SourceFile.of(Files.writeString(folder.resolve("a.csv"), text));
      Map<String, String> options = new HashMap<>();
      options.put("trim", String.valueOf(random.nextBoolean()));
      options.putAll(
          List.<Map<String, String>>of(Map.of(), Map.of("null", "NA"), Map.of("quote", ""))
              .get(round % 3));
      char delimiter = round % 5 == 0 ? '\t' : ',';
      List<Object> fast = split(file, delimiter, options);
      // An escape character, which no text has, leaves all the work to the library.
      options.put("escape", "~");
      assertThat(fast).as("%s with %s", text, options).isEqualTo(split(file, delimiter, options));
    }
  }

  @Test
  void skippedCellsNeverChangeAType() throws IOException {
    SourceFile file = SourceFile.of(Files.writeString(folder.resolve("a.csv"), ""));
    for (int round = 0; round < 4000; round++) {
      TextColumns all = new TextColumns(FileOptions.of(Map.of()));
      TextColumns some = new TextColumns(FileOptions.of(Map.of()));
      ColumnSurvey survey = new ColumnSurvey(file, "c", some.profile("c"), 4);
      int[] layouts = random.ints(1 + round % 2, 0, LAYOUTS.size()).toArray();
      List<String> values = new ArrayList<>();
      for (int line = 0; line < 6; line++) {
        StringBuilder value = new StringBuilder();
        for (char c : LAYOUTS.get(layouts[line % layouts.length]).toCharArray()) {
          value.append(c == '#' ? "0001234569".charAt(random.nextInt(10)) : c);
        }
        values.add(value.toString());
        all.profile("c").add(new Cell(file, line, "c", value.toString()));
        survey.add(new TextRow().fill(new String[] {value.toString()}), 0, line);
      }
      assertThat(verdict(some)).as("%s", values).isEqualTo(verdict(all));
    }
  }

  private static String verdict(TextColumns columns) {
    try {
      return columns.type("c").toString();
    } catch (QueryException e) {
      return e.getMessage();
    }
  }

  private static List<Object> split(SourceFile file, char delimiter, Map<String, String> options)
      throws IOException {
    List<Object> seen = new ArrayList<>();
    var dialect = new CsvLexer.Dialect(StandardCharsets.UTF_8, delimiter, FileOptions.of(options));
    try (CsvLexer lexer = new CsvLexer(file, dialect, 0, bytes -> {})) {
      for (TextRow row = lexer.next(); row != null; row = lexer.next()) {
        seen.add(lexer.line());
        seen.add(Arrays.asList(row.texts()));
      }
    } catch (QueryException e) {
      seen.add(e.getMessage());
    }
    return seen;
  }
}

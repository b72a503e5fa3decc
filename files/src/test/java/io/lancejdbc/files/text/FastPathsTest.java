package io.lancejdbc.files.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.ImportTarget;
import io.lancejdbc.files.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The readers of bytes must agree with the general code that they stand in for. */
class FastPathsTest {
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
  void skippedCellsNeverChangeAType() throws IOException {
    SourceFile file = SourceFile.of(Files.writeString(folder.resolve("a.csv"), ""));
    for (int round = 0; round < 4000; round++) {
      TextColumns all = new TextColumns(FileOptions.of(Map.of()), ImportTarget.NONE);
      TextColumns some = new TextColumns(FileOptions.of(Map.of()), ImportTarget.NONE);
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
}

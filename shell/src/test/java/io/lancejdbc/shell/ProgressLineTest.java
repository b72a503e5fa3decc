package io.lancejdbc.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceProgress;
import java.io.IOException;
import java.io.StringWriter;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static final String ERASED = "\r" + " ".repeat(31) + "\r";

  private final StringWriter terminal = new StringWriter();
  private LanceProgress.Report report = new LanceProgress.Report("", 0, 0, OptionalDouble.empty());
  private final ProgressLine progress = new ProgressLine(terminal, () -> report);

  @Test
  void givesWayToOutputAndToTheEnd() throws IOException {
    progress.tick();
    progress.write("row\n");
    progress.tick();
    progress.tick();
    progress.close();
    progress.tick();

    assertThat(terminal)
        .hasToString(
            "\rRunning for 1 s; Ctrl-C cancels"
                + ERASED
                + "row\n\rRunning for 3 s; Ctrl-C cancels"
                + ERASED);
  }

  @Test
  void showsRowsOrAPhaseAndCoversALongerLine() throws IOException {
    report = new LanceProgress.Report("", 1_250_000, 8192, OptionalDouble.of(0.429));
    progress.tick();
    report = new LanceProgress.Report("Building the index", 5, 0, OptionalDouble.empty());
    progress.tick();
    assertThat(terminal)
        .hasToString(
            "\rRunning for 1 s: 42%, 1,250,000 rows read, 8,192 written; Ctrl-C cancels"
                + "\rBuilding the index for 2 s; Ctrl-C cancels"
                + " ".repeat(30));
  }

  @Test
  void neverOverwritesABegunLine() throws IOException {
    progress.write("half");
    progress.tick();
    progress.tick();

    assertThat(terminal).hasToString("half");
  }
}

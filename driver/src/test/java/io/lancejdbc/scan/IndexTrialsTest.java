package io.lancejdbc.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs one trial in {@code indexes.step}. Lance aborts the process on some data that it indexes.
 */
final class IndexTrialsTest {
  private static final int STEP = Integer.getInteger("indexes.step", 37);

  @Test
  void anIndexIsRefusedOrChangesNoAnswer(@TempDir Path folder) throws IOException {
    List<IndexTrial> trials = IndexTrial.all();
    int tried = 0;
    int built = 0;
    for (int i = 0; i < trials.size(); i += STEP) {
      tried++;
      try {
        built += trials.get(i).run(Files.createDirectory(folder.resolve("t" + i))) ? 1 : 0;
      } catch (SQLException | IllegalStateException e) {
        throw new AssertionError("Trial " + i + ": " + trials.get(i), e);
      }
    }
    System.out.printf("Built %d of %d indexes%n", built, tried);
    assertThat(built).isGreaterThan(tried / 2);
  }
}

package io.lancejdbc.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignalTest {
  @Test
  void terminatedCopyLeavesNothingBehind(@TempDir Path folder, @TempDir Path temporary)
      throws Exception {
    Process shell =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Shell.class.getName(),
                "-e",
                "COPY (SELECT * FROM range(9000000000000) r (n) WHERE n % 99999999 = 0) TO 'a.csv'")
            .directory(folder.toFile())
            .start();
    try {
      while (isEmpty(folder)) {
        assertThat(shell.isAlive()).isTrue();
        Thread.sleep(20);
      }
      shell.destroy();
      shell.waitFor();
    } finally {
      shell.destroyForcibly();
    }

    assertThat(folder).isEmptyDirectory();
    assertThat(temporary).isDirectoryNotContaining("glob:**/lance-jdbc-catalog-*");
  }

  private static boolean isEmpty(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.findAny().isEmpty();
    }
  }
}

package io.lancejdbc.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a process that ran in the project's root left behind. */
public record Launch(int status, String out, String err) {
  public static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  public static final Path JAR = ROOT.resolve("target/lance-jdbc-standalone.jar");
  static final String SHOP = "jdbc:lance:examples/shop";

  private static final int HANG_MINUTES = 5;

  public static Launch run(List<String> command, String input)
      throws IOException, InterruptedException {
    Path in = Files.writeString(Files.createTempFile("launch", ".in"), input);
    Path out = Files.createTempFile("launch", ".out");
    Path err = Files.createTempFile("launch", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(ROOT.toFile())
            .redirectInput(in.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(HANG_MINUTES, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
      return new Launch(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      for (Path file : List.of(in, out, err)) {
        Files.delete(file);
      }
    }
  }

  /** Checks that the process succeeded and complained of nothing but what new JDKs always do. */
  public String quietOutput() {
    assertThat(err.lines().filter(line -> !line.isBlank() && !line.startsWith("WARNING: ")))
        .isEmpty();
    assertThat(status).isZero();
    return out;
  }
}

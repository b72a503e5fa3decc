package io.lancejdbc.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts a JVM whose working, home and temporary directories all lie in one folder. */
public final class ChildJvm {
  private static final long HUNG_MINUTES = 10;

  private ChildJvm() {}

  public static ProcessBuilder of(Class<?> main, Path folder, String... options)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-XX:+UseSerialGC"));
    command.add("-XX:TieredStopAtLevel=1");
    command.add("-XX:ActiveProcessorCount=2");
    command.add("-Duser.home=" + Files.createDirectories(folder.resolve("home")));
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")));
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    ProcessBuilder child = new ProcessBuilder(command);
    child.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy|aws_.*"));
    child.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    return child.directory(Files.createDirectories(folder.resolve("work")).toFile());
  }

  /** Runs a child to a good end, and returns all that it printed. */
  public static String output(ProcessBuilder child) throws IOException, InterruptedException {
    Path file = child.directory().toPath().resolveSibling("output");
    Process process = child.redirectErrorStream(true).redirectOutput(file.toFile()).start();
    try {
      boolean ended = process.waitFor(HUNG_MINUTES, TimeUnit.MINUTES);
      String output = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      assertThat(ended && process.exitValue() == 0)
          .withFailMessage(() -> output.substring(Math.max(0, output.length() - 8_000)))
          .isTrue();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}

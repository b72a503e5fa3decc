package io.lancejdbc.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.packaging.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/** Runs Windows programs, and makes temporary folders on their drive C. */
final class Wine implements TempDirFactory {
  @Override
  public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context)
      throws IOException {
    return Files.createTempDirectory(driveC(), "test");
  }

  /** Returns a path as Windows spells it. */
  static String path(Path file) {
    String text = file.startsWith(driveC()) ? "C:/" + driveC().relativize(file) : "Z:" + file;
    return text.replace('/', '\\');
  }

  static Launch java(String input, String... arguments) throws IOException, InterruptedException {
    return run(input, javaHome().resolve("bin/java.exe").toString(), arguments);
  }

  /** Runs lines as a batch file in a folder. */
  static Launch batch(Path folder, String lines) throws IOException, InterruptedException {
    Path file = folder.resolve("run.cmd");
    String start = "@echo off\nset \"JAVA_HOME=" + path(javaHome()) + "\"\n";
    Files.writeString(file, (start + lines).replace("\n", "\r\n"));
    return run("", "cmd", "/c", path(file));
  }

  private static Launch run(String input, String program, String... arguments)
      throws IOException, InterruptedException {
    // Without its .NET, its browser and its printers, Wine connects to nothing.
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                "LC_ALL=C.UTF-8",
                "DBUS_SYSTEM_BUS_ADDRESS=disabled:",
                "WINEDEBUG=-all",
                "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winspool.drv=",
                "wine",
                program));
    command.addAll(List.of(arguments));
    Launch launch = Launch.run(command, input);
    String complaints = launch.err().replaceAll("(?m)^wine: .*\n", "");
    return new Launch(launch.status(), launch.out().replace("\r\n", "\n"), complaints);
  }

  private static Path driveC() {
    return folder("WINEPREFIX").resolve("drive_c");
  }

  private static Path javaHome() {
    return folder("WINDOWS_JAVA_HOME");
  }

  private static Path folder(String variable) {
    assertThat(System.getenv(variable)).as("%s, which .ci/run sets", variable).isNotNull();
    return Path.of(System.getenv(variable));
  }
}

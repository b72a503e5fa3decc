package io.lancejdbc.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Lets a Linux process run in slices. Between them its files are as a kill would leave them. */
final class Freezer implements AutoCloseable {
  private final long pid;
  private final Process shell;
  private final PrintStream commands;

  Freezer(long pid) throws IOException {
    this.pid = pid;
    this.shell = new ProcessBuilder("sh").start();
    this.commands = new PrintStream(shell.getOutputStream(), true, UTF_8);
  }

  void freeze() throws IOException {
    signal("STOP");
    for (Path thread : MoreFiles.listFiles(Path.of("/proc/" + pid + "/task"))) {
      while (isRunning(thread)) {
        LockSupport.parkNanos(100_000);
      }
    }
  }

  void thaw() throws IOException {
    signal("CONT");
  }

  @Override
  public void close() {
    commands.close();
    shell.onExit().join();
  }

  private void signal(String name) throws IOException {
    commands.println("kill -" + name + " " + pid + "; echo $?");
    assertThat(shell.inputReader(UTF_8).readLine()).isEqualTo("0");
  }

  private static boolean isRunning(Path thread) {
    try {
      return !Files.readString(thread.resolve("stat")).contains(") T ");
    } catch (IOException ended) {
      return false;
    }
  }
}

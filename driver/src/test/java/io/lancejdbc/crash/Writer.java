package io.lancejdbc.crash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;

/** A JVM that takes a URL or a statement from each line of its input, and answers each. */
public final class Writer implements AutoCloseable {
  static final String DONE = "done";

  private static final String SCHEME = "jdbc:lance:";
  private static final String TOGETHER = "&";
  private static final String ENDED = "the process ended";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final PrintStream requests;
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

  /** Starts the JVM through a command that ends by executing its last arguments. */
  Writer(String... launcher) throws IOException {
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            Writer.class.getName()));
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    requests = new PrintStream(process.getOutputStream(), true, UTF_8);
    new Thread(this::collectAnswers).start();
  }

  static boolean canLaunch(String... launcher) throws InterruptedException {
    List<String> command = new ArrayList<>(List.of(launcher));
    command.add("true");
    try {
      return new ProcessBuilder(command).start().waitFor() == 0;
    } catch (IOException missing) {
      return false;
    }
  }

  long pid() {
    return process.pid();
  }

  void connect(Object location) throws InterruptedException {
    run(List.of(SCHEME + location));
  }

  /** Runs statements that must succeed. */
  void run(List<String> statements) throws InterruptedException {
    for (String sql : statements) {
      assertThat(attempt(sql)).as(sql).isEqualTo(DONE);
    }
  }

  /** Runs statements that must succeed, each on a thread and a connection of its own. */
  void runTogether(List<String> statements) throws InterruptedException {
    send(TOGETHER + String.join(TOGETHER, statements));
    for (int i = 0; i < statements.size(); i++) {
      assertThat(answer()).startsWith(DONE);
    }
  }

  /** Returns {@link #DONE}, or a failure's state and message. */
  String attempt(String sql) throws InterruptedException {
    send(sql);
    return answer();
  }

  void send(String sql) {
    requests.println(sql);
  }

  boolean hasAnswered() {
    return !answers.isEmpty();
  }

  String answer() throws InterruptedException {
    String answer = answers.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(answer).as("an answer within " + PATIENCE).isNotNull();
    return answer;
  }

  /** Sends SIGKILL, and tells whether the last statement was acknowledged before it. */
  boolean kill() throws InterruptedException {
    // Process.destroyForcibly would close the pipe over an answer that is still in it.
    process.toHandle().destroyForcibly();
    process.waitFor();
    String last = answer();
    assertThat(last).isIn(DONE, ENDED);
    return last.equals(DONE);
  }

  @Override
  public void close() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  private void collectAnswers() {
    try {
      process.inputReader(UTF_8).lines().forEach(answers::add);
    } finally {
      answers.add(ENDED);
    }
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    String url = input.readLine();
    Connection connection = DriverManager.getConnection(url);
    System.out.println(DONE);
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      try {
        if (line.startsWith(SCHEME)) {
          connection.close();
          url = line;
          connection = DriverManager.getConnection(url);
        } else if (line.startsWith(TOGETHER)) {
          startTogether(url, Splitter.on(TOGETHER).omitEmptyStrings().splitToList(line));
          continue;
        } else {
          try (Statement statement = connection.createStatement()) {
            if (statement.execute(line)) {
              while (statement.getResultSet().next()) {
                statement.getResultSet().getObject(1);
              }
            }
          }
        }
        System.out.println(DONE);
      } catch (SQLException e) {
        System.out.println(e.getSQLState() + " " + e.getMessage().replace('\n', ' '));
      }
    }
  }

  private static void startTogether(String url, List<String> statements) {
    Phaser ready = new Phaser(statements.size());
    for (String sql : statements) {
      Runnable task =
          () -> {
            try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement statement = connection.prepareStatement(sql)) {
              ready.arriveAndAwaitAdvance();
              statement.execute();
              System.out.println(DONE + " " + sql);
            } catch (SQLException e) {
              System.out.println(e.getSQLState() + " " + sql);
            }
          };
      new Thread(task).start();
    }
  }
}

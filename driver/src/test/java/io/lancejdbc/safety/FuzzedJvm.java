package io.lancejdbc.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.testing.ChildJvm;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Hands generated inputs to a child JVM. A relative path then stays in a temporary folder, and a
 * crash or a hang is reported with the input that caused it.
 */
final class FuzzedJvm implements AutoCloseable {
  private static final Duration HUNG = Duration.ofMinutes(1);
  private static final String ACCEPTED = "accepted";
  private static final int LONGEST_REPORT = 6_000;

  private final Path folder = Files.createTempDirectory("fuzz-");
  private final Path errors = folder.resolve("errors");
  private final Multiset<String> outcomes = TreeMultiset.create();
  private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor();
  private final Process process;
  private final DataOutputStream inputs;
  private final DataInputStream answers;
  private long slowestMillis;

  /** What the child does with an input. */
  interface Target {
    void accept(String input) throws SQLException, IOException;
  }

  /** Starts a main class that calls {@link #serve}. */
  FuzzedJvm(Class<?> main) throws IOException {
    process = ChildJvm.of(main, folder).redirectError(errors.toFile()).start();
    inputs = new DataOutputStream(process.getOutputStream());
    answers = new DataInputStream(process.getInputStream());
    answers.readBoolean();
  }

  /** Returns the child's working directory. */
  Path directory() {
    return folder.resolve("work");
  }

  /** Fails unless the input is accepted, or refused with an SQLException that blames the input. */
  void check(String input) throws IOException {
    Future<?> alarm =
        watchdog.schedule(() -> process.destroyForcibly(), HUNG.toSeconds(), TimeUnit.SECONDS);
    long start = System.nanoTime();
    String outcome;
    try {
      inputs.writeUTF(input);
      inputs.flush();
      outcome = answers.readUTF();
    } catch (IOException e) {
      throw new AssertionError(
          "A crash or a hang on " + input + "\n" + Files.readString(errors), e);
    } finally {
      alarm.cancel(false);
    }
    slowestMillis = Math.max(slowestMillis, (System.nanoTime() - start) / 1_000_000);
    assertThat(outcome).as(input).matches(ACCEPTED + "|\\w{5}");
    outcomes.add(outcome);
  }

  /** Returns how many inputs there were, and what became of them. */
  String summary() {
    return outcomes.size() + " inputs, the slowest in " + slowestMillis + " ms: " + outcomes;
  }

  /** Returns the share of inputs that were accepted. */
  double acceptedShare() {
    return outcomes.count(ACCEPTED) / (double) outcomes.size();
  }

  @Override
  public void close() throws IOException {
    watchdog.shutdownNow();
    process.destroyForcibly().onExit().join();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  /** Answers the parent, in the child, until the parent ends it. */
  static void serve(Target target) throws IOException {
    DataInputStream in = new DataInputStream(System.in);
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
    out.writeBoolean(true);
    while (true) {
      out.flush();
      out.writeUTF(outcome(target, in.readUTF()));
    }
  }

  private static String outcome(Target target, String input) {
    try {
      target.accept(input);
      return ACCEPTED;
    } catch (SQLException e) {
      boolean ourFault =
          e.getSQLState().matches("XX...|57014")
              || Throwables.getCausalChain(e).stream().anyMatch(Error.class::isInstance);
      return ourFault ? report(e) : e.getSQLState();
    } catch (IOException | RuntimeException | Error e) {
      return report(e);
    }
  }

  private static String report(Throwable failure) {
    String trace = Throwables.getStackTraceAsString(failure);
    return trace.substring(0, Math.min(trace.length(), LONGEST_REPORT));
  }
}

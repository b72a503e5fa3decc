package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Processes draw from one sequence, directly and through a server, and are killed as they do. */
@Tag("services")
final class SequenceKillTest extends EmptyCatalog {
  private static final int PROCESSES = 3;
  private static final int ROUNDS = 2;
  private static final int MIN_VALUES = 100;

  @TempDir Path scratch;

  /** Prints values until it is killed. */
  public static void main(String[] arguments) throws SQLException, InterruptedException {
    try (Connection own = DriverManager.getConnection(arguments[0])) {
      while (true) {
        System.out.println(Sql.value(own, "SELECT nextval('s')"));
        // A quick process must leave the processor to those that still start.
        Thread.sleep(20);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noValueIsGivenTwice(boolean served) throws Exception {
    run("CREATE SEQUENCE s");
    List<String> all = new ArrayList<>();
    try (RestServer server = new RestServer(root)) {
      for (int round = 0; round < ROUNDS; round++) {
        all.addAll(drawAndKill(served ? server.url() + "?data_access=server" : url()));
      }
    }
    all.addAll(rows("SELECT nextval('s')"));
    assertThat(all).doesNotHaveDuplicates();
  }

  private List<String> drawAndKill(String url) throws Exception {
    List<Process> children = new ArrayList<>();
    try {
      for (int i = 0; i < PROCESSES; i++) {
        ProcessBuilder child = ChildJvm.of(SequenceKillTest.class, scratch);
        child.command().add(url);
        child.redirectOutput(output(i).toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        children.add(child.start());
      }
      for (int i = 0; i < PROCESSES; i++) {
        while (Files.readAllLines(output(i)).size() < MIN_VALUES) {
          assertThat(children.get(i).waitFor(200, TimeUnit.MILLISECONDS)).as("ended").isFalse();
        }
      }
    } finally {
      for (Process child : children) {
        child.destroyForcibly().waitFor();
      }
    }
    List<String> values = new ArrayList<>();
    for (int i = 0; i < PROCESSES; i++) {
      List<String> lines = Files.readAllLines(output(i));
      // The last line may be cut short.
      values.addAll(lines.subList(0, lines.size() - 1));
    }
    return values;
  }

  private Path output(int process) {
    return scratch.resolve("values" + process);
  }
}

package io.lancejdbc.constraint;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import io.lancejdbc.testing.SqlScript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs scripts on an empty catalog. Their rows, counts and SQLStates are PostgreSQL 15's. */
class ConstraintScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"unique", "check", "references", "actions", "inference", "deferral", "grouping"})
  void givesTheRecordedOutput(String name, @TempDir Path root) throws Exception {
    Path file = Path.of("src/test/resources/constraints", name + ".sql");
    try (Connection connection = Sql.connect(root, "synchronous=off")) {
      List<String> differences = new SqlScript(Files.readAllLines(file), connection).differences();
      assertThat(differences).withFailMessage(() -> String.join("\n\n", differences)).isEmpty();
    }
  }
}

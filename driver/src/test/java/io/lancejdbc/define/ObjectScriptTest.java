package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.SqlScript;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sequences, identity columns and views, in scripts whose output is PostgreSQL's. */
final class ObjectScriptTest extends EmptyCatalog {
  @ParameterizedTest
  @ValueSource(strings = {"sequences", "identity", "views"})
  void givesTheRecordedOutput(String name) throws Exception {
    Path file = Path.of("src/test/resources/objects", name + ".sql");
    SqlScript script = new SqlScript(Files.readAllLines(file), connection);
    if (System.getenv("SQL_REWRITE") != null) {
      Files.write(file, script.actual());
    }
    assertThat(script.differences()).isEmpty();
  }
}

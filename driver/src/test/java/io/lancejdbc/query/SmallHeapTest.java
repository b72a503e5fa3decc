package io.lancejdbc.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work on more than the heap, with default settings, in a JVM that any OutOfMemoryError ends. */
@Tag("slow")
class SmallHeapTest {
  private static final int QUERIES_AT_ONCE = 6;
  private static final String NUMBERS = " FROM generate_series(1, 20000) g(i)";

  @Test
  void spillsOrRefuses(@TempDir Path directory) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:ActiveProcessorCount=2",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                directory.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  public static void main(String[] arguments) throws Exception {
    Path directory = Path.of(arguments[0]);
    try (Connection connection = Sql.connect(directory)) {
      handlesWideRows(connection);
      refusesWhatCannotSpill(connection);
    }
    ExecutorService pool = Executors.newFixedThreadPool(QUERIES_AT_ONCE);
    try {
      Callable<String> sort = () -> sortAlone(directory);
      for (Future<String> last : pool.invokeAll(Collections.nCopies(QUERIES_AT_ONCE, sort))) {
        assertThat(last.get()).isEqualTo("1");
      }
    } finally {
      pool.shutdown();
    }
  }

  private static void handlesWideRows(Connection connection) throws SQLException {
    String wide = "SELECT i, repeat('x', 100000) || i AS s FROM generate_series(1, 1000) g(i)";
    Sql.execute(connection, "CREATE TABLE documents AS " + wide);
    assertThat(Sql.value(connection, "SELECT right(s, 4) FROM documents ORDER BY s OFFSET 999"))
        .isEqualTo("x999");
    String filtered = "SELECT count(*) FROM generate_series(1, 1000) g(i) WHERE ";
    assertThat(Sql.value(connection, filtered + "repeat('x', 50000 + i % 2) LIKE 'x%'"))
        .isEqualTo("1000");
  }

  private static void refusesWhatCannotSpill(Connection connection) {
    for (String sql :
        List.of(
            "SELECT repeat('x', 1000000000)",
            "SELECT string_to_array(repeat('x,', 4000000), ',')",
            "SELECT regexp_split_to_array(repeat('x,', 4000000), ',')",
            "SELECT json_array_length('[' || repeat('{},', 3000000) || '1]')",
            "SELECT mode(repeat('x', 5000) || i)" + NUMBERS,
            "SELECT string_agg(repeat('x', 5000) || i, '')" + NUMBERS,
            "SELECT max(s) FROM (SELECT string_agg('abcdefghij', '') OVER (ORDER BY i) AS s"
                + NUMBERS
                + ")")) {
      Sql.assertFails("53200", () -> Sql.rows(connection, sql));
    }
  }

  private static String sortAlone(Path directory) throws SQLException {
    try (Connection connection = Sql.connect(directory)) {
      return Sql.value(
          connection,
          "SELECT i FROM generate_series(1, 100000) g(i)"
              + " ORDER BY i DESC, repeat('x', 200) || i OFFSET 99999");
    }
  }
}

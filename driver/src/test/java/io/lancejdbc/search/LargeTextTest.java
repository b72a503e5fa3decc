package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text indexes of a size at which Lance's writer queues batches and its reader spans pages. */
@Tag("slow")
class LargeTextTest {
  @TempDir Path catalog;

  /** Returns a query of an id and a body of forty words, from a vocabulary of 800. */
  static String rows(int count) {
    return "SELECT i AS id, array_to_string(list_transform(string_split(repeat('x', 40), ''), (x,"
        + " j) -> 'w' || ((i * 7919 + j * j * 104729 + i * j * 31) % 100003 % 800)), ' ') AS"
        + " body FROM range("
        + count
        + ") r(i)";
  }

  /** Is run in a JVM of its own, and builds two indexes side by side. */
  public static void main(String[] arguments) {
    Stream.of("a", "b")
        .map(
            table ->
                CompletableFuture.runAsync(
                    () -> build(Path.of(arguments[0]), table), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private static void build(Path catalog, String table) {
    try (Connection connection = Sql.connect(catalog, "query_timeout=90")) {
      Sql.execute(connection, "CREATE TABLE " + table + " AS " + rows(20_000));
      Sql.execute(connection, "CREATE INDEX ON " + table + " USING INVERTED (body)");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void buildsEndWithOneThreadInLancesPool() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder child =
        new ProcessBuilder(
            java,
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName(),
            catalog.toString());
    child.environment().keySet().removeIf(name -> name.startsWith("LANCE_"));
    child.environment().put("LANCE_CPU_THREADS", "1");
    Process builds = child.redirectErrorStream(true).start();
    String output = new String(builds.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(builds.waitFor()).as(output).isZero();
    try (Connection connection = Sql.connect(catalog)) {
      assertThat(Sql.rows(connection, "SHOW INDEXES FROM b").get(0)).endsWith("20000", "0");
    }
  }

  @Test
  void aLargeIndexIsSearchedAndOptimized() throws SQLException {
    try (Connection connection = Sql.connect(catalog, "query_timeout=120")) {
      Sql.execute(connection, "CREATE TABLE d AS " + rows(40_000));
      String body = Sql.value(connection, "SELECT body FROM d WHERE id = 77");
      String phrase = String.join(" ", List.of(body.split(" ")).subList(3, 5));
      String search =
          "SELECT id FROM full_text_search('d', 'body', ?, 9999, phrase => true) ORDER BY id";
      List<String> expected =
          Sql.column(
              connection,
              "SELECT id FROM d WHERE contains(' ' || body || ' ', ?) ORDER BY id",
              " " + phrase + " ");
      assertThat(Sql.column(connection, search, phrase)).isEqualTo(expected);

      Sql.execute(connection, "CREATE INDEX ON d USING INVERTED (body)");
      Sql.execute(connection, "INSERT INTO d VALUES (-1, 'zebra')");
      Sql.execute(connection, "OPTIMIZE d");

      assertThat(Sql.rows(connection, "SHOW INDEXES FROM d").get(0)).endsWith("40001", "0");
      assertThat(Sql.value(connection, "SELECT id FROM full_text_search('d', 'body', 'zebra')"))
          .isEqualTo("-1");
      assertThat(Sql.column(connection, search, phrase)).isEqualTo(expected);
    }
  }
}

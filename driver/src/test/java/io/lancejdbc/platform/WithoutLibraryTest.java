package io.lancejdbc.platform;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.storage.natives.Platform;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Forwarding;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What differs where there is no native library. */
@Tag("services")
class WithoutLibraryTest {
  @TempDir Path lake;

  @BeforeEach
  void write() throws SQLException {
    try (Connection connection = Sql.connect(lake)) {
      for (String sql :
          List.of(
              "CREATE SCHEMA s",
              "CREATE SCHEMA empty",
              "CREATE TABLE s.u AS SELECT 1 AS n",
              "CREATE TABLE t AS SELECT n, 'Häuser ' || n AS s, [n, 1]::VECTOR(2) AS v FROM"
                  + " range(300) r(n)",
              "CREATE INDEX ON t (n)",
              "CREATE INDEX ON t USING INVERTED (s) WITH (language = 'German')",
              "CREATE INDEX ON t USING IVF_FLAT (v) WITH (metric = 'dot')",
              "ALTER TABLE t CREATE TAG first")) {
        Sql.execute(connection, sql);
      }
    }
  }

  private static Connection connect(String url) throws SQLException {
    return LoaderWithoutLibraries.DRIVER.connect(url, new Properties());
  }

  @Test
  void whatNeedsTheLibraryIsRefusedBeforeAnyEffect() throws Exception {
    Map<Path, String> before = FolderContents.of(lake);
    try (Connection connection = connect("jdbc:lance:" + lake)) {
      for (String sql :
          List.of("REINDEX INDEX n_idx ON t", "COPY t TO '" + lake.resolve("t.parquet") + "'")) {
        assertThatThrownBy(() -> Sql.execute(connection, sql), sql)
            .hasMessageContaining(Platform.current().name())
            .hasFieldOrPropertyWithValue("SQLState", "0A000");
      }
    }
    assertThat(FolderContents.of(lake)).isEqualTo(before);
    assertFails("0A000", () -> connect("jdbc:lance:" + lake + "?impl=dir"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tablesAndSchemasAreCreatedRenamedAndDropped(boolean throughRest) throws SQLException {
    try (RestServer server = new RestServer(lake);
        Connection connection =
            connect(throughRest ? server.url() + "?data_access=direct" : "jdbc:lance:" + lake)) {
      for (String sql :
          List.of(
              "CREATE SCHEMA z",
              "CREATE TABLE z.w AS SELECT n FROM s.u",
              "INSERT INTO z.w VALUES (2)",
              "ALTER TABLE z.w RENAME TO empty.x",
              "DROP TABLE t",
              "DROP SCHEMA s CASCADE")) {
        Sql.execute(connection, sql);
      }
    }
    try (Connection whole = Sql.connect(lake)) {
      assertThat(Listings.schemas(whole)).containsExactly("empty", "main", "z");
      assertThat(Listings.tables(whole)).containsExactly("empty x");
      assertThat(Sql.column(whole, "SELECT n FROM empty.x")).containsExactly("1", "2");
    }
  }

  @Test
  void indexesAreListedAndGiveTheirSettingsToExactSearches() throws SQLException {
    try (Connection bare = connect("jdbc:lance:" + lake);
        Connection whole = Sql.connect(lake)) {
      assertThat(Sql.rows(bare, "SHOW INDEXES FROM t"))
          .isEqualTo(Sql.rows(whole, "SHOW INDEXES FROM t"));
      String words = "SELECT count(*) FROM full_text_search('t', 's', 'haus', k => 999)";
      assertThat(Sql.value(bare, words)).isEqualTo("300");
      assertThat(Sql.rows(bare, "EXPLAIN " + words).toString()).contains("text_index=temporary");
      String nearest = "SELECT n FROM vector_search('t', 'v', [1, 0], k => 1)";
      assertThat(Sql.value(bare, nearest)).isEqualTo("299");
      assertThat(Sql.rows(bare, "EXPLAIN " + nearest).toString()).contains("exact");
    }
  }

  @Test
  void aServiceWritesWhatQueriesReadDirectly() throws SQLException {
    try (RestServer server = new RestServer(lake);
        Connection connection = connect(server.url())) {
      Sql.execute(connection, "CREATE TABLE w AS SELECT n FROM s.u");
      try (PreparedStatement insert = connection.prepareStatement("INSERT INTO w VALUES (?)")) {
        for (int n = 0; n < 10; n++) {
          insert.setInt(1, n);
          insert.addBatch();
        }
        insert.executeBatch();
      }
      Sql.execute(connection, "UPDATE w SET n = n + 100 WHERE n = 9");

      assertThat(Sql.value(connection, "SELECT sum(n) FROM w")).isEqualTo("146");
      assertThat(Sql.rows(connection, "EXPLAIN SELECT n FROM w").toString())
          .doesNotContain("via=server");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"$1\":\"$2/elsewhere\"", "\"$1\":null"})
  void aServiceReadsTablesWhoseStorageIsOutOfReach(String location) throws Exception {
    try (RestServer server = new RestServer(lake);
        LoopbackServer front = new LoopbackServer(request -> relocated(server, request, location));
        Connection connection = connect("jdbc:lance:" + front.uri())) {
      assertThat(Sql.value(connection, "SELECT max(n) FROM t")).isEqualTo("299");
      assertThat(Sql.rows(connection, "EXPLAIN SELECT n FROM s.u").toString())
          .contains("via=server");
    }
  }

  /** Passes a request on, and replaces the location in a table's description. */
  private static LoopbackServer.Reply relocated(
      RestServer server, LoopbackServer.Request request, String location)
      throws IOException, InterruptedException {
    LoopbackServer.Reply reply =
        Forwarding.to(server.url().substring("jdbc:lance:".length()), request);
    if (!request.path().endsWith("/describe")) {
      return reply;
    }
    String answer = new String(reply.body(), StandardCharsets.UTF_8);
    return LoopbackServer.Reply.json(
        reply.status(), answer.replaceAll("\"(location|table_uri)\":\"([^\"]*)\"", location));
  }
}

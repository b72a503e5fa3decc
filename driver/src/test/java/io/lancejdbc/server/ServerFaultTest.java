package io.lancejdbc.server;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.Sql;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that misbehave. */
final class ServerFaultTest extends ServedCatalog {
  @BeforeEach
  void fill() throws SQLException {
    run(
        direct,
        "CREATE TABLE t (id BIGINT PRIMARY KEY, n BIGINT)",
        "INSERT INTO t VALUES (1, 0), (2, 0)");
  }

  @Test
  void rowsThatAreGarbageAreAnErrorAndTheNextStatementWorks() throws SQLException {
    assertAgree("SELECT * FROM t");
    List<UnaryOperator<byte[]>> damages =
        List.of(
            bytes -> "<html>".getBytes(StandardCharsets.UTF_8),
            bytes -> new byte[0],
            bytes -> Arrays.copyOf(bytes, bytes.length / 2),
            bytes -> {
              Arrays.fill(bytes, 80, bytes.length - 8, (byte) 0x7f);
              return bytes;
            });
    for (UnaryOperator<byte[]> damage : damages) {
      on(
          "query",
          request ->
              new LoopbackServer.Reply(
                  200, Map.of(), damage.apply(server.forward(request).body())));
      assertFails("58030", () -> Sql.rows(served, "SELECT * FROM t"));
    }
    server.front().answerWith(server::forward);
    assertAgree("SELECT * FROM t");
  }

  @Test
  void pagesThatAreCutShortAreFollowedAndThoseThatRepeatAreAnError() throws SQLException {
    run(direct, "INSERT INTO t SELECT i, i FROM generate_series(3, 3500) g(i)");
    on("query", request -> rewritten(request, "\"k\":\\d{4,}", "\"k\":1000"));
    assertAgree("SELECT * FROM t");
    on("query", request -> rewritten(request, "\"offset\":\\d+", "\"offset\":0"));
    assertFails("58030", () -> Sql.rows(served, "SELECT * FROM t"))
        .hasMessageContaining("do not follow");
  }

  @Test
  void rowsTooWideForOneAnswerComeInSmallerPages() throws SQLException {
    run(
        direct,
        "CREATE TABLE w AS SELECT i, repeat('x', 1000000) AS s FROM generate_series(1, 70) g(i)");
    assertAgree("SELECT i, length(s) FROM w");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t VALUES (3, 0)",
        "UPDATE t SET n = n + 1",
        "DELETE FROM t WHERE id = 1"
      })
  void aWriteWhoseAnswerIsLostIsNotRepeated(String sql) throws SQLException {
    on(
        "merge_insert",
        request -> {
          server.forward(request);
          throw new IOException("The connection breaks");
        });
    assertFails("40003", () -> run(served, sql));
    assertThat(server.takeOperations()).containsOnlyOnce("merge_insert");
    assertThat(Sql.rows(served, "SHOW VERSIONS FROM t")).hasSize(3);
  }

  @Test
  void aWriteThatIsCancelledOnItsWayHasAnUnknownOutcome() throws SQLException {
    try (Statement statement = served.createStatement()) {
      on(
          "merge_insert",
          request -> {
            assertThatCode(statement::cancel).doesNotThrowAnyException();
            return server.forward(request);
          });
      assertFails("40003", () -> statement.execute("INSERT INTO t VALUES (3, 0)"));
    }
  }

  @Test
  void aFailureInsideTheServerLeavesTheOutcomeOfAWriteOpen() {
    on("merge_insert", request -> LoopbackServer.Reply.json(500, "{\"code\": 18}"));
    assertFails("40003", () -> run(served, "UPDATE t SET n = n + 1"));
    assertThat(server.takeOperations()).containsOnlyOnce("merge_insert");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SHOW TAGS FROM t | tags/list | {"tags": {"a": {}}}
          SHOW TAGS FROM t | tags/list | {"tags": null}
          SHOW VERSIONS FROM t | version/list | {"versions": [{"timestamp_millis": 1}]}
          SHOW INDEXES FROM t | index/list | {"indexes": [null]}
          SHOW INDEXES FROM t | index/list | {"indexes": [{"index_name": "i", "columns": [null]}]}
          SHOW TABLES | table/list | {"tables": [null]}
          SELECT * FROM t | describe | {"version": 1, "schema": {"fields": [null]}}
          """)
  void anAnswerThatLacksARequiredValueIsAnError(String sql, String operation, String answer) {
    on(operation, request -> LoopbackServer.Reply.json(200, answer));
    assertFails("58030", () -> Sql.rows(served, sql)).hasMessageContaining("not that of a Lance");
  }

  @Test
  void aColumnWithoutANameIsAnError() throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    MessageSerializer.serialize(
        new WriteChannel(Channels.newChannel(body)),
        new Schema(List.of(Field.nullable(null, ArrowType.Bool.INSTANCE))));
    on("query", request -> new LoopbackServer.Reply(200, Map.of(), body.toByteArray()));
    assertFails("58030", () -> Sql.rows(served, "SELECT * FROM t")).hasMessageContaining("no name");
  }

  private void on(String operation, LoopbackServer.Handler handler) {
    server
        .front()
        .answerWith(
            request ->
                request.path().endsWith("/" + operation)
                    ? handler.answer(request)
                    : server.forward(request));
  }

  private LoopbackServer.Reply rewritten(
      LoopbackServer.Request request, String pattern, String replacement)
      throws IOException, InterruptedException {
    byte[] body =
        new String(request.body(), StandardCharsets.UTF_8)
            .replaceAll(pattern, replacement)
            .getBytes(StandardCharsets.UTF_8);
    return server.forward(
        new LoopbackServer.Request(
            request.method(), request.path(), request.query(), request.headers(), body));
  }
}

package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.namespace.errors.ErrorCode;

/** Which failed requests are repeated, and what the others mean. */
final class RestRetryTest {
  private static final int HANG_UP = 0;

  private final ScriptedService service = new ScriptedService();
  private LoopbackServer server;
  private Connection connection;

  @BeforeEach
  void start() throws IOException, SQLException {
    server = new LoopbackServer(service);
    connection = connect("max_retries=2");
    server.takeRequests();
  }

  @AfterEach
  void stop() throws SQLException {
    connection.close();
    server.close();
  }

  private Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:lance:" + server.uri() + "?" + properties);
  }

  private static Reply failure(int status) throws IOException {
    if (status == HANG_UP) {
      throw new IOException("no answer");
    }
    return Reply.json(status, "");
  }

  private static boolean creates(Request request) {
    return request.path().endsWith("/create");
  }

  @ParameterizedTest
  @ValueSource(ints = {HANG_UP, 429, 502, 503, 504})
  void aReadOutlastsAPassingFailure(int status) throws SQLException {
    service.tables.put("$", List.of("t"));
    AtomicInteger count = new AtomicInteger();
    server.answerWith(
        request -> count.incrementAndGet() <= 2 ? failure(status) : service.answer(request));
    assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("t");
  }

  @ParameterizedTest
  @CsvSource({
    "429, 53000, 3",
    "503, 08006, 3",
    "500, 58030, 1",
    "400, 22023, 1",
    "403, 42501, 1",
    "404, 58030, 1",
    "501, 0A000, 1"
  })
  void aLastingFailureIsReported(int status, String state, int requests) {
    server.answerWith(request -> failure(status));
    assertFails(state, () -> Sql.rows(connection, "SHOW TABLES"));
    assertThat(server.takeRequests()).hasSize(requests);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3600", "Fri, 31 Dec 2100 23:59:59 GMT"})
  void aServerThatAsksForMoreTimeThanTheCallerHasIsLeftAlone(String retryAfter) {
    server.answerWith(request -> new Reply(429, Map.of("retry-after", retryAfter), new byte[0]));
    assertFails("53000", () -> Sql.rows(connection, "SHOW TABLES"));
    assertThat(server.takeRequests()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 40003",
    "200, 40003",
    "502, 40003",
    "504, 40003",
    "500, 40003",
    "503, 40003",
    "429, 53000",
    "409, 40001"
  })
  void aChangeIsNeverRepeated(int status, String state) {
    server.answerWith(request -> creates(request) ? failure(status) : service.answer(request));
    assertFails(state, () -> Sql.execute(connection, "CREATE SCHEMA s"));
    assertThat(server.takeRequests()).filteredOn(RestRetryTest::creates).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"503, 17, busy, 08006", "500, 18, no, 58030", "500, 18, LanceError(IO): lost, 40003"})
  void aChangeHasFailedIfTheServiceItselfRefusesIt(
      int status, int code, String text, String state) {
    Reply refusal = Reply.json(status, "{\"code\": " + code + ", \"error\": \"" + text + "\"}");
    server.answerWith(request -> creates(request) ? refusal : service.answer(request));
    assertFails(state, () -> Sql.execute(connection, "CREATE SCHEMA s"));
  }

  @Test
  void aReadWaitsForAsLongAsTheServerAsks() throws SQLException {
    long start = System.nanoTime();
    AtomicInteger count = new AtomicInteger();
    server.answerWith(
        request ->
            count.incrementAndGet() == 1
                ? new Reply(429, Map.of("Retry-After", "1"), new byte[0])
                : service.answer(request));
    assertThat(Sql.column(connection, "SHOW TABLES")).isEmpty();
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(1_000_000_000);
  }

  @Test
  void aChangeThatTimesOutHasAnUnknownOutcome() throws SQLException {
    server.answerWith(
        request -> {
          new CountDownLatch(creates(request) ? 1 : 0).await();
          return service.answer(request);
        });
    try (Connection impatient = connect("read_timeout=2")) {
      assertFails("40003", () -> Sql.execute(impatient, "CREATE SCHEMA s"));
    }
  }

  @Test
  void everyCodeOfTheSpecificationHasItsState() {
    List<String> states =
        List.of(
            "0A000", "3F000", "42P06", "2BP01", "42P01", "42P07", "42704", "42710", "42704",
            "42710", "42704", "42704", "42703", "22023", "40001", "42501", "28000", "08006",
            "58030", "55000", "42P16", "53000");
    assertThat(states).hasSameSizeAs(ErrorCode.values());
    for (ErrorCode code : ErrorCode.values()) {
      server.answerWith(request -> Reply.json(400, "{\"code\": " + code.getCode() + "}"));
      assertFails(states.get(code.getCode()), () -> Sql.rows(connection, "SHOW TABLES"));
    }
  }

  @Test
  void aConnectionIsValidWhileItsCatalogAnswers() throws SQLException {
    assertThat(connection.isValid(0)).isTrue();
    server.answerWith(request -> failure(401));
    assertThat(connection.isValid(0)).isFalse();
    server.fallSilent();
    assertThat(connection.isValid(1)).isFalse();
    server.answerWith(service);
    assertThat(connection.isValid(60)).isTrue();
  }
}

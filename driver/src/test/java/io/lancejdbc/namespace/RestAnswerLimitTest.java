package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.testing.Sql;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.errors.ServiceUnavailableException;
import org.lance.namespace.model.ListTablesRequest;

/** Answers without end, in size or in time. */
@Tag("slow")
final class RestAnswerLimitTest {
  private static final String OK = "HTTP/1.1 200 OK\r\nConnection: close\r\n";
  private static final Answer EMPTY = text(OK + "\r\n{\"namespaces\": [], \"tables\": []}");

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private ServerSocket server;
  private volatile Answer answer = EMPTY;

  private interface Answer {
    void write(OutputStream socket) throws IOException, InterruptedException;
  }

  @BeforeEach
  void start() throws IOException {
    server = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"));
    threads.submit(
        () -> {
          while (true) {
            Socket socket = server.accept();
            threads.submit(() -> serve(socket));
          }
        });
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    threads.shutdownNow();
  }

  @Test
  void aSmallHeapOutlastsAnswersOfAnySize() throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
  }

  /** Runs in the small heap. */
  public static void main(String[] arguments) throws IOException, SQLException {
    RestAnswerLimitTest test = new RestAnswerLimitTest();
    test.start();
    try {
      test.meetLongAnswers();
    } finally {
      test.stop();
    }
  }

  private void meetLongAnswers() throws SQLException {
    AtomicInteger pages = new AtomicInteger();
    List<Answer> tooLong =
        List.of(
            text(OK + "Content-Length: 9000000000\r\n\r\n"),
            endless(OK + "\r\n", " ".repeat(1 << 16), 0),
            endless(OK, "Another: header\r\n", 0),
            endless(OK + "Long: ", "x".repeat(1 << 10), 0),
            repeated(OK + "\r\n[", "{},".repeat(1 << 14), 1 << 10),
            repeated(OK + "\r\n[", "\"" + "x".repeat(60_000) + "\",", 1 << 10),
            text(OK + "\r\n" + "[".repeat(100_000)),
            socket -> {
              text(OK + "Content-Encoding: gzip\r\n\r\n").write(socket);
              endless("", " ".repeat(1 << 16), 0).write(new GZIPOutputStream(socket, 64));
            },
            socket -> text(OK + "\r\n" + page(pages.incrementAndGet(), true)).write(socket));
    try (Connection connection = connect("")) {
      for (Answer each : tooLong) {
        answer = each;
        assertFails("54001", () -> Sql.rows(connection, "SHOW TABLES"))
            .hasMessageContaining("too long");
      }
      answer = endless("HTTP/1.1 403 No\r\n\r\n", " ".repeat(1 << 16), 0);
      assertFails("42501", () -> Sql.rows(connection, "SHOW TABLES"));
      answer = text(OK + "\r\n" + page(0, false));
      assertThat(Sql.rows(connection, "SHOW TABLES")).hasSize(100_000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {OK + "Slow: ", OK + "\r\n"})
  void anAnswerThatDripsRunsIntoTheTimeOut(String start) throws SQLException {
    try (Connection connection = connect("read_timeout=1")) {
      answer = endless(start, " ", 20);
      assertFails("08006", () -> Sql.rows(connection, "SHOW TABLES"));
      // This call has no thread of its own to leave behind.
      LanceNamespace client = connection.unwrap(LanceNamespace.class);
      assertThatThrownBy(() -> client.listTables(new ListTablesRequest()))
          .isInstanceOf(ServiceUnavailableException.class)
          .hasMessageContaining("read_timeout");
      answer = EMPTY;
      assertThat(Sql.rows(connection, "SHOW TABLES")).isEmpty();
    }
  }

  private Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:lance:http://127.0.0.1:"
            + server.getLocalPort()
            + "?data_access=server&"
            + properties);
  }

  private boolean serve(Socket socket) throws IOException, InterruptedException {
    try (socket) {
      new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
          .lines()
          .anyMatch(String::isEmpty);
      answer.write(socket.getOutputStream());
      return true;
    }
  }

  private static String page(int number, boolean more) {
    return IntStream.range(0, 100_000)
        .mapToObj(i -> "\"t" + number + "_" + i + "\"")
        .collect(
            Collectors.joining(
                ",",
                "{\"page_token\": \""
                    + (more ? number : "")
                    + "\", \"namespaces\": [], \"tables\": [",
                "]}"));
  }

  private static Answer text(String text) {
    return socket -> socket.write(text.getBytes(UTF_8));
  }

  private static Answer repeated(String start, String part, int times) {
    return socket -> {
      text(start).write(socket);
      for (int i = 0; i < times; i++) {
        text(part).write(socket);
      }
    };
  }

  private static Answer endless(String start, String part, int pauseMillis) {
    return socket -> {
      text(start).write(socket);
      while (true) {
        text(part).write(socket);
        Thread.sleep(pauseMillis);
      }
    };
  }
}

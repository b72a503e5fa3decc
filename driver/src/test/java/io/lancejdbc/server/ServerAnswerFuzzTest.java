package io.lancejdbc.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.testing.FullerServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Damages one of the real answers that a statement gets. The statement gives rows or a clear error,
 * in time. {@code -Dfuzz.rounds} multiplies the cases.
 */
final class ServerAnswerFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 1);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT * FROM t",
          "SELECT * FROM t",
          "SELECT * FROM t",
          "SELECT count(*) FROM t WHERE id > 1",
          "SELECT id FROM t VERSION AS OF 'a'",
          "SELECT id FROM t ORDER BY l2_distance(v, [1, 1]) LIMIT 1",
          "SELECT * FROM information_schema.columns",
          "SHOW SCHEMAS",
          "SHOW VERSIONS FROM t",
          "SHOW TAGS FROM t",
          "SHOW INDEXES FROM t",
          "INSERT INTO t (id) VALUES (9)",
          "UPDATE t SET s = s || 'x'",
          "DELETE FROM t WHERE id = 1");
  private static final List<String> VALUES =
      List.of(
          "null",
          "true",
          "0",
          "-1",
          "1.5",
          "9223372036854775807",
          "1e400",
          "\"\"",
          "\"x\"",
          "\"$\"",
          "\"\\u0000`'\"",
          "[]",
          "[null]",
          "[[]]",
          "[{}]",
          "{}",
          "{\"a\": null}",
          "{\"a\": {}}");
  private static final int[] WORDS = {
    0, 1, -1, -4, -16, 8, 1 << 20, 1 << 28, Integer.MAX_VALUE - 16, Integer.MIN_VALUE
  };
  private static final int[] STATUSES = {201, 204, 206, 301, 400, 404, 405, 409, 418, 500, 599};

  private static final Map<String, Reply> RECORDED = new ConcurrentHashMap<>();
  private static final Map<String, Integer> REQUESTS = new HashMap<>();
  private static final Multiset<String> OUTCOMES = TreeMultiset.create();
  private static Path root;
  private static FullerServer server;

  @BeforeContainer
  static void start() throws IOException, SQLException {
    root = Files.createTempDirectory("fuzz-");
    server = new FullerServer(root);
    try (Connection direct = Sql.connect(root)) {
      ServedCatalog.run(
          direct,
          "CREATE SCHEMA s",
          "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(9) DEFAULT 'd', v VECTOR(2), l VARCHAR[], r"
              + " STRUCT(a INT), d DECIMAL(20,2), at TIMESTAMPTZ, j JSON, b BOOLEAN, x VARBINARY)",
          "INSERT INTO t VALUES (1, 'a', [1, 2], ['x', NULL], ROW(1), 1.5, now(), '{\"a\": [1]}',"
              + " true, x'00')",
          "INSERT INTO t (id) VALUES (2), (3)",
          "CREATE INDEX i ON t USING BTREE (id)",
          "ALTER TABLE t CREATE TAG a");
    }
    for (String sql : STATEMENTS) {
      REQUESTS.put(sql, run(sql, -1, new Random(0)));
    }
  }

  @AfterContainer
  static void stop() throws IOException {
    System.out.println("Answers: " + OUTCOMES.size() + " inputs: " + OUTCOMES);
    server.close();
    MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @Property(seed = "7", tries = 150, shrinking = ShrinkingMode.OFF)
  void aDamagedAnswerGivesRowsOrAClearError(@ForAll Random random) {
    for (int round = 0; round < ROUNDS; round++) {
      OUTCOMES.add(outcome(random));
    }
  }

  private static String outcome(Random random) {
    String sql = STATEMENTS.get(random.nextInt(STATEMENTS.size()));
    try {
      run(sql, random.nextInt(REQUESTS.get(sql)), random);
      return "accepted";
    } catch (SQLException e) {
      String trace = sql + "\n" + Throwables.getStackTraceAsString(e);
      assertThat((Throwable) e).as(trace).isNotInstanceOf(SQLTimeoutException.class);
      assertThat(e.getSQLState()).as(trace).isNotIn("XX000", "53200");
      assertThat(Throwables.getCausalChain(e)).as(trace).noneMatch(Error.class::isInstance);
      return e.getSQLState();
    }
  }

  /** Runs a statement with one answer damaged, and returns how many it got. */
  private static int run(String sql, int damaged, Random random) throws SQLException {
    server.front().takeRequests();
    server.front().answerWith(ServerAnswerFuzzTest::recorded);
    try (Connection connection = DriverManager.getConnection(server.url() + "&query_timeout=60");
        Statement statement = connection.createStatement()) {
      AtomicInteger count = new AtomicInteger();
      server
          .front()
          .answerWith(
              request ->
                  count.getAndIncrement() == damaged
                      ? damage(recorded(request), random)
                      : recorded(request));
      if (statement.execute(sql)) {
        Sql.rows(statement.getResultSet());
      }
      return count.get();
    }
  }

  /** Answers for the server, whose table stays as it is. */
  private static Reply recorded(Request request) throws IOException, InterruptedException {
    if (request.path().matches(".*/(insert|merge_insert|update|delete)")) {
      return Reply.json(200, "{\"version\": 4, \"updated_rows\": 3}");
    }
    String key = request.path() + request.query() + new String(request.body(), UTF_8);
    if (!RECORDED.containsKey(key)) {
      RECORDED.put(key, server.answer(request));
    }
    return RECORDED.get(key);
  }

  private static Reply damage(Reply reply, Random random) throws IOException {
    byte[] body = reply.body().clone();
    int kind = random.nextInt(10);
    if (kind == 0 || body.length < Integer.BYTES) {
      return new Reply(STATUSES[random.nextInt(STATUSES.length)], Map.of(), body);
    }
    if (kind == 1) {
      body = Arrays.copyOf(body, random.nextInt(body.length));
    } else if (kind > 2 && body[0] == '{') {
      body = withAnotherValue(body, random);
    } else {
      for (int i = random.nextInt(8); i >= 0; i--) {
        int word = random.nextInt(body.length / Integer.BYTES) * Integer.BYTES;
        if (random.nextBoolean()) {
          body[word + random.nextInt(Integer.BYTES)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        } else {
          ByteBuffer.wrap(body)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(word, WORDS[random.nextInt(WORDS.length)]);
        }
      }
    }
    return new Reply(reply.status(), Map.of(), body);
  }

  private static byte[] withAnotherValue(byte[] body, Random random) throws IOException {
    JsonNode whole = JSON.readTree(body);
    JsonNode value = JSON.readTree(VALUES.get(random.nextInt(VALUES.size())));
    JsonNode parent = whole;
    while (!parent.isEmpty()) {
      int place = random.nextInt(parent.size());
      List<String> names = new ArrayList<>();
      parent.fieldNames().forEachRemaining(names::add);
      JsonNode child = parent.isArray() ? parent.get(place) : parent.get(names.get(place));
      if (child.isEmpty() || random.nextInt(4) == 0) {
        if (parent instanceof ArrayNode array) {
          array.set(place, value);
        } else {
          ((ObjectNode) parent).set(names.get(place), value);
        }
        break;
      }
      parent = child;
    }
    return JSON.writeValueAsBytes(whole);
  }
}

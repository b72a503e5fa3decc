package io.lancejdbc.namespace;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.S3Server;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Dataset;
import org.lance.ReadOptions;

/** Something happens before each request in turn of a commit of two tables on S3. */
@Tag("services")
final class S3TransactionTest {
  private static final Reply REFUSAL = Reply.of(400, "text/html", "<html>");
  private static final List<String> BEFORE = List.of("1", "2");
  private static final List<String> AFTER = List.of("2", "10");

  private final S3Server s3 = S3Server.shared();
  private final String folder = S3Server.newFolder();
  private LoopbackServer gate;
  private Connection gated;
  private Connection other;

  @BeforeEach
  void open() throws IOException, SQLException {
    gate = new LoopbackServer(s3::forward);
    gated =
        DriverManager.getConnection(
            "jdbc:lance:" + folder + "?storage.aws_endpoint=" + gate.uri(), s3.properties());
    other = DriverManager.getConnection("jdbc:lance:" + folder, s3.properties());
    gated.setAutoCommit(false);
  }

  @AfterEach
  void close() throws SQLException {
    gated.close();
    other.close();
    gate.close();
  }

  private void begin() throws SQLException {
    gate.answerWith(s3::forward);
    for (String table : List.of("t", "u")) {
      Sql.execute(other, "CREATE OR REPLACE TABLE " + table + " AS SELECT unnest([1, 2]) AS i");
    }
    Sql.execute(gated, "UPDATE t SET i = 10 WHERE i = 1");
    Sql.execute(gated, "UPDATE u SET i = 10 WHERE i = 1");
  }

  private List<String> rows(String table) throws SQLException {
    return Sql.column(other, "SELECT i FROM " + table + " WHERE i < 99 ORDER BY i");
  }

  /** Returns the state of the commit's failure, or an empty string. */
  private String commit() {
    try {
      gated.commit();
      return "";
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }

  @Test
  void aSerializableCommitNeedsNoRightToWriteWhatItOnlyRead() throws SQLException {
    String outside = S3Server.newFolder();
    try (Connection owner = DriverManager.getConnection("jdbc:lance:" + outside, s3.properties())) {
      Sql.execute(owner, "CREATE TABLE source AS SELECT 7 AS i");
    }
    Sql.execute(other, "CREATE TABLE t (i INT)");
    gate.answerWith(
        request ->
            request.method().equals("PUT") && request.path().contains("source.lance")
                ? Reply.of(403, "application/xml", "<Error><Code>AccessDenied</Code></Error>")
                : s3.forward(request));
    gated.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    Sql.execute(gated, "INSERT INTO t SELECT i FROM '" + outside + "/source.lance'");
    gated.commit();
    assertThat(rows("t")).containsExactly("7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriterThatLosesItsStoreCommitsAllOrNothing(boolean lastRequestArrives) throws SQLException {
    Set<String> outcomes = new HashSet<>();
    for (int moment = 0; ; moment++) {
      begin();
      AtomicInteger left = new AtomicInteger(moment);
      gate.answerWith(
          request -> {
            int turn = left.getAndDecrement();
            Reply reply =
                turn > 0 || (turn == 0 && lastRequestArrives) ? s3.forward(request) : null;
            return turn > 0 ? reply : REFUSAL;
          });
      String state = commit();
      List<String> found = rows("u");
      assertThat(found)
          .as("after request %s and state %s", moment, state)
          .isIn(
              state.equals("40003")
                  ? List.of(BEFORE, AFTER)
                  : List.of(state.isEmpty() ? AFTER : BEFORE));
      assertThat(rows("t")).isEqualTo(found);
      Sql.execute(other, "INSERT INTO u VALUES (99)");
      assertThat(List.of(rows("t"), rows("u"))).containsOnly(found);
      outcomes.add(state);
      if (left.get() >= 0) {
        assertThat(outcomes).contains("", "40003", "58030");
        return;
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void anotherProgramsDeleteIsKeptOrReported(int deleted) throws SQLException {
    ReadOptions options = new ReadOptions.Builder().setStorageOptions(s3.storageOptions()).build();
    Set<String> outcomes = new HashSet<>();
    for (int moment = 0; ; moment++) {
      begin();
      AtomicInteger left = new AtomicInteger(moment);
      gate.answerWith(
          request -> {
            if (left.getAndDecrement() == 0) {
              try (Dataset u =
                  Dataset.open().uri(folder + "/u.lance").readOptions(options).build()) {
                u.delete("i = " + deleted);
              }
            }
            return s3.forward(request);
          });
      String state = commit();
      if (left.getAndSet(-1) >= 0) {
        assertThat(outcomes).isEqualTo(deleted == 1 ? Set.of("", "40001", "40003") : Set.of(""));
        return;
      }
      outcomes.add(state);
      assertThat(rows("t")).isEqualTo(state.equals("40001") ? BEFORE : AFTER);
      assertThat(rows("u"))
          .isEqualTo(deleted == 2 ? List.of("10") : state.isEmpty() ? AFTER : List.of("2"));
    }
  }
}

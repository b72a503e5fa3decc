package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.files;
import static io.lancejdbc.write.Tables.text;
import static io.lancejdbc.write.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.Closeable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.lance.namespace.DirectoryNamespace;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.BatchCommitTablesRequest;
import org.lance.namespace.model.BatchCommitTablesResponse;
import org.lance.namespace.model.CreateTableVersionRequest;
import org.lance.namespace.model.CreateTableVersionResponse;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;
import org.lance.namespace.model.DescribeTableVersionRequest;
import org.lance.namespace.model.DescribeTableVersionResponse;
import org.lance.namespace.model.ListTableVersionsRequest;
import org.lance.namespace.model.ListTableVersionsResponse;
import org.lance.namespace.model.ListTablesRequest;
import org.lance.namespace.model.ListTablesResponse;

/** Tables whose catalog keeps their versions, and so takes part in each commit. */
public final class ManagedVersionsTest {
  private static final String TRACKING = "table_version_tracking_enabled";
  private static final AtomicInteger COMMITS = new AtomicInteger();
  private static final AtomicReference<Fault> FAULT = new AtomicReference<>();

  @TempDir Path root;
  private Path table;

  private enum Fault {
    NONE,
    LOSES_REQUEST,
    LOSES_ANSWER,
    LOSES_ONE_ANSWER
  }

  @BeforeEach
  void create() {
    COMMITS.set(0);
    FAULT.set(Fault.NONE);
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      table = Tables.write(sdk.declareTable("t"), 1);
    }
  }

  @Test
  void aRestServiceCommits() throws SQLException {
    try (RestServer server = new RestServer(root, Map.of(TRACKING, "true"));
        Connection first = DriverManager.getConnection(server.url());
        Connection second = DriverManager.getConnection(server.url())) {
      first.setAutoCommit(false);
      update(first, "UPDATE t SET n = 0");
      update(second, "INSERT INTO t VALUES (2, 'b', 20)");
      first.commit();
      assertThat(text(second, "t")).isEqualTo("1 a 0; 2 b 20");
      assertThat(text(second, "t VERSION AS OF 2")).isEqualTo("1 a 10; 2 b 20");
    }
  }

  @Test
  void theCatalogSeesEachCommitOnce() throws SQLException {
    try (Connection connection = connect()) {
      connection.setAutoCommit(false);
      update(connection, "INSERT INTO t VALUES (2, 'b', 20)");
      update(connection, "DELETE FROM t WHERE id = 1");
      assertThat(COMMITS).hasValue(0);
      connection.commit();
      assertThat(COMMITS).hasValue(1);
      assertThat(text(connection, "t")).isEqualTo("2 b 20");
    }
  }

  @Test
  void aCommitWhoseAnswerIsLostIsFoundAndNotRepeated() throws SQLException {
    FAULT.set(Fault.LOSES_ANSWER);
    try (Connection connection = connect()) {
      assertThat(update(connection, "INSERT INTO t VALUES (2, 'b', 20)")).isOne();
      assertThat(COMMITS).hasValue(1);
      assertThat(text(connection, "t")).isEqualTo("1 a 10; 2 b 20");
    }
  }

  @Test
  void aCommitThatMayStillArriveHasAnUnknownOutcomeAndKeepsItsFiles() throws Exception {
    FAULT.set(Fault.LOSES_REQUEST);
    try (Connection connection = connect()) {
      assertFails("40003", () -> update(connection, "INSERT INTO t VALUES (2, 'b', 20)"));
      assertThat(COMMITS).hasValue(1);
      assertThat(files(table.resolve("data"))).hasSize(2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ALTER TABLE t ALTER COLUMN n TYPE BIGINT USING n + 1          | 1 a 11
          ALTER TABLE t ALTER COLUMN n TYPE INTEGER USING n + 1         | 1 a 11
          ALTER TABLE t ADD COLUMN m INTEGER DEFAULT 7                  | 1 a 10 7
          CREATE OR REPLACE TABLE t AS SELECT id, n + 1 AS n FROM t     | 1 11
          DELETE FROM t                                                 | ''
          """)
  void anyChangeWhoseAnswerIsLostHappensOnce(String sql, String rows) throws SQLException {
    FAULT.set(Fault.LOSES_ONE_ANSWER);
    try (Connection connection = connect()) {
      assertThat(update(connection, sql)).isEqualTo(sql.startsWith("ALTER") ? 0 : 1);
      assertThat(text(connection, "t")).isEqualTo(rows);
      assertThat(COMMITS).hasValue(1);
    }
  }

  @Test
  void aDefinitionThatMayStillArriveIsSentOnce() throws SQLException {
    FAULT.set(Fault.LOSES_REQUEST);
    try (Connection connection = connect()) {
      assertFails("40003", () -> update(connection, "CREATE OR REPLACE TABLE t AS SELECT 1 AS a"));
      assertFails("40003", () -> update(connection, "TRUNCATE TABLE t"));
      assertThat(COMMITS).hasValue(2);
    }
  }

  @Test
  void theCatalogSeesNoCommitOfAnIndexButTheDrivers() throws SQLException {
    try (Connection connection = connect()) {
      update(connection, "CREATE INDEX i ON t (name)");
      assertThat(COMMITS).hasValue(1);
      assertThat(Sql.column(connection, "SHOW INDEXES FROM t")).containsExactly("i");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "LOSES_ANSWER", "LOSES_REQUEST"})
  void twoTablesAreOneBatch(Fault fault) throws SQLException {
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      Tables.write(sdk.declareTable("u"), 1);
    }
    FAULT.set(fault);
    boolean lost = fault == Fault.LOSES_REQUEST;
    try (Connection connection = connect()) {
      connection.setAutoCommit(false);
      update(connection, "UPDATE t SET n = 0");
      update(connection, "UPDATE u SET n = 0");
      if (lost) {
        assertFails("40003", connection::commit);
      } else {
        connection.commit();
      }
      assertThat(COMMITS).hasValue(1);
      assertThat(List.of(text(connection, "t"), text(connection, "u")))
          .containsOnly(lost ? "1 a 10" : "1 a 0");
    }
  }

  @Test
  void aServiceWithoutBatchesRefusesASecondTable() throws SQLException {
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      Tables.write(sdk.declareTable("u"), 1);
    }
    try (RestServer server = new RestServer(root, Map.of(TRACKING, "true"));
        Connection connection = DriverManager.getConnection(server.url())) {
      connection.setAutoCommit(false);
      update(connection, "UPDATE t SET n = 0");
      assertFails("25001", () -> update(connection, "UPDATE u SET n = 0"));
    }
  }

  private Connection connect() throws SQLException {
    return Sql.connect(root, "impl=" + Registry.class.getName());
  }

  /** A directory that manages versions, counts commits and fails as it is told to. */
  public static final class Registry implements LanceNamespace, Closeable {
    private final DirectoryNamespace directory = new DirectoryNamespace();

    @Override
    public void initialize(Map<String, String> properties, BufferAllocator allocator) {
      directory.initialize(Map.of("root", properties.get("root"), TRACKING, "true"), allocator);
    }

    @Override
    public String namespaceId() {
      return directory.namespaceId();
    }

    @Override
    public ListTablesResponse listTables(ListTablesRequest request) {
      return directory.listTables(request);
    }

    @Override
    public DescribeTableResponse describeTable(DescribeTableRequest request) {
      return directory.describeTable(request);
    }

    @Override
    public ListTableVersionsResponse listTableVersions(ListTableVersionsRequest request) {
      return directory.listTableVersions(request);
    }

    @Override
    public DescribeTableVersionResponse describeTableVersion(DescribeTableVersionRequest request) {
      return directory.describeTableVersion(request);
    }

    @Override
    public CreateTableVersionResponse createTableVersion(CreateTableVersionRequest request) {
      return commit(() -> directory.createTableVersion(request));
    }

    @Override
    public BatchCommitTablesResponse batchCommitTables(BatchCommitTablesRequest batch) {
      if (!batch.getOperations().isEmpty()) {
        commit(
            () ->
                batch.getOperations().stream()
                    .map(each -> directory.createTableVersion(each.getCreateTableVersion()))
                    .toList());
      }
      return new BatchCommitTablesResponse();
    }

    private static <T> T commit(Supplier<T> request) {
      COMMITS.incrementAndGet();
      T response = FAULT.get() == Fault.LOSES_REQUEST ? null : request.get();
      if (FAULT.compareAndSet(Fault.LOSES_ONE_ANSWER, Fault.NONE) || FAULT.get() != Fault.NONE) {
        throw new IllegalStateException("timed out");
      }
      return response;
    }

    @Override
    public void close() {
      directory.close();
    }
  }
}

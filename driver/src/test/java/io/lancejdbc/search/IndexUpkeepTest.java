package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.storage.sdk.version.StoredIndexes;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.Dataset;

class IndexUpkeepTest {
  @TempDir Path catalog;

  private static String rows(int from, int to) {
    return "INSERT INTO t SELECT n, 'word' || n %% 50, [sin(n), cos(n), sin(n * 3), 1] FROM range(%d, %d) r(n)"
        .formatted(from, to);
  }

  /** Runs statements as a short-lived program does. */
  private void session(String... statements) throws SQLException {
    try (Connection connection = Sql.connect(catalog, "synchronous=off")) {
      for (String sql : statements) {
        Sql.execute(connection, sql);
      }
    }
  }

  private void create(String... indexes) throws SQLException {
    session("CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR, v VECTOR(4))");
    session(indexes);
  }

  private List<String> column(String query) throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      return Sql.column(connection, query);
    }
  }

  private List<String> unindexed() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      return Sql.rows(connection, "SHOW INDEXES FROM t").stream().map(row -> row.get(5)).toList();
    }
  }

  private long partitions() {
    try (Dataset dataset = Dataset.open().uri(catalog.resolve("t.lance").toString()).build()) {
      return StoredIndexes.statistics(dataset, "v_idx").path("num_partitions").asLong();
    }
  }

  @Test
  void indexesAreBuiltAndUpdatedOnceThatPays() throws SQLException {
    create(
        "CREATE INDEX ON t (id)",
        "CREATE INDEX ON t USING INVERTED (s)",
        "CREATE INDEX ON t USING ivfflat (v vector_l2_ops)");
    session(rows(0, 9_000));
    assertThat(column("SHOW VERSIONS FROM t")).hasSize(5);
    session(rows(9_000, 12_000), rows(12_000, 12_005));
    assertThat(unindexed()).containsExactly("5", "5", "5");
    assertThat(partitions()).isEqualTo(46);

    session(rows(12_005, 23_000));
    assertThat(unindexed()).containsOnly("0");
    assertThat(partitions()).as("extended").isEqualTo(46);
    session("DROP INDEX id_idx, s_idx", rows(23_000, 33_000));
    assertThat(partitions()).as("trained anew").isEqualTo(128);

    session("UPDATE t SET v = [id, 0, 0, 0]", "ALTER TABLE t RENAME s TO body");
    assertThat(unindexed()).containsOnly("0");
    assertThat(column("SELECT id FROM t ORDER BY v <-> [77.1, 0, 0, 0] LIMIT 2"))
        .containsExactly("77", "78");
    session(
        "DELETE FROM t WHERE id >= 10000", "ALTER TABLE t ALTER v TYPE VECTOR(2) USING [id, 0]");
    assertThat(unindexed()).containsExactly("0");
  }

  @Test
  void anOpenTransactionAndAClosedWriterDoNotMeet() throws Exception {
    create("CREATE INDEX ON t USING IVF_FLAT (v)", "CREATE TABLE other (n INT)");
    try (Connection open = Sql.connect(catalog)) {
      session(rows(0, 10_000));
      open.setAutoCommit(false);
      open.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      Sql.execute(open, "UPDATE t SET s = 'changed' WHERE id < 9000");
      Sql.execute(open, "INSERT INTO other SELECT count(*) FROM t");
      for (int tries = 0; tries < 600 && !unindexed().contains("0"); tries++) {
        Thread.sleep(100);
      }
      assertThat(unindexed()).containsExactly("0");
      open.commit();
    }
    assertThat(column("SELECT count(*) FROM t WHERE s = 'changed'")).containsExactly("9000");
  }

  @Test
  void readingWritesNothingAndUpkeepCanBeOff() throws Exception {
    create("CREATE INDEX ON t (id)");
    session("SET index_upkeep = off", rows(0, 10_000));
    Map<Path, String> before = FolderContents.of(catalog);
    assertThat(column("SELECT s FROM t WHERE id = 7")).containsExactly("word7");
    assertThat(FolderContents.of(catalog)).isEqualTo(before);
    session(rows(10_000, 10_001), "ALTER TABLE t RENAME TO u", "ALTER TABLE u RENAME TO t");
    assertThat(unindexed()).containsExactly("1");
  }

  @Test
  void anIndexThatCannotBeBuiltHoldsNothingUp() throws SQLException {
    create("CREATE INDEX ON t USING IVF_FLAT (v)", "CREATE INDEX ON t (id)");
    session("INSERT INTO t (id) SELECT n FROM range(10000) r(n)");
    assertThat(unindexed()).containsExactly("0", "10000");
    session("UPDATE t SET v = [id, 1, 2, 3]");
    assertThat(unindexed()).containsExactly("0", "0");
    session("TRUNCATE t", rows(0, 10_000), "DROP TABLE t");
    assertThat(catalog.resolve("t.lance")).doesNotExist();
  }
}

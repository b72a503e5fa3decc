package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.lancejdbc.testing.LanceDb;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LanceDB and the driver take turns at changing an indexed table, and both check every turn. */
@Tag("services")
class LanceDbTurnsTest {
  private static final long SEED = Long.getLong("rounds.seed", 1);
  private static final int ROUNDS = 150;

  @TempDir Path catalog;
  private Connection connection;
  private LanceDb lanceDb;

  @BeforeEach
  void start() throws IOException, SQLException {
    connection = Sql.connect(catalog, "query_timeout=120");
    lanceDb = new LanceDb(catalog);
  }

  @AfterEach
  void stop() throws SQLException {
    lanceDb.close();
    connection.close();
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void bothAnswerAsTheModelDoes(boolean stableRowIds, boolean indexedByLanceDb) throws Exception {
    IndexedTable table = new IndexedTable(connection, stableRowIds, SEED);
    for (Map.Entry<String, String> column : IndexedTable.COLUMNS.entrySet()) {
      if (indexedByLanceDb && !column.getValue().matches("ZONEMAP|NGRAM")) {
        lanceDb.ask("index", "column", column.getKey(), "method", column.getValue());
      }
    }
    Random random = new Random(SEED);
    for (int round = 0; round < ROUNDS; round++) {
      boolean ours = random.nextBoolean();
      try {
        table.index();
        table.change(ours ? table.driver() : writer(table, random));
        table.check();
        check(table);
      } catch (SQLException | AssertionError e) {
        throw new AssertionError(
            "Round " + round + ", by " + (ours ? "the driver" : "LanceDB") + ": " + e, e);
      }
    }
  }

  @Test
  void lanceDbUsesAndExtendsALargeTextIndex() throws Exception {
    Sql.execute(connection, "CREATE TABLE t AS " + LargeTextTest.rows(40_000));
    Sql.execute(connection, "CREATE INDEX ON t USING INVERTED (body)");
    lanceDb.ask("insert", "rows", List.of(Map.of("id", -1, "body", "striped zebra")));
    lanceDb.ask("delete", "where", "id = 5");
    lanceDb.ask("optimize");
    assertThat(Sql.value(connection, "SELECT id FROM full_text_search('t', 'body', 'zebra')"))
        .isEqualTo("-1");
    Sql.execute(connection, "INSERT INTO t VALUES (-2, 'striped zebra')");
    Sql.execute(connection, "OPTIMIZE t");

    assertThat(Sql.rows(connection, "SHOW INDEXES FROM t").get(0)).endsWith("40001", "0");
    assertThat(ids(lanceDb.ask("phrase", "column", "body", "text", "striped zebra")))
        .containsExactly(-2, -1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void lanceDbFollowsChangesOfColumns(boolean stableRowIds) throws Exception {
    for (String sql :
        List.of(
            "CREATE TABLE t WITH (rows_per_file = 4, stable_row_ids = "
                + stableRowIds
                + ") AS SELECT i AS gone FROM range(8) r(i)",
            "ALTER TABLE t ADD id INT",
            "ALTER TABLE t ADD n INT",
            "ALTER TABLE t ADD s VARCHAR DEFAULT 'old'",
            "CREATE INDEX ON t (gone)",
            "UPDATE t SET id = gone, n = nullif(gone, 1)",
            "DELETE FROM t WHERE n IS NULL",
            "ALTER TABLE t ALTER n SET NOT NULL",
            "ALTER TABLE t DROP gone",
            "CREATE INDEX ON t (id)",
            "CREATE INDEX ON t USING INVERTED (s)",
            "UPDATE t SET s = 'new' WHERE id > 2",
            "ALTER TABLE t ADD k INT DEFAULT 1",
            "ALTER TABLE t ALTER k TYPE VARCHAR USING 'k' || n")) {
      Sql.execute(connection, sql);
    }
    for (int round = 0; round < 2; round++) {
      assertThat(ids(lanceDb.ask("filter", "where", "n < 4"))).containsExactly(0, 2, 3);
      assertThat(ids(lanceDb.ask("filter", "where", "k = 'k5' AND id > 0"))).containsExactly(5);
      assertThat(ids(lanceDb.ask("words", "column", "s", "text", "old"))).containsExactly(0, 2);
      lanceDb.ask("optimize");
    }
    Sql.execute(connection, "CREATE OR REPLACE TABLE t AS SELECT 1 AS gone");
    Sql.execute(connection, "ALTER TABLE t ADD id INT");
    Sql.execute(connection, "ALTER TABLE t DROP gone");
    lanceDb.ask("insert", "rows", List.of(Map.of("id", 5)));
    assertThat(ids(lanceDb.ask("filter", "where", "id IS NULL OR id = 5"))).hasSize(2);
    lanceDb.ask("optimize");
    assertThat(Sql.column(connection, "SELECT id FROM t")).containsExactly(null, "5");
  }

  private void check(IndexedTable table) throws IOException {
    for (int i = 0; i < 3; i++) {
      IndexedTable.Condition where = table.condition();
      assertThat(ids(lanceDb.ask("filter", "where", where.sql())))
          .as("LanceDB's " + where.sql())
          .isEqualTo(table.ids(where.test()));
    }
    Map<String, Object> row = table.anyRow();
    if (row == null) {
      return;
    }
    String word = table.word();
    for (String column : List.of("body", "tags")) {
      // In an index of Lance 7, each element of a list is a document.
      assertThat(ids(lanceDb.ask("words", "column", column, "text", word)).stream().distinct())
          .as("LanceDB's %s in %s", word, column)
          .isEqualTo(table.ids(IndexedTable.has(column, word)));
    }
    for (String column : IndexedTable.VECTORS) {
      assertThat(ids(lanceDb.ask("nearest", "column", column, "vector", row.get(column))))
          .as("LanceDB's nearest in " + column)
          .containsExactly((Integer) row.get("id"));
    }
  }

  private IndexedTable.Writer writer(IndexedTable table, Random random) {
    return new IndexedTable.Writer() {
      @Override
      public void insert(List<Map<String, Object>> rows) throws IOException {
        lanceDb.ask("insert", "rows", rows);
      }

      /**
       * Takes each of LanceDB's ways: an update, a merge of whole rows, and one of some columns.
       */
      @Override
      public long update(
          IndexedTable.Condition where, List<Integer> ids, Map<String, Object> values)
          throws IOException {
        int way = random.nextInt(3);
        if (ids.isEmpty()
            || (way == 0 && values.values().stream().noneMatch(List.class::isInstance))) {
          return ids.isEmpty()
              ? 0
              : lanceDb.ask("update", "where", where.sql(), "values", values).asLong();
        }
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int id : ids) {
          Map<String, Object> row = new HashMap<>(way == 1 ? table.row(id) : Map.of("id", id));
          row.putAll(values);
          rows.add(row);
        }
        return lanceDb.ask("merge", "rows", rows).asLong();
      }

      @Override
      public void delete(IndexedTable.Condition where) throws IOException {
        lanceDb.ask("delete", "where", where.sql());
      }

      @Override
      public void optimize() throws IOException {
        lanceDb.ask("optimize");
      }
    };
  }

  private static List<Integer> ids(JsonNode found) {
    return Streams.stream(found).map(JsonNode::asInt).toList();
  }
}

package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FragmentSkippingTest {
  private static final Map<String, String> FRAGMENTS_LEFT =
      Map.of(
          "_fragid = 2", "1/5",
          "_fragid < 1 or _fragid is null", "1/5",
          "_fragid >= 1 AND _fragid < 4", "2/5",
          "_fragid IN (0, 3, 5, 77)", "2/5",
          "_fragid % 2 = 0 AND id > 5", "3/5",
          "_fragid > 1 AND id IN (1, 25, 44)", "3/5",
          "_fragid > 9", "0/5",
          "_fragid >= 0", "5/5");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void conditionsSkipFragmentsAndKeepTheRows(boolean stableRowIds) throws SQLException {
    write(stableRowIds);
    try (Connection skipping = Sql.connect(directory, "pushdown=always");
        Connection reading = Sql.connect(directory, "pushdown=never")) {
      Sql.execute(skipping, "CREATE INDEX ON t (id)");
      for (Map.Entry<String, String> condition : FRAGMENTS_LEFT.entrySet()) {
        for (String shape :
            List.of(
                "SELECT id, name, _rowid FROM t WHERE ?",
                "SELECT count(*) FROM t WHERE ?",
                "SELECT name FROM t WHERE ? LIMIT 9 OFFSET 4",
                "SELECT name FROM t WHERE ? ORDER BY id DESC LIMIT 3",
                "SELECT id FROM (SELECT *, _fragid FROM t VERSION AS OF 2) s WHERE ?")) {
          String query = shape.replace("?", condition.getKey());
          assertThat(plan(skipping, query)).contains("fragments=" + condition.getValue());
          assertThat(Sql.rows(skipping, query)).as(query).isEqualTo(Sql.rows(reading, query));
        }
      }
    }
  }

  @Test
  void parametersChooseForEachExecution() throws SQLException {
    write(false);
    try (Connection connection = Sql.connect(directory)) {
      String query = "SELECT min(id) FROM t WHERE _fragid = ?";
      assertThat(Sql.value(connection, query, 1)).isEqualTo("10");
      assertThat(Sql.value(connection, query, 4)).isEqualTo("40");
    }
  }

  @Test
  void guardedConditionDoesNotFail() throws SQLException {
    write(false);
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.value(connection, "SELECT min(id) FROM t WHERE id > 9 AND 8 % _fragid = 0"))
          .isEqualTo("10");
    }
  }

  @Test
  void changesKeepToTheirFragments() throws SQLException {
    write(false);
    try (Connection connection = Sql.connect(directory)) {
      connection.setAutoCommit(false);
      Sql.execute(connection, "DELETE FROM t WHERE _fragid > 0 AND id <> 55");
      Sql.execute(connection, "INSERT INTO t VALUES (99, 'new')");
      assertThat(Sql.column(connection, "SELECT id FROM t WHERE _fragid <> 0"))
          .containsExactly("55", "99");
    }
  }

  /** Fragment 3 of six is deleted, and every other lacks a row. */
  private void write(boolean stableRowIds) {
    Path table = directory.resolve("t.lance");
    LanceTables.write(
        table,
        LanceTables.schema(
            List.of(column("id", DataType.INTEGER), column("name", DataType.VARCHAR))),
        IntStream.range(0, 60).mapToObj(id -> row(id, "n" + id)).toList(),
        new LanceTables.Layout(10, "2.1", stableRowIds));
    LanceTables.delete(table, "id % 10 = 2 OR id BETWEEN 30 AND 39");
  }

  private static String plan(Connection connection, String query) throws SQLException {
    return String.join("\n", Sql.column(connection, "EXPLAIN " + query));
  }
}

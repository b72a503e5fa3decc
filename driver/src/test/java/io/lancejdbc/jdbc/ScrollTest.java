package io.lancejdbc.jdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static java.sql.ResultSet.CONCUR_READ_ONLY;
import static java.sql.ResultSet.TYPE_SCROLL_INSENSITIVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.SampleConnection;
import io.lancejdbc.testing.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ScrollTest extends SampleConnection {
  private Statement scrolling() throws SQLException {
    return connection.createStatement(TYPE_SCROLL_INSENSITIVE, CONCUR_READ_ONLY);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 50_000})
  void movesAsAPositionInAListWould(int size) throws SQLException {
    statement.execute("SET memory_limit = '16MB'");
    ResultSet rows =
        scrolling()
            .executeQuery(
                "SELECT i, repeat('x', 99) || i FROM generate_series(1, " + size + ") g (i)");
    assertThat(rows.getType()).isEqualTo(TYPE_SCROLL_INSENSITIVE);
    Random random = new Random(size);
    int at = 0;
    for (int step = 0; step < 300; step++) {
      assertThat(rows.isBeforeFirst()).isEqualTo(size > 0 && at == 0);
      assertThat(rows.isAfterLast()).isEqualTo(size > 0 && at > size);
      assertThat(rows.isFirst()).isEqualTo(size > 0 && at == 1);
      assertThat(rows.isLast()).isEqualTo(size > 0 && at == size);
      at = Math.max(0, Math.min(size + 1, move(rows, at, size, random)));
      if (at >= 1 && at <= size) {
        assertThat(rows.getRow()).isEqualTo(rows.getInt(1)).isEqualTo(at);
        assertThat(rows.getString(2)).endsWith("x" + at);
      } else {
        assertThat(rows.getRow()).isZero();
        assertFails("24000", () -> rows.getInt(1));
      }
    }
  }

  /** Makes some move, and returns where it aims. */
  private static int move(ResultSet rows, int at, int size, Random random) throws SQLException {
    int n = random.nextInt(-size - 2, size + 3);
    int kind = random.nextInt(8);
    if (kind == 6) {
      rows.beforeFirst();
      return 0;
    }
    if (kind == 7) {
      rows.afterLast();
      return size + 1;
    }
    boolean onRow =
        switch (kind) {
          case 0 -> rows.next();
          case 1 -> rows.previous();
          case 2 -> rows.first();
          case 3 -> rows.last();
          case 4 -> rows.relative(n);
          default -> rows.absolute(n);
        };
    int target = List.of(at + 1, at - 1, 1, size, at + n, n < 0 ? size + 1 + n : n).get(kind);
    assertThat(onRow).isEqualTo(target >= 1 && target <= size);
    return target;
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "64MB"})
  void everyTypeReadsTheSameOnTheWayBack(String memory) throws SQLException {
    for (String table : Sql.column(connection, "SHOW TABLES")) {
      String query = "SELECT * FROM \"" + table + "\" LIMIT 20";
      statement.execute("RESET memory_limit");
      List<List<String>> forward = Sql.rows(connection, query);
      Statement scrolling = scrolling();
      statement.execute("SET memory_limit = '" + memory + "'");
      ResultSet rows = scrolling.executeQuery(query);
      rows.afterLast();
      rows.beforeFirst();
      assertThat(Sql.rows(rows)).as(table).isEqualTo(forward);
    }
  }

  @Test
  void computesOnlyAsFarAsItMovesAndCanBeCancelled() throws SQLException {
    Statement scrolling = scrolling();
    ResultSet rows = scrolling.executeQuery("SELECT * FROM generate_series(1, 1000000000000)");
    assertThat(rows.absolute(10_000)).isTrue();
    scrolling.cancel();
    assertFails("57014", rows::last);
    rows.close();
    assertThat(rows.isClosed()).isTrue();
  }

  @Test
  void doesNotSeeLaterChanges() throws SQLException {
    statement.execute("CREATE TEMP TABLE t AS SELECT * FROM generate_series(1, 9000) g (i)");
    ResultSet rows =
        connection
            .prepareStatement("SELECT i FROM t", TYPE_SCROLL_INSENSITIVE, CONCUR_READ_ONLY)
            .executeQuery();
    ResultSet deleted = scrolling().executeQuery("DELETE FROM t WHERE i > 5 RETURNING i");
    assertThat(rows.last()).isTrue();
    assertThat(rows.getRow()).isEqualTo(9000);
    assertThat(deleted.last()).isTrue();
    assertThat(deleted.getRow()).isEqualTo(8995);
  }
}

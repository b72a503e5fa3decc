package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random changes under every kind of index at once, each followed by queries against a model. */
class IndexRoundsTest {
  private static final long SEED = Long.getLong("rounds.seed", 1);

  @TempDir Path catalog;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void someRounds(boolean stableRowIds) throws Exception {
    run(stableRowIds, SEED, 80);
  }

  @Tag("services")
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoThousandRounds(boolean stableRowIds) throws Exception {
    run(stableRowIds, SEED + 1, 2_000);
  }

  private void run(boolean stableRowIds, long seed, int rounds) throws Exception {
    try (Connection connection = Sql.connect(catalog, "query_timeout=120")) {
      IndexedTable table = new IndexedTable(connection, stableRowIds, seed);
      int complete = 0;
      for (int round = 0; round < rounds; round++) {
        try {
          table.index();
          if (table.change(table.driver())) {
            List<List<String>> indexes = Sql.rows(connection, "SHOW INDEXES FROM t");
            long current = indexes.stream().filter(index -> index.get(5).equals("0")).count();
            complete += current == IndexedTable.COLUMNS.size() ? 1 : 0;
          }
          table.check();
        } catch (SQLException | AssertionError e) {
          throw new AssertionError("Round " + round + " of seed " + seed + ": " + e, e);
        }
      }
      assertThat(complete)
          .as("optimizations that left every index current")
          .isGreaterThan(rounds / 40);
    }
  }
}

package io.lancejdbc.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sample of what {@link QuerySearch} runs in any number. */
class RandomQueriesTest {
  private static final int QUERIES = 400;
  private static final int LARGE_EVERY = 19;

  @Test
  void agreeWithDuckDb(@TempDir Path directory) throws SQLException {
    try (QuerySearch search = new QuerySearch(directory)) {
      List<String> faults = new ArrayList<>();
      for (int seed = 1; seed <= QUERIES; seed++) {
        search.run(seed, LARGE_EVERY).ifPresent(faults::add);
      }
      assertThat(String.join("\n", faults)).isEmpty();
      assertThat(search.counts().get(QuerySearch.SAME))
          .as("queries with rows to compare, among %s", search.counts())
          .isGreaterThan(QUERIES * 2 / 3);
    }
  }
}

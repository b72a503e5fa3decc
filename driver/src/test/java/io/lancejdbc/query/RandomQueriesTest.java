package io.lancejdbc.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a sample of the generated queries, or the seeds that the system properties name. */
class RandomQueriesTest {
  private static final long FIRST = Long.getLong("queries.first", 1);
  private static final long COUNT = Long.getLong("queries.count", 200);
  private static final int LARGE_EVERY = Integer.getInteger("queries.largeEvery", 29);
  private static final int REPORT_EVERY = 250;

  @Test
  void agreeWithDuckDb(@TempDir Path directory) throws SQLException {
    try (QuerySearch search = new QuerySearch(directory)) {
      List<String> faults = new ArrayList<>();
      for (long done = 1; done <= COUNT; done++) {
        Optional<String> fault = search.run(FIRST + done - 1, LARGE_EVERY);
        fault.ifPresent(System.out::println);
        fault.ifPresent(faults::add);
        if (done % REPORT_EVERY == 0 || done == COUNT) {
          System.out.println(done + " queries: " + search.counts());
        }
      }
      assertThat(String.join("\n", faults)).isEmpty();
      assertThat(search.counts().getOrDefault(QuerySearch.SAME, 0))
          .as("queries with rows to compare, among %s", search.counts())
          .isGreaterThanOrEqualTo((int) (COUNT / 2));
    }
  }
}

package io.lancejdbc.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.google.common.base.Throwables;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Runs the suites of queries again, with their queries in a driver that has no native library.
 * Tests of what only the library does have the tag {@code library}, and are left out. {@code
 * QUERY_SUITE=Tpch,search} runs only those whose names hold one of these words.
 */
@Tag("services")
class QuerySuitesTest {
  private static final List<String> SUITES =
      List.of(
          "SqlScriptTest",
          "ExpressionOracleTest",
          "FunctionOracleTest",
          "FunctionParameterTest",
          "IndexJoinTest",
          "InformationSchemaTest",
          "PlannerOracleTest",
          "RangeJoinTest",
          "TpchTest",
          "aggregate.AggregateOracleTest",
          "aggregate.AggregateParameterTest",
          "aggregate.LargeGroupingTest",
          "aggregate.WindowOracleTest",
          "history.TimeTravelTest",
          "json.JsonOrderTest",
          "json.StoredJsonTest",
          "logic.SqlLogicTest",
          "query.KeyFilterTest",
          "query.LargeQueriesTest",
          "query.RandomQueriesTest",
          "query.SeededRandomTest",
          "scan.FragmentSkippingTest",
          "scan.IndexTrialsTest",
          "scan.NullStructTest",
          "scan.PushdownPropertyTest",
          "scan.ReadingCasesTest",
          "scan.ReportedFaultsTest",
          "scan.StoredTypesTest",
          "search.ForeignIndexTest",
          "search.NearestOracleTest",
          "search.TextOracleTest",
          "search.TextSearchTest",
          "search.VectorSearchTest");

  @TempDir Path scratch;

  static Stream<String> suites() {
    String chosen = System.getenv().getOrDefault("QUERY_SUITE", "").replace(',', '|');
    return SUITES.stream().filter(name -> name.matches(".*(" + chosen + ").*"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("suites")
  void passInAFolder(String suite) throws SQLException {
    run(suite, false);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("suites")
  void passOnS3(String suite) throws SQLException {
    run(suite, true);
  }

  private void run(String suite, boolean onS3) throws SQLException {
    SummaryGeneratingListener results = new SummaryGeneratingListener();
    try (SplitDriver driver = new SplitDriver(scratch, onS3)) {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(selectClass("io.lancejdbc." + suite))
                  .filters(TagFilter.excludeTags("library", "services"))
                  .build(),
              results);
      assertThat(results.getSummary().getFailures())
          .map(
              failure ->
                  failure.getTestIdentifier().getUniqueId()
                      + ": "
                      + Throwables.getStackTraceAsString(failure.getException()))
          .isEmpty();
      assertThat(results.getSummary().getTestsSucceededCount()).isPositive();
      assertThat(driver.reads()).as("queries without the library").isPositive();
    }
  }
}

package io.lancejdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.DuckDbOracle;
import io.lancejdbc.testing.Spills;
import io.lancejdbc.testing.Sql;
import io.lancejdbc.testing.Tpch;
import io.lancejdbc.testing.TpchQueries;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class TpchTest {
  private static DuckDbOracle oracle;

  @BeforeAll
  static void load(@TempDir Path directory) throws SQLException {
    oracle = new DuckDbOracle(directory);
    Tpch.load(oracle, 0.01);
  }

  @AfterAll
  static void close() throws SQLException {
    oracle.close();
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, TpchQueries.COUNT);
  }

  @ParameterizedTest(name = "Q{0}")
  @MethodSource("queries")
  void givesTheRowsOfDuckDb(int number) throws IOException, SQLException {
    for (int threads : new int[] {1, 4}) {
      Sql.execute(oracle.lance(), "SET threads = " + threads);
      Sql.execute(oracle.lance(), "SET memory_limit = '1GB'");
      oracle.assertSameOrderedRows(TpchQueries.text(number));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void givesThemWhenOperatorsSpill(int threads, @TempDir Path temp)
      throws IOException, SQLException {
    Sql.execute(oracle.lance(), "SET threads = " + threads);
    Sql.execute(oracle.lance(), "SET memory_limit = '16KB'");
    Sql.execute(oracle.lance(), "SET temp_directory = " + SqlText.string(temp.toString()));
    Set<String> spilling = new HashSet<>();
    for (int number = 1; number <= TpchQueries.COUNT; number++) {
      oracle.assertSameOrderedRows(TpchQueries.text(number));
      spilling.addAll(Spills.operators(oracle.lance(), TpchQueries.text(number)));
    }
    assertThat(spilling).contains("Sort", "Aggregate", "HashJoin");
    assertThat(temp).isEmptyDirectory();
  }
}

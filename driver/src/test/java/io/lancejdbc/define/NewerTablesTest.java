package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Definitions keep what a newer Lance has put into a table. */
final class NewerTablesTest extends EmptyCatalog {
  private void copy(String table) throws IOException {
    FolderContents.copy(
        Path.of("src/test/resources/catalogs/newest", table + ".lance"), root.resolve("t.lance"));
  }

  @ParameterizedTest
  @CsvSource({"fts_256, text_idx", "deferred, vector_idx"})
  void anIndexThatTheSdkHidesStaysUntilItIsDropped(String table, String index) throws Exception {
    copy(table);
    List<String> before = rows("SHOW INDEXES FROM t");
    run(
        "COMMENT ON TABLE t IS 'c'",
        "ALTER TABLE t ADD n INT DEFAULT 1",
        "ALTER TABLE t ALTER id TYPE VARCHAR",
        "ALTER TABLE t RENAME n TO m",
        "CREATE INDEX ON t (m)",
        "DROP INDEX m_idx ON t",
        "ALTER TABLE t DROP m");
    assertThat(rows("SHOW INDEXES FROM t")).isEqualTo(before).hasSize(1);
    run("DROP INDEX " + index + " ON t");
    assertThat(rows("SHOW INDEXES FROM t")).isEmpty();
  }

  @Test
  void theInputOfAComputedColumnKeepsItsNameAndType() throws Exception {
    copy("computed");
    for (String change :
        List.of(
            "RENAME x TO y",
            "DROP x",
            "ALTER x TYPE VARCHAR",
            "ALTER twice TYPE VARCHAR",
            "ALTER twice SET NOT NULL")) {
      fails("2B000", "ALTER TABLE t " + change).hasMessageContaining("computed");
    }
    run(
        "COMMENT ON COLUMN t.x IS 'input'",
        "ALTER TABLE t RENAME twice TO doubled",
        "ALTER TABLE t DROP doubled",
        "ALTER TABLE t RENAME x TO y");
    assertThat(rows("SELECT y FROM t")).containsExactly("2.0");
  }
}

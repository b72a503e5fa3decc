package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LanceTables;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class TablePropertiesTest extends EmptyCatalog {
  private Map<String, String> config() {
    Map<String, String> config = new HashMap<>();
    LanceTables.with(root.resolve("t.lance"), dataset -> config.putAll(dataset.getConfig()));
    return config;
  }

  @Test
  void settingsAreLancesConfig() throws SQLException {
    run(
        "CREATE TABLE t (i INT)",
        "ALTER TABLE t SET (Team.Owner = 'ann', 'a b' = 1, rows_per_file = 2)");
    assertThat(rows("SHOW TBLPROPERTIES t"))
        .containsExactly("Team.Owner ann", "a b 1", "max_rows_per_file 2");
    run("INSERT INTO t VALUES (1), (2), (3)", "ALTER TABLE t RESET ('a b', max_rows_per_file, no)");
    assertThat(rows("SELECT count(DISTINCT _fragid) FROM t")).containsExactly("2");
    assertThat(config()).isEqualTo(Map.of("Team.Owner", "ann"));
  }

  @Test
  void retainIsLancesCleanUp() throws SQLException {
    run("CREATE TABLE t (i INT) WITH (retain = '1 week')");
    assertThat(config())
        .isEqualTo(
            Map.of("lance.auto_cleanup.older_than", "7days", "lance.auto_cleanup.interval", "20"));
    assertThat(definition("t")).endsWith("WITH (retain = '7 days')");
    run(
        "ALTER TABLE t SET (lance.auto_cleanup.interval = 5)",
        "ALTER TABLE t SET (RETAIN = '25 Hours')",
        "CREATE OR REPLACE TABLE t (j INT)");
    assertThat(rows("SHOW TBLPROPERTIES t"))
        .containsExactly(
            "lance.auto_cleanup.interval 5",
            "lance.auto_cleanup.older_than 1day1hour",
            "retain 1 day 1 hour");
    run("ALTER TABLE t RESET (retain)");
    assertThat(config()).isEmpty();
  }

  @Test
  void aBadValueChangesNothing() throws SQLException {
    run("CREATE TABLE t (i INT)");
    for (String bad :
        List.of(
            "retain = 7",
            "retain = '-1 days'",
            "retain = '1 fortnight'",
            "retain = '999999999 years'",
            "k = 'v', max_rows_per_file = 0",
            "'' = 'v'",
            "lance.auto_cleanup.interval = 5",
            "lance.auto_cleanup.retain_versions = 'few'",
            "lance.auto_cleanup.referenced_branch = 'maybe'")) {
      fails("22023", "ALTER TABLE t SET (" + bad + ")");
    }
    fails("22023", "CREATE TABLE u (i INT) WITH (retain = '')");
    fails("0A000", "ALTER TABLE t SET (stable_row_ids = true)");
    fails("42601", "ALTER TABLE t SET (retain = '1d', lance.auto_cleanup.older_than = '2d')");
    assertThat(version("t.lance")).isEqualTo(1);
  }
}

package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Listings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Dataset;
import org.lance.WriteParams;
import org.lance.index.IndexType;

final class AlterTableTest extends EmptyCatalog {
  private List<String> indexes() throws SQLException {
    return Listings.of(
        connection.getMetaData().getIndexInfo(null, null, "t", false, false), "INDEX_NAME");
  }

  @ParameterizedTest
  @ValueSource(strings = {"file_version = '2.0'", "stable_row_ids = true", "file_version = '2.2'"})
  void valuesStayWithTheirRowsAmongDeletions(String option) throws SQLException {
    run(
        "CREATE TABLE t WITH (rows_per_file = 9000, "
            + option
            + ") AS SELECT i, i AS k, CASE WHEN i % 7 > 0 THEN 's' || i END AS s"
            + " FROM range(20000) r(i)",
        "DELETE FROM t WHERE i < 5000 OR i % 7 = 0 OR i BETWEEN 8990 AND 9010 OR i > 19990");
    LanceTables.index(root.resolve("t.lance"), "i", IndexType.BTREE);
    List<String> before = rows("SELECT _rowid, i, s FROM t");
    long version = version("t.lance");
    run(
        "ALTER TABLE t ALTER s SET NOT NULL",
        "ALTER TABLE t ADD d INT NOT NULL DEFAULT 1 + 2",
        "ALTER TABLE t ALTER k TYPE BIGINT USING i * 2 + d",
        "ALTER TABLE t RENAME COLUMN s TO \"new name\"");
    assertThat(version("t.lance")).isEqualTo(version + 4);
    assertThat(rows("SELECT _rowid, i, \"new name\" FROM t WHERE k = 2 * i + 3")).isEqualTo(before);
    assertThat(rows("SELECT \"new name\", k FROM t WHERE i = 9011")).containsExactly("s9011 18025");
    assertThat(indexes()).containsExactly("i_idx");
    LanceTables.with(root.resolve("t.lance"), Dataset::compact);
    run("ALTER TABLE t DROP COLUMN k", "INSERT INTO t (i, \"new name\") VALUES (-1, 'x')");
    assertThat(rows("SELECT * FROM t WHERE i < 5001"))
        .containsExactlyInAnyOrder("5000 s5000 3", "-1 x 3");
  }

  @Test
  void aColumnOfEveryTypeIsAddedWithAndWithoutADefault() throws SQLException {
    run(
        "CREATE TABLE t WITH (file_version = '2.2') AS SELECT i FROM range(2) r(i)",
        "DELETE FROM t WHERE i = 0");
    List<String> values = new ArrayList<>();
    for (String type : CreateTableTest.SAMPLES.keySet()) {
      String value = CreateTableTest.sample(type);
      run("ALTER TABLE t ADD n" + values.size() + " " + type);
      run("ALTER TABLE t ADD d" + values.size() + " " + type + " DEFAULT " + value);
      values.add("NULL, " + value);
    }
    run("INSERT INTO t (i) VALUES (1)");
    String expected = rows("SELECT 1, " + String.join(", ", values)).get(0);
    assertThat(rows("SELECT * FROM t")).containsExactly(expected, expected);
  }

  @Test
  void anotherTypeKeepsOrderAndConstraintsAndWarnsOfIndexes() throws SQLException {
    run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL DEFAULT 5 COMMENT 'c', s VARCHAR(2), w"
            + " SMALLINT, f REAL) COMMENT 'all'",
        "INSERT INTO t VALUES (1, 10, 'ab', 1, 0.5), (2, 20, NULL, NULL, NULL)");
    LanceTables.index(root.resolve("t.lance"), "s", IndexType.BTREE);
    LanceTables.index(root.resolve("t.lance"), "w", IndexType.BTREE);
    assertThat(warnings("ALTER TABLE t ALTER s TYPE VARCHAR(5)")).isEmpty();
    assertThat(warnings("ALTER TABLE t ALTER w TYPE BIGINT"))
        .containsExactly("Index w_idx was dropped");
    run("ALTER TABLE t ALTER f TYPE DOUBLE");
    assertThat(definition("t")).contains("w BIGINT,f DOUBLE");
    assertThat(indexes()).containsExactly("t_pkey", "s_idx");
    long version = version("t.lance");
    assertThat(warnings("ALTER TABLE t ALTER n TYPE DECIMAL(4,1)")).isEmpty();
    assertThat(indexes()).containsExactly("t_pkey", "s_idx");
    assertThat(version("t.lance")).isEqualTo(version + 1);
    assertThat(definition("t"))
        .isEqualTo(
            "CREATE TABLE main.t (id INTEGER NOT NULL,n DECIMAL(4,1) NOT NULL DEFAULT 5 COMMENT"
                + " 'c',s VARCHAR(5),w BIGINT,f DOUBLE,PRIMARY KEY (id)) COMMENT 'all'");
    assertThat(rows("SELECT * FROM t")).containsExactly("1 10.0 ab 1 0.5", "2 20.0 null null null");
  }

  @Test
  void aChangeThatTheRowsForbidChangesNothing() throws Exception {
    run(
        "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR, n INT DEFAULT 999) AS VALUES (1, 'abc', 1),"
            + " (300, NULL, 2)");
    Set<Path> files = FolderContents.of(root).keySet();
    fails("23502", "ALTER TABLE t ALTER s SET NOT NULL");
    fails("23502", "ALTER TABLE t ADD c INT NOT NULL");
    fails("22018", "ALTER TABLE t ALTER s TYPE INT");
    fails("22001", "ALTER TABLE t ALTER s TYPE VARCHAR(2)");
    fails("22003", "ALTER TABLE t ALTER id TYPE TINYINT");
    fails("22003", "ALTER TABLE t ALTER n TYPE TINYINT").hasMessageContaining("DROP DEFAULT");
    fails("23505", "ALTER TABLE t ALTER id TYPE INT USING 1");
    fails("42P16", "ALTER TABLE t ALTER id DROP NOT NULL");
    fails("42P16", "ALTER TABLE t DROP id");
    fails("42701", "ALTER TABLE t ADD s INT");
    fails("42701", "ALTER TABLE t RENAME s TO id");
    fails("42602", "ALTER TABLE t RENAME s TO \"a.b\"");
    fails("42703", "ALTER TABLE t DROP missing");
    fails("0A000", "ALTER TABLE t ADD m MAP(INT, INT)");
    run(
        "ALTER TABLE t DROP IF EXISTS missing",
        "ALTER TABLE t ADD IF NOT EXISTS S INT",
        "ALTER TABLE IF EXISTS u ADD i INT");
    assertThat(FolderContents.of(root).keySet()).isEqualTo(files);
  }

  @Test
  void defaultsNullsAndCommentsAreSetAndRemoved() throws SQLException {
    run(
        "CREATE TABLE t (i INT)",
        "ALTER TABLE t ADD j INT NOT NULL",
        "ALTER TABLE t ALTER j SET DEFAULT 4");
    run(
        "COMMENT ON TABLE t IS 'a 😀'",
        "COMMENT ON COLUMN main.t.J IS 'b'",
        "INSERT INTO t (i) VALUES (1)");
    assertThat(definition("t"))
        .endsWith("j INTEGER NOT NULL DEFAULT 4 COMMENT 'b') COMMENT 'a 😀'");
    run("ALTER TABLE t ALTER j DROP DEFAULT", "ALTER TABLE t ALTER j DROP NOT NULL");
    run(
        "COMMENT ON TABLE t IS NULL",
        "COMMENT ON COLUMN t.j IS ''",
        "INSERT INTO t (i) VALUES (2)");
    assertThat(definition("t")).isEqualTo("CREATE TABLE main.t (i INTEGER,j INTEGER)");
    assertThat(rows("SELECT * FROM t")).containsExactly("1 4", "2 null");
  }

  @Test
  void aDroppedColumnNeverComesBack() throws SQLException {
    run(
        "CREATE TABLE t AS SELECT 1 AS a, 2 AS b",
        "ALTER TABLE t DROP b",
        "ALTER TABLE t ADD b INT");
    run("ALTER TABLE t DROP a");
    assertThat(rows("SELECT * FROM t")).containsExactly("null");
    fails("42P16", "ALTER TABLE t DROP b");
  }

  @Test
  void truncatingKeepsIndexesRight() throws SQLException {
    run("CREATE TABLE t AS SELECT i FROM range(10) r(i)");
    LanceTables.index(root.resolve("t.lance"), "i", IndexType.BTREE);
    run("TRUNCATE t", "INSERT INTO t VALUES (7), (3)");
    assertThat(rows("SELECT i FROM t WHERE i = 3")).containsExactly("3");
    assertThat(indexes()).containsExactly("i_idx");
  }

  @Test
  void aTableWhoseFieldIdsTheSdkHidesIsAltered() throws SQLException {
    LanceTables.writeDictionary(
        root.resolve("t.lance"), List.of("x", "y"), WriteParams.WriteMode.CREATE);
    run(
        "ALTER TABLE t ADD n INT",
        "ALTER TABLE t ADD d INT DEFAULT 4",
        "COMMENT ON COLUMN t.c IS 'coded'",
        "ALTER TABLE t ALTER d SET NOT NULL");
    assertThat(rows("SELECT * FROM t"))
        .containsExactly("1 y null 4", "2 null null 4", "3 x null 4");
    run("ALTER TABLE t ALTER id TYPE VARCHAR", "ALTER TABLE t DROP n");
    assertThat(rows("SELECT * FROM t")).containsExactly("1 y 4", "2 null 4", "3 x 4");
    assertThat(definition("t")).contains("c VARCHAR COMMENT 'coded'");
  }

  @Test
  void hiddenFieldIdsNeitherCollideNorCostTheLastFile() throws SQLException {
    LanceTables.writeDictionary(
        root.resolve("t.lance"), List.of("x", "y"), WriteParams.WriteMode.CREATE);
    run("ALTER TABLE t ADD n INT", "ALTER TABLE t DROP id", "ALTER TABLE t DROP c");
    assertThat(rows("SELECT * FROM t")).containsExactly("null", "null", "null");

    LanceTables.writeDictionary(
        root.resolve("u.lance"), List.of("x", "y"), WriteParams.WriteMode.CREATE);
    run(
        "TRUNCATE TABLE u",
        "ALTER TABLE u ADD a INT DEFAULT 1",
        "ALTER TABLE u ADD b INT DEFAULT 2",
        "INSERT INTO u (id) VALUES (0)",
        "ALTER TABLE u ADD d INT DEFAULT 3");
    assertThat(rows("SELECT * FROM u")).containsExactly("0 null 1 2 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pylance/accounts.lance", "lancedb/items.lance"})
  void tablesOfOtherVersionsOfLanceAreAltered(String fixture) throws Exception {
    FolderContents.copy(Path.of("src/test/resources/catalogs", fixture), root.resolve("t.lance"));
    List<String> before = rows("SELECT *, 'x' FROM t");
    run("ALTER TABLE t ADD extra VARCHAR DEFAULT 'x'", "ALTER TABLE t ALTER extra SET NOT NULL");
    assertThat(rows("SELECT * FROM t")).isEqualTo(before);
    run("ALTER TABLE t ALTER id TYPE VARCHAR");
    assertThat(rows("SELECT * FROM t")).isEqualTo(before);
  }

  @Test
  void noConcurrentInsertIsLost() throws Exception {
    run("CREATE TABLE t AS SELECT 0 AS i, 0 AS j");
    String insert = "INSERT INTO t (i) VALUES (1)";
    assertThat(
            race(
                insert,
                "ALTER TABLE t ALTER j TYPE VARCHAR",
                insert,
                "ALTER TABLE t ADD k INT NOT NULL DEFAULT 1",
                insert))
        .containsOnly("ok");
    assertThat(rows("SELECT sum(i), sum(k) FROM t")).containsExactly("3 4");
  }
}

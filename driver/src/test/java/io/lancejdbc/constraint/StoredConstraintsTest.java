package io.lancejdbc.constraint;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of constraints when tables are restored, copied, or changed by other programs. */
class StoredConstraintsTest extends ParentFixture {
  @BeforeEach
  void createChild() throws SQLException {
    run(one, "CREATE TABLE c (p INT REFERENCES p ON DELETE CASCADE)", "INSERT INTO c VALUES (3)");
  }

  @Test
  void aCopyOfTheCatalogHasItsOwn() throws Exception {
    run(one, "CREATE SCHEMA s", "CREATE TABLE s.d (p INT REFERENCES main.p)");
    FolderContents.copy(root, folder.resolve("copy"));
    try (Connection copy = Sql.connect(folder.resolve("copy"))) {
      run(copy, "DELETE FROM p WHERE id = 3");
      fails("23503", copy, "INSERT INTO s.d VALUES (3)");
      assertThat(Sql.column(copy, "SELECT * FROM c")).isEmpty();
    }
    assertColumn("SELECT p FROM c", "3");
  }

  @Test
  void aCopyOfOneTableBindsNobody() throws Exception {
    FolderContents.copy(root.resolve("p.lance"), root.resolve("p2.lance"));
    FolderContents.copy(root.resolve("c.lance"), root.resolve("c2.lance"));
    run(one, "DELETE FROM p2", "INSERT INTO c2 VALUES (9)");
    assertColumn("SELECT p FROM c", "3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"p", "c"})
  void aKeyLapsesWithATableThatAnotherProgramRemoves(String table) throws Exception {
    Files.move(root.resolve(table + ".lance"), folder.resolve("gone"));
    String change = table.equals("p") ? "INSERT INTO c VALUES (9)" : "DELETE FROM p";
    run(one, change, "CREATE TABLE " + table + " (id INT PRIMARY KEY, p INT)", change);
  }

  @Test
  void aTableThatIsNamedByItsPathCannotLeaveItsKeysBehind() throws SQLException {
    fails("0A000", one, "DELETE FROM '" + root.resolve("p.lance") + "'");
    try (Connection alone = Sql.connect(root.resolve("c.lance"))) {
      fails("0A000", alone, "INSERT INTO c VALUES (9)");
    }
  }

  @Test
  void restoringAParentKeepsItsChildren() throws SQLException {
    fails("23503", one, "RESTORE TABLE p TO VERSION AS OF 1");
    run(one, "INSERT INTO p VALUES (4, 0)", "ALTER TABLE c RENAME TO d");
    run(one, "RESTORE TABLE p TO VERSION AS OF 2", "DELETE FROM p WHERE id = 3");
    fails("23503", one, "INSERT INTO d VALUES (4)");
    assertColumn("SELECT p FROM d");
  }

  @Test
  void restoringAChildNeedsItsParents() throws SQLException {
    run(one, "ALTER TABLE p RENAME TO q", "DELETE FROM q WHERE id = 3");
    fails("23503", one, "RESTORE TABLE c TO VERSION AS OF 2");
    run(one, "INSERT INTO q VALUES (3, 0)", "RESTORE TABLE c TO VERSION AS OF 2");
    fails("23503", one, "INSERT INTO c VALUES (9)");
  }

  @Test
  void aVersionWithoutTheReferencedKeyIsNotRestored() throws SQLException {
    run(one, "UPDATE p SET n = id", "ALTER TABLE p ADD UNIQUE (n)");
    run(one, "CREATE TABLE d (n INT REFERENCES p (n))");
    fails("2BP01", one, "RESTORE TABLE p TO VERSION AS OF 2");
  }

  @Test
  void lanceSeesALaterPrimaryKeyAsADeclaredOne() throws SQLException {
    run(
        one,
        "CREATE TABLE early (a INT, b INT, CONSTRAINT k PRIMARY KEY (b, a))",
        "CREATE TABLE late (a INT, b INT)",
        "ALTER TABLE late ADD CONSTRAINT k PRIMARY KEY (b, a)");
    List<Schema> schemas = new ArrayList<>();
    for (String table : List.of("early", "late")) {
      LanceTables.with(root.resolve(table + ".lance"), dataset -> schemas.add(dataset.getSchema()));
    }
    assertThat(schemas.get(1)).isEqualTo(schemas.get(0));
  }

  @Test
  void constraintsOfALaterReleaseStopWritesButNotReads() throws SQLException {
    String stored =
        "{\"constraints\":[{\"name\":\"x\",\"columns\":[],\"type\":\"exclude\"}],\"referrers\":[]}";
    Schema schema =
        new Schema(
            List.of(ArrowFields.of("a", DataType.INTEGER, true)),
            Map.of("lance-jdbc:constraints", stored));
    LanceTables.write(
        root.resolve("t.lance"), schema, List.of(LanceTables.row(1)), LanceTables.Layout.DEFAULT);
    assertColumn("SELECT a FROM t", "1");
    fails("0A000", one, "INSERT INTO t VALUES (2)");
  }

  @Test
  void checksAndQueriesReadOnlyTheFragmentsThatHaveTheirKeys() throws Exception {
    run(
        one,
        "INSERT INTO p SELECT i, 0 FROM range(4, 4000) r(i)",
        "CREATE TABLE t (u VARCHAR UNIQUE, p INT REFERENCES p, a INT, b INT)"
            + " WITH (max_rows_per_file = 2000)",
        "CREATE INDEX ON t (a, b)",
        "INSERT INTO t SELECT 'u' || i, i, i % 7, i FROM range(1, 4000) r(i)");
    for (int round = 0; round < 2; round++) {
      fails("23505", one, "INSERT INTO t (u) VALUES ('u5')");
      fails("23503", one, "DELETE FROM p WHERE id = 5");
      assertColumn("SELECT u FROM t WHERE a = 5 AND b = 5", "u5");
      assertColumn("SELECT u FROM p JOIN t ON t.p = p.id WHERE p.id = 5", "u5");
      if (round == 0) {
        Store store = new LocalStore(root.resolve("t.lance"));
        Fragment second = ManifestFiles.latest(store, null).fragments().get(1);
        Files.delete(root.resolve("t.lance/data").resolve(second.files().get(0).path()));
      }
    }
    assertFails("XX001", () -> Sql.rows(one, "SELECT u FROM t WHERE b = 5"));
  }
}

package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LanceTables;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.lance.Ref;

/** Branches and shallow clones name a table's files by the absolute path of its folder. */
final class SharedFilesTest extends EmptyCatalog {
  private void shallowClone(String folder, String clone) {
    LanceTables.with(
        root.resolve(folder),
        source -> source.shallowClone(root.resolve(clone).toString(), Ref.ofMain()).close());
  }

  @Test
  void aTableOfTheRootKeepsItsFolderWhileACloneNeedsIt() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS i");
    shallowClone("t.lance", "c.lance");
    fails("2B000", "DROP TABLE t").hasMessageContaining("main.c");
    fails("0A000", "ALTER TABLE t RENAME TO u").hasMessageContaining("main.c");
    run("ALTER TABLE c RENAME TO d");
    assertThat(rows("SELECT * FROM d")).containsExactly("1");
    run("DROP TABLE t, d");
    assertThat(folders()).isEmpty();
  }

  @Test
  void aTableOfASchemaIsRenamedInItsFolder() throws SQLException {
    run("CREATE SCHEMA s", "CREATE TABLE s.t AS SELECT 1 AS i", "ALTER TABLE s.t CREATE BRANCH b");
    shallowClone(folders().get(0), "c.lance");
    run("ALTER TABLE s.t RENAME TO u", "ALTER TABLE s.u RENAME TO main.v");
    assertThat(rows("SELECT * FROM v VERSION AS OF 'b' UNION ALL SELECT * FROM c"))
        .containsExactly("1", "1");
  }

  @Test
  void aSchemaIsDroppedWithATableAndItsClone() throws SQLException {
    run("CREATE SCHEMA s", "CREATE TABLE s.a AS SELECT 1 AS i");
    shallowClone(folders().get(0), "c.lance");
    fails("2B000", "DROP SCHEMA s CASCADE");
    run("ALTER TABLE c RENAME TO s.b", "DROP SCHEMA s CASCADE");
    assertThat(folders()).isEmpty();
  }

  @Test
  void aBranchKeepsATableOfTheRootInItsFolder() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS i", "ALTER TABLE t CREATE BRANCH b");
    fails("0A000", "ALTER TABLE t RENAME TO u").hasMessageContaining("branches");
    run("ALTER TABLE t DROP BRANCH b", "ALTER TABLE t RENAME TO u");
    assertThat(rows("SELECT * FROM u")).containsExactly("1");
  }
}

package io.lancejdbc.write;

import static io.lancejdbc.write.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.testing.Sql;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A commit that stalls after its last check, where a conditional write is all that a store has. */
class LateCommitTest {
  @TempDir Path root;
  private Connection connection;
  private VersionLog log;
  private NextVersion late;

  @BeforeEach
  void stall() throws Exception {
    connection = Sql.connect(root);
    update(connection, "CREATE TABLE t AS SELECT 1 AS id");
    update(connection, "INSERT INTO t VALUES (2)");
    Store folder = new LocalStore(root.resolve("t.lance"));
    log =
        VersionLog.of(
            Reflection.newProxy(
                Store.class,
                (proxy, method, arguments) -> {
                  try {
                    return method.invoke(folder, arguments);
                  } catch (InvocationTargetException e) {
                    throw e.getCause();
                  }
                }));
    ManifestDraft draft = ManifestDraft.after(log.latest(null));
    draft.metadata().setConfig("late", "true");
    late = draft.build(false);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void itSucceedsIfOnlyOlderVersionsWereRemoved() throws Exception {
    log.table().delete(ManifestFiles.path(1, true));
    assertThat(log.append(late)).isTrue();
    assertThat(log.append(late)).as("a client's second request").isTrue();
    assertThat(CommitTest.latest(root).config()).containsKey("late");
  }

  @Test
  void itLosesToAnother() throws Exception {
    update(connection, "INSERT INTO t VALUES (3)");
    assertThat(log.append(late)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itIsNotAcknowledgedInAGap(boolean tagged) throws Exception {
    if (tagged) {
      update(connection, "ALTER TABLE t CREATE TAG kept");
    }
    update(connection, "INSERT INTO t VALUES (3)");
    update(connection, "INSERT INTO t VALUES (4)");
    update(connection, "VACUUM t RETAIN 0 SECONDS");
    assertThatThrownBy(() -> log.append(late)).isInstanceOf(UnknownOutcomeException.class);
    assertThat(Tables.text(connection, "t")).isEqualTo("1; 2; 3; 4");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void itLeavesASuccessorOfItsTableAlone(int inserts) throws Exception {
    update(connection, "DROP TABLE t");
    update(connection, "CREATE TABLE t AS SELECT 7 AS id");
    update(connection, "INSERT INTO t SELECT 8 FROM range(?)", inserts);
    assertThat(log.append(late)).isFalse();
    assertThat(Tables.text(connection, "t")).isEqualTo(inserts == 0 ? "7" : "7; 8");
  }
}

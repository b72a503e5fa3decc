package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.catalog.TableOpener;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.index.IndexDefinition;
import io.lancejdbc.storage.index.IndexSettings;
import io.lancejdbc.storage.sdk.index.IndexBuilds;
import io.lancejdbc.storage.sdk.index.ScratchTable;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.ColumnChanges;
import io.lancejdbc.storage.table.Staging;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.ForeignManifests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.Dataset;

/** A definition begins on one version, and others commit before it does. */
final class BusyTableTest extends EmptyCatalog {
  private final TableOpener opener = new TableOpener();
  @TempDir Path temporary;
  private ExecutionContext context;
  private Table stale;

  @BeforeEach
  void begin() throws SQLException {
    run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT) WITH (stable_row_ids = true)",
        "INSERT INTO t VALUES (1, 10), (2, 20), (3, 30)");
    ExecutionSettings settings =
        new ExecutionSettings(ZoneOffset.UTC, "main", 1, 1 << 24, temporary);
    context = new ExecutionContext(settings, List.of(), new Cancellation(), Map.of());
    String uri = root.resolve("t.lance").toString();
    stale = opener.open(new TableLocation("main", "t", uri, Map.of()), context.cancellation());
  }

  @AfterEach
  void end() {
    stale.close();
    opener.close();
    context.close();
    assertThat(temporary).isEmptyDirectory();
  }

  private ColumnChanges columns() {
    return stale.definitions(context).columns();
  }

  private static void assertFails(SqlState state, Runnable change) {
    assertThatThrownBy(change::run)
        .isInstanceOfSatisfying(QueryException.class, e -> assertThat(e.state()).isEqualTo(state));
  }

  @Test
  void aNewTypeReachesTheRowsThatOthersWrote() throws SQLException {
    run("UPDATE t SET n = 21 WHERE id = 2", "DELETE FROM t WHERE id = 3");
    run("INSERT INTO t VALUES (4, 40)");
    List<String> before = rows("SELECT _rowid, id, n || '.0' FROM t");
    columns().setType("n", DataType.decimal(4, 1), stale.column(1), true);
    assertThat(rows("SELECT _rowid, id, n FROM t")).isEqualTo(before);
  }

  @Test
  void notNullSeesTheRowsThatOthersWrote() throws SQLException {
    run("INSERT INTO t VALUES (4, NULL)");
    assertFails(SqlState.NOT_NULL_VIOLATION, () -> columns().setNotNull("n"));
  }

  @Test
  void aKeyStaysDistinct() throws SQLException {
    fails("23505", "ALTER TABLE t ALTER id TYPE BIGINT USING id % 2");
    run("INSERT INTO t VALUES (4, 10)");
    assertFails(
        SqlState.CONFLICT, () -> columns().setType("id", DataType.BIGINT, stale.column(1), false));
    run("ALTER TABLE t ALTER id TYPE VARCHAR");
    fails("23505", "INSERT INTO t VALUES ('4', 0)");
  }

  @Test
  void anIndexDoesNotCoverValuesThatChangedWhileItWasBuilt() throws SQLException {
    run("CREATE INDEX ON t (id)", "UPDATE t SET n = n + 1");
    new Indexes(stale, context).create(null, false, null, List.of("n"), Map.of());
    assertThat(rows("SHOW INDEXES FROM t"))
        .containsExactly("id_idx BTREE id null 3 0", "n_idx BTREE n null 0 3");
    assertThat(rows("SELECT id FROM t WHERE n IN (10, 21)")).containsExactly("2");
  }

  @Test
  void aCancelledBuildLeavesNothing() throws Exception {
    Set<Path> files = FolderContents.of(root).keySet();
    IndexDefinition index = new IndexDefinition("i", "BTREE", List.of("n"), IndexSettings.empty());
    Consumer<Dataset> build =
        dataset -> {
          context.cancellation().cancel("enough");
          IndexBuilds.build(index, dataset);
        };
    TableManifest version = ((LanceSnapshot) stale).manifest();
    assertFails(
        SqlState.CANCELLED,
        () -> ScratchTable.run(stale.location(), version, List.of(), context, build));
    while (temporary.toFile().list().length > 0) {
      Thread.sleep(10);
    }
    assertThat(FolderContents.of(root).keySet()).isEqualTo(files);
  }

  @Test
  void aCommitThatKeepsLosingAsksForATurn() {
    Path turn = root.resolve("t.lance/.turn");
    Committer.Edit slow =
        (draft, others) -> {
          if (!Files.exists(turn)) {
            ForeignManifests.commit(others.latest(), next -> {});
          }
          draft.metadata().setConfig("k", "v");
        };
    Committer.of(stale.location(), context)
        .onLatest(((LanceSnapshot) stale).manifest(), slow)
        .run();
    assertThat(version("t.lance")).isEqualTo(5);
    assertThat(turn).doesNotExist();
  }

  @Test
  void nothingReachesATableOfTheSameName() throws SQLException {
    run(
        "DROP TABLE t",
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES (7, 7)");
    Indexes indexes = new Indexes(stale, context);
    for (Runnable change :
        List.<Runnable>of(
            () -> stale.definitions(context).truncation().publish(),
            () -> columns().drop("n"),
            () -> columns().setType("n", DataType.BIGINT, stale.column(1), true),
            () -> indexes.create(null, false, null, List.of("n"), Map.of()))) {
      assertFails(SqlState.CONFLICT, change);
    }
    assertThat(version("t.lance")).isEqualTo(2);
  }

  @Test
  void stagedChangesAreUnseenAndNeverHideAnotherWritersRows() throws SQLException {
    try (Staging staging = stale.definitions(context).stage();
        ExecutionContext staged =
            new ExecutionContext(
                context.settings(),
                List.of(),
                context.cancellation(),
                Map.of(Staging.class, staging))) {
      stale.definitions(staged).columns().drop("n");
      run("INSERT INTO t VALUES (4, 40)");
      assertFails(SqlState.CONFLICT, staging::publish);
    }
    assertThat(rows("SELECT sum(n) FROM t")).containsExactly("100");
  }
}

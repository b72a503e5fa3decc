package io.lancejdbc.storage.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.TableDefinition;
import io.lancejdbc.storage.table.TableOptions;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InMemoryTablesTest {
  private static final TableLocation T = new TableLocation("temp", "t", "t.lance", Map.of());

  private final InMemoryTables tables = new InMemoryTables();
  private ExecutionContext context;

  @BeforeEach
  void create(@TempDir Path directory) {
    ExecutionSettings settings =
        new ExecutionSettings(ZoneOffset.UTC, "main", 1, 1 << 20, directory);
    context = new ExecutionContext(settings, List.of(), new Cancellation(), Map.of());
    TableColumn id = new TableColumn("id", DataType.BIGINT, false, null);
    TableDefinition definition =
        new TableDefinition(List.of(id), List.of("id"), "note", TableOptions.UNKNOWN);
    Batch rows = Batch.ofRows(List.of(DataType.BIGINT), List.of(List.of(1L), List.of(2L)));
    assertThat(tables.create(T, definition, Streams.of(List.of(rows)), context)).isEqualTo(2);
  }

  @AfterEach
  void close() {
    tables.close();
    context.close();
  }

  @Test
  void aChangeMakesANewVersionAndLeavesTheOld() {
    Table before = tables.open(T);
    change(0L, 3L).commit(before, context);
    assertThat(ids(tables.open(T))).containsExactly(2L, 3L);
    assertThat(ids(before)).containsExactly(1L, 2L);
    assertThatThrownBy(() -> change(null, 4L).commit(before, context))
        .hasFieldOrPropertyWithValue("state", SqlState.CONFLICT);
  }

  @Test
  void aRepeatedKeyChangesNothing() {
    assertThatThrownBy(() -> change(0L, 2L).commit(tables.open(T), context))
        .hasFieldOrPropertyWithValue("state", SqlState.DUPLICATE_KEY);
    assertThat(ids(tables.open(T))).containsExactly(1L, 2L);
  }

  @Test
  void aTransactionIsSeenOnlyOnceItIsPublished() {
    try (UncommittedTable begun = new UncommittedTable(tables.open(T), context.settings())) {
      UncommittedTable once = begun.with(begun, change(1L, 3L), context);
      long inserted = values(once, once.rowAddress()).get(1);
      UncommittedTable twice = once.with(once, change(inserted, 4L), context);
      assertThat(ids(twice)).containsExactly(1L, 4L);
      assertThat(twice.rowCount()).isEqualTo(2);
      assertThat(ids(twice.onlyInserted())).containsExactly(4L);
      try (PreparedChange prepared = twice.prepare(context, false)) {
        assertThat(ids(tables.open(T))).containsExactly(1L, 2L);
        prepared.publish();
      }
    }
    assertThat(ids(tables.open(T))).containsExactly(1L, 4L);
  }

  @Test
  void aCopyHasTheDefinitionAndRowsOfItsOwn() {
    TableLocation copy = new TableLocation("temp", "t", "copy.lance", Map.of());
    tables.copy(tables.open(T), copy, context);
    tables.open(T).definitions(context).truncate();
    assertThat(ids(tables.open(T))).isEmpty();
    assertThat(ids(tables.open(copy))).containsExactly(1L, 2L);
    assertThat(tables.open(copy).primaryKey()).containsExactly("id");
    assertThat(tables.open(copy).comment()).isEqualTo("note");
  }

  @Test
  void aTableBelongsToOneOwnerUntilItIsDropped() {
    try (InMemoryTables others = new InMemoryTables()) {
      assertThat(others.open(T)).isNull();
    }
    tables.drop(T.uri());
    assertThat(tables.open(T)).isNull();
  }

  /** Deletes the row at an address, if one is given, and inserts a row. */
  private static RowChanges change(Long address, long id) {
    List<DataType> types = List.of(DataType.BIGINT, DataType.BOOLEAN, DataType.BIGINT);
    Batch row = Batch.ofRows(types, List.of(BoxedValues.listOf(address, true, id)));
    return new RowChanges(Streams.of(List.of(row)), true, false);
  }

  private List<Long> ids(Table table) {
    return values(table, table.column(0));
  }

  private List<Long> values(Table table, Expression column) {
    List<Long> values = new ArrayList<>();
    Streams.drain(
        context,
        table.scan(ScanRequest.of(List.of(column), null), PushdownMode.AUTO).open(context),
        batch ->
            IntStream.range(0, batch.size())
                .forEach(row -> values.add(batch.column(0).getLong(row))));
    return values;
  }
}

package io.lancejdbc.session.batch;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a unique key that one statement takes before a later one frees it. One statement may
 * exchange keys, but the statements of a batch, which run as one, may not.
 */
final class KeyHandovers implements Operator {
  private static final long ENTRY_BYTES = 80;

  private final Operator source;
  private final Table table;
  private final ExecutionContext context;
  private final RowKey key;
  private final UnaryOperator<Batch> extractor;
  private final MemoryBudget.Account memory;

  /** Each new key, and the ordinal of the statement that takes it. */
  private final KeySet taken;

  /** The address of each changed row, and the ordinal of the statement that changes it. */
  private final Map<Long, Long> changed = new HashMap<>();

  /** Takes rows of {@link RowChanges} whose last column is their statement's ordinal. */
  KeyHandovers(Operator source, Table table, Constraint unique, ExecutionContext context) {
    this.source = source;
    this.table = table;
    this.context = context;
    this.key = RowKey.of(table.columns(), unique, () -> context.service(TableExpressions.class));
    this.extractor = key.extractor(context);
    this.memory = context.memory().account("The keys of a batch");
    List<DataType> types = new ArrayList<>(key.types());
    types.add(DataType.BIGINT);
    this.taken = new KeySet(types, key.parts().size(), context.settings());
  }

  @Override
  public @Nullable Batch next() {
    Batch changes = source.next();
    if (changes != null) {
      note(changes);
    } else if (!changed.isEmpty()) {
      PlanNode holders = taken.rowsIn(table, key, List.of(table.rowAddress()), context);
      Streams.drain(context, holders.open(context), this::check);
      changed.clear();
    }
    return changes;
  }

  private void note(Batch changes) {
    int first = RowChanges.FIRST_VALUE;
    List<Column> values = changes.columns().subList(first, first + table.columns().size());
    Column ordinals = changes.column(changes.columns().size() - 1);
    List<Column> keys =
        new ArrayList<>(extractor.apply(new Batch(values, changes.size())).columns());
    keys.add(ordinals);
    taken.add(new Batch(keys, changes.size()));
    LongColumn addresses = changes.column(0).longs();
    LongColumn statements = ordinals.longs();
    for (int row = 0; row < changes.size(); row++) {
      if (!addresses.isNull(row)) {
        changed.put(addresses.getLong(row), statements.getLong(row));
      }
    }
    memory.grow(changes.size() * ENTRY_BYTES);
  }

  /** A holder that no statement changes is left to the check of the constraint. */
  private void check(Batch holders) {
    LongColumn addresses = holders.column(key.parts().size()).longs();
    LongColumn takers = holders.column(key.parts().size() + 1).longs();
    for (int row = 0; row < holders.size(); row++) {
      if (changed.getOrDefault(addresses.getLong(row), -1L) > takers.getLong(row)) {
        throw SqlState.DUPLICATE_KEY.error("A row takes a key before its batch frees it");
      }
    }
  }

  @Override
  public void close() {
    try (memory;
        taken) {
      source.close();
    }
  }
}

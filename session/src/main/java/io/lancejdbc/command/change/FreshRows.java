package io.lancejdbc.command.change;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.rows.KeySet;
import io.lancejdbc.storage.rows.RowKey;
import io.lancejdbc.storage.rows.SpooledRows;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does {@code ON CONFLICT DO NOTHING} over several keys. A row is skipped if one of its keys is in
 * the table, or in an earlier row that was not skipped itself, which no join can tell.
 */
final class FreshRows implements Operator {
  private final Operator source;
  private final Table table;
  private final ExecutionContext context;
  private final List<Key> keys = new ArrayList<>();
  private final MemoryBudget.Account memory;
  private @Nullable SpooledRows held;
  private @Nullable Operator fresh;

  /** The values of one key that have been met, and the ids of those that a row has. */
  private record Key(
      RowKey key, UnaryOperator<Batch> extractor, KeySet proposed, KeyTable ids, BitSet taken) {
    int[] idsOf(Batch values) {
      return KeySet.idsOf(values, ids);
    }
  }

  /** Takes the rows of {@link RowChanges} that only inserts. */
  FreshRows(Operator source, Table table, List<Constraint> unique, ExecutionContext context) {
    this.source = source;
    this.table = table;
    this.context = context;
    this.memory = context.memory().account("ON CONFLICT DO NOTHING");
    for (Constraint constraint : unique) {
      RowKey key =
          RowKey.of(table.columns(), constraint, () -> context.service(TableExpressions.class));
      keys.add(
          new Key(
              key,
              key.extractor(context),
              new KeySet(key.types(), context.settings()),
              KeyTable.create(key.types()),
              new BitSet()));
    }
  }

  @Override
  public @Nullable Batch next() {
    if (fresh == null) {
      Streams.drain(context, source, this::hold);
      keys.forEach(this::findStored);
      Operator rows = held == null ? Streams.of(List.of()) : held.read();
      fresh = Streams.map(rows, context.cancellation(), this::admit);
    }
    return fresh.next();
  }

  private void hold(Batch changes) {
    Batch rows = changes.decode();
    if (held == null) {
      held =
          SpooledRows.empty(rows.columns().stream().map(Column::type).toList(), context.settings());
    }
    held = held.plus(rows, UnaryOperator.identity());
    keys.forEach(key -> key.proposed().add(key.extractor().apply(values(rows))));
  }

  private Batch values(Batch changes) {
    int first = RowChanges.FIRST_VALUE;
    return new Batch(
        changes.columns().subList(first, first + table.columns().size()), changes.size());
  }

  private void findStored(Key key) {
    Streams.drain(
        context,
        key.proposed().rowsIn(table, key.key(), List.of(), context).open(context),
        stored -> {
          IntStream.of(key.idsOf(stored)).forEach(key.taken()::set);
          noteRead(key.key(), stored);
          account();
        });
  }

  /**
   * The commit itself checks that keys are still absent, but not that those found are still there.
   */
  private void noteRead(RowKey key, Batch found) {
    List<Expression> terms = new ArrayList<>(Stream.ofNullable(key.where()).toList());
    for (int part = 0; part < key.parts().size(); part++) {
      List<Expression> list = new ArrayList<>(List.of(key.parts().get(part)));
      Column values = found.column(part);
      IntStream.range(0, found.size())
          .forEach(row -> list.add(new Constant(values.get(row), values.type())));
      terms.add(Functions.call("in", list));
    }
    context
        .service(TableResolver.class)
        .noteRead(table, ScanRequest.counting(FilterSplit.allOf(terms)), context);
  }

  private Batch admit(Batch changes) {
    List<int[]> ids =
        keys.stream().map(key -> key.idsOf(key.extractor().apply(values(changes)))).toList();
    account();
    return KeySet.filter(changes, row -> take(ids, row));
  }

  private boolean take(List<int[]> ids, int row) {
    for (int i = 0; i < ids.size(); i++) {
      if (ids.get(i)[row] >= 0 && keys.get(i).taken().get(ids.get(i)[row])) {
        return false;
      }
    }
    for (int i = 0; i < ids.size(); i++) {
      if (ids.get(i)[row] >= 0) {
        keys.get(i).taken().set(ids.get(i)[row]);
      }
    }
    return true;
  }

  private void account() {
    memory.grow(
        keys.stream().mapToLong(key -> key.ids().estimatedBytes()).sum() - memory.reserved());
  }

  @Override
  public void close() {
    try (memory) {
      Streams.closeAll(fresh == null ? List.of(source) : List.of(fresh));
    } finally {
      keys.forEach(key -> key.proposed().close());
      if (held != null) {
        held.release();
      }
    }
  }
}

package io.lancejdbc.plan;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.storage.isolation.LockMode;
import io.lancejdbc.storage.isolation.LockedRows;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Locks the stored rows from which its rows come.
 *
 * @param keys the input's columns that hold the key of each table in turn
 */
record LockNode(@Override PlanNode input, Step.Lock lock, List<Integer> keys) implements UnaryNode {
  @Override
  public String describe(ExecutionContext context) {
    TableResolver tables = context.service(TableResolver.class);
    return "Lock tables="
        + lock.tables().stream()
            .map(each -> tables.resolve(each.table()).location() + " " + each.mode())
            .toList();
  }

  @Override
  public Operator open(ExecutionContext context) {
    Operator rows = input.open(context);
    TableResolver tables = context.service(TableResolver.class);
    return Streams.map(
        lock.skips() ? Streams.flatMap(rows, LockNode::oneByOne) : rows,
        context.cancellation(),
        batch -> acquire(batch, tables) ? batch : batch.slice(0, 0));
  }

  /** A limit above stops asking, so that no row beyond it is locked. */
  private static Operator oneByOne(Batch rows) {
    AtomicInteger next = new AtomicInteger();
    return Streams.generate(
        () -> next.get() < rows.size() ? rows.slice(next.getAndIncrement(), 1) : null);
  }

  private boolean acquire(Batch rows, TableResolver tables) {
    int first = 0;
    for (Step.Lock.Target target : lock.tables()) {
      List<Integer> key = target.key();
      Batch values = Batches.select(rows, keys.subList(first, first + key.size()));
      first += key.size();
      Table table = tables.resolve(target.table());
      LockMode mode = target.mode();
      if (!tables.lock(table, LockedRows.of(table, key, mode.strength(), values), mode.waits())) {
        return false;
      }
    }
    return true;
  }
}

package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.exec.ExecutionContext;
import java.util.function.Consumer;

/** A table of groups that is written to disk and begun anew whenever it outgrows its memory. */
final class SpillingTable implements AutoCloseable {
  private final AggregationPlan plan;
  private final SpilledGroups overflow;
  private final TableMemory memory;
  private GroupTable table;

  /**
   * Begins an empty table.
   *
   * @param siblings how many tables are being filled at once
   */
  SpillingTable(
      AggregationPlan plan, SpilledGroups overflow, ExecutionContext context, int siblings) {
    this.plan = plan;
    this.overflow = overflow;
    memory = new TableMemory(context, "An aggregation", siblings);
    table = emptyTable(plan);
  }

  GroupTable table() {
    return table;
  }

  void update(Consumer<GroupTable> change) {
    change.accept(table);
    long bytes = table.estimatedBytes();
    if (memory.tryHold(bytes)) {
      return;
    }
    boolean isLoneSpilledGroup = overflow.level() > 0 && table.size() == 1 && !overflow.isUsed();
    if (isLoneSpilledGroup || overflow.level() >= HashPartitions.LEVELS - 1) {
      memory.hold(bytes);
    } else {
      spill();
    }
  }

  /** Tries to reserve the memory for merging other tables of this size. */
  boolean tryReserve(long moreBytes) {
    return memory.tryExceedShare(table.estimatedBytes() + moreBytes);
  }

  void spill() {
    table.spill(overflow);
    close();
  }

  /** Drops all groups. The table stays usable. */
  @Override
  public void close() {
    table = emptyTable(plan);
    memory.close();
  }

  private static GroupTable emptyTable(AggregationPlan plan) {
    return new GroupTable(plan.groupTypes(), plan.aggregates());
  }
}

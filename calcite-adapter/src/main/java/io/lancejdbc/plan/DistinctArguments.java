package io.lancejdbc.plan;

import io.lancejdbc.engine.aggregate.AggregateFunction;
import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.aggregate.Columns;
import io.lancejdbc.engine.column.Batch;
import java.util.List;

/** Plans a grouping of many rows whose aggregates all take the same DISTINCT arguments. */
final class DistinctArguments {
  private static final int MIN_ROWS = 8 * Batch.TARGET_ROWS;

  private DistinctArguments() {}

  /**
   * Removes the duplicates first, in one set that all threads share. Otherwise each thread keeps a
   * set for each aggregate, and one thread merges them.
   */
  static AggregateNode first(Translator translator, AggregateNode group, double rows) {
    List<AggregateSpec> calls = group.aggregates();
    if (rows < MIN_ROWS
        || group.keys().isEmpty()
        || calls.isEmpty()
        || !calls.stream().allMatch(call -> takesOnly(call, calls.get(0).arguments()))) {
      return group;
    }
    List<Integer> arguments = calls.get(0).arguments();
    List<Integer> columns = Columns.concat(group.keys(), arguments).stream().distinct().toList();
    List<Integer> moved = arguments.stream().map(columns::indexOf).toList();
    return new AggregateNode(
        translator.measured(
            new AggregateNode(group.input(), columns, List.of(), group.inputNames())),
        group.keys().stream().map(columns::indexOf).toList(),
        calls.stream()
            .map(call -> new AggregateSpec(call.function(), moved, false, -1, List.of()))
            .toList(),
        columns.stream().map(group.inputNames()::get).toList());
  }

  private static boolean takesOnly(AggregateSpec call, List<Integer> arguments) {
    return call.distinct()
        && call.dropsDuplicates()
        && call.arguments().equals(arguments)
        && call.filterColumn() < 0
        && call.orderBy().isEmpty()
        && !call.function().has(AggregateFunction.Trait.FOLLOWS_ORDER)
        && !call.function().has(AggregateFunction.Trait.PREFERS_EARLIER);
  }
}

package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.aggregate.AggregateFunction.Trait;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * What a hash aggregation computes.
 *
 * @param sets the grouping sets, or none for a plain GROUP BY
 */
record AggregationPlan(
    PlanNode input,
    List<Integer> keys,
    List<DataType> keyTypes,
    List<List<Integer>> sets,
    List<AggregateLayout> aggregates) {

  static AggregationPlan of(
      PlanNode input, List<Integer> keys, List<List<Integer>> sets, List<AggregateSpec> specs) {
    List<DataType> types = input.outputTypes();
    return new AggregationPlan(
        input,
        keys,
        keys.stream().map(types::get).toList(),
        sets,
        specs.stream().map(spec -> AggregateLayout.of(spec, types, !sets.isEmpty())).toList());
  }

  /** Returns the types of the columns that identify a result row. */
  List<DataType> groupTypes() {
    List<DataType> types = new ArrayList<>(keyTypes);
    if (!sets.isEmpty()) {
      types.add(DataType.INTEGER);
    }
    return types;
  }

  List<DataType> outputTypes() {
    List<DataType> types = groupTypes();
    aggregates.forEach(aggregate -> types.add(aggregate.function().resultType()));
    return List.copyOf(types);
  }

  boolean needsInputOrder() {
    return aggregates.stream()
        .anyMatch(each -> each.function().has(Trait.FOLLOWS_ORDER) && each.order().isEmpty());
  }

  /** Turns values of all keys into the groups of one set. */
  List<HeapColumn> groupsOfSet(int ordinal, List<HeapColumn> keyValues, int count) {
    List<HeapColumn> columns = new ArrayList<>();
    for (int key = 0; key < keys.size(); key++) {
      columns.add(
          sets.get(ordinal).contains(key)
              ? keyValues.get(key)
              : HeapColumn.repeat(keyTypes.get(key), null, count));
    }
    columns.add(HeapColumn.repeat(DataType.INTEGER, (long) ordinal, count));
    return columns;
  }

  String describeAggregates(List<String> inputNames) {
    return aggregates.isEmpty()
        ? ""
        : " functions="
            + aggregates.stream().map(each -> each.spec().describe(inputNames)).toList();
  }
}

package io.lancejdbc.engine.window;

import io.lancejdbc.engine.aggregate.Columns;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.sort.RowOrder;
import io.lancejdbc.engine.sort.SortNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives its input's columns, then functions of each row's partition. Rows come out sorted by the
 * partition and order keys or, if there are none, in their input's order.
 */
public record WindowNode(
    PlanNode input,
    List<Integer> partitionBy,
    List<SortKey> orderBy,
    List<WindowSpec> functions,
    List<String> inputNames)
    implements UnaryNode {
  @Override
  public List<DataType> outputTypes() {
    return Columns.concat(
        input.outputTypes(), functions.stream().map(each -> each.function().resultType()).toList());
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Window"
        + (partitionBy.isEmpty()
            ? ""
            : " partition=[" + Columns.names(partitionBy, inputNames) + "]")
        + (orderBy.isEmpty() ? "" : " order=" + RowOrder.describe(orderBy, inputNames))
        + " functions="
        + functions.stream().map(each -> each.describe(inputNames)).toList();
  }

  @Override
  public Operator open(ExecutionContext context) {
    return openParallel(context, 1).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    List<SortKey> keys =
        Columns.concat(
            partitionBy.stream().map(column -> new SortKey(column, false, false)).toList(),
            orderBy);
    Operator sorted =
        (keys.isEmpty() ? input : new SortNode(input, keys, inputNames)).open(context);
    if (functions.stream().allMatch(each -> each.function().kind().isCounter())) {
      return List.of(Streams.map(sorted, context.cancellation(), new RowCounters(this)::extend));
    }
    int streamCount = partitionBy.isEmpty() ? 1 : limit;
    PartitionReader reader = new PartitionReader(sorted, partitionBy, context, streamCount);
    List<Operator> streams = new ArrayList<>();
    for (int i = 0; i < streamCount; i++) {
      streams.add(Streams.chain(() -> nextPartitions(reader, context), reader::release));
    }
    return streams;
  }

  List<Integer> orderColumns() {
    return orderBy.stream().map(SortKey::column).toList();
  }

  private @Nullable Operator nextPartitions(PartitionReader reader, ExecutionContext context) {
    PartitionReader.Chunk chunk = reader.next();
    return chunk == null
        ? null
        : Streams.lazy(() -> WindowEvaluation.open(this, chunk, context), chunk.memory()::close);
  }
}

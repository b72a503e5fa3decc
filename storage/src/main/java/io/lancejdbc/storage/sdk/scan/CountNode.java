package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Workers;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.filter.ScanParts;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The number of rows that pass a filter; without one it comes from the manifest. */
record CountNode(LanceSnapshot table, @Nullable Expression filter, PushdownMode mode)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return List.of(DataType.BIGINT);
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public List<Expression> expressions() {
    return Stream.ofNullable(filter).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    String work = filter == null ? "" : " " + bind(context, true).describe();
    return "LanceCount table=" + table.location() + work;
  }

  @Override
  public Operator open(ExecutionContext context) {
    return ScanParts.countRow(() -> filter == null ? table.rowCount() : countMatches(context));
  }

  private BoundScan bind(ExecutionContext context, boolean describing) {
    return new BoundScan(table, ScanRequest.counting(filter), mode, context, describing);
  }

  private long countMatches(ExecutionContext context) {
    AtomicLong count = new AtomicLong();
    List<Operator> streams =
        bind(context, false).plan().openParallel(context, context.settings().threads());
    try {
      Workers.runAll(
          context,
          streams.stream().<Runnable>map(stream -> () -> count.addAndGet(drain(stream))).toList());
    } finally {
      streams.forEach(Operator::close);
    }
    return count.get();
  }

  private static long drain(Operator stream) {
    long rows = 0;
    for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
      rows += batch.size();
    }
    return rows;
  }
}

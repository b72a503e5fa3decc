package io.lancejdbc.storage.filter;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableLocation;
import java.util.List;

/** A scan or a count, which divides its work between Lance and the engine for each execution. */
public record ScanNode(TableLocation table, ScanRequest request, boolean counts, Binder binder)
    implements PlanNode {
  /** Plans one execution. */
  public interface Binder {
    /** Binds the parameters, which may lack their values if the plan is only described. */
    ScanPlan bind(ExecutionContext context, boolean describing);
  }

  @Override
  public List<DataType> outputTypes() {
    return counts ? List.of(DataType.BIGINT) : Expressions.types(request.outputs());
  }

  @Override
  public List<Expression> expressions() {
    return request.expressions();
  }

  @Override
  public String describe(ExecutionContext context) {
    String work = String.join(" ", binder.bind(context, true).describe());
    return (counts ? "LanceCount" : "LanceScan") + " table=" + table + " " + work;
  }

  @Override
  public Operator open(ExecutionContext context) {
    return counts
        ? Streams.lazy(() -> count(context))
        : binder.bind(context, false).rows().open(context);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return counts
        ? List.of(open(context))
        : binder.bind(context, false).rows().openParallel(context, limit);
  }

  private Operator count(ExecutionContext context) {
    long count = binder.bind(context, false).count();
    return Streams.of(List.of(Batch.ofRows(outputTypes(), List.of(List.of(count)))));
  }
}

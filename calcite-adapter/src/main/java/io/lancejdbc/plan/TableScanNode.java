package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableSnapshot;
import java.util.List;

/** Reads the version of a table that the execution has pinned. */
record TableScanNode(TableReference table, ScanRequest request, boolean countOnly)
    implements PlanNode {

  @Override
  public List<DataType> outputTypes() {
    return countOnly ? List.of(DataType.BIGINT) : Expressions.types(request.outputs());
  }

  @Override
  public String describe(ExecutionContext context) {
    return scan(context).describe(context);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return scan(context).open(context);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return scan(context).openParallel(context, limit);
  }

  private PlanNode scan(ExecutionContext context) {
    TableResolver tables = context.service(TableResolver.class);
    TableSnapshot snapshot = tables.resolve(table);
    return countOnly
        ? snapshot.count(request.filter(), tables.pushdown())
        : snapshot.scan(request, tables.pushdown());
  }
}

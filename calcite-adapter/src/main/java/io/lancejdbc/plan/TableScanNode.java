package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.table.Table;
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
    TableResolver tables = context.service(TableResolver.class);
    return scan(tables.resolve(table), tables).describe(context);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return read(context).open(context);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return read(context).openParallel(context, limit);
  }

  private PlanNode read(ExecutionContext context) {
    TableResolver tables = context.service(TableResolver.class);
    Table snapshot = tables.resolve(table);
    tables.noteRead(
        snapshot, countOnly ? ScanRequest.counting(request.filter()) : request, context);
    return scan(snapshot, tables);
  }

  private PlanNode scan(TableSnapshot snapshot, TableResolver tables) {
    return countOnly
        ? snapshot.count(request.filter(), tables.pushdown())
        : snapshot.scan(request, tables.pushdown());
  }
}

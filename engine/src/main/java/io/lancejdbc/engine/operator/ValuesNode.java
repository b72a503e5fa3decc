package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of expressions that refer to no column. */
public record ValuesNode(List<DataType> types, List<List<Expression>> rows) implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return types;
  }

  @Override
  public List<Expression> expressions() {
    return rows.stream().flatMap(List::stream).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Values rows=" + rows.size();
  }

  @Override
  public Operator open(ExecutionContext context) {
    Iterator<List<Expression>> remaining = rows.iterator();
    return Streams.generate(
        () -> {
          List<List<@Nullable Object>> values = new ArrayList<>();
          while (remaining.hasNext() && values.size() < Batch.TARGET_ROWS) {
            context.cancellation().check();
            List<@Nullable Object> row = new ArrayList<>(types.size());
            remaining.next().forEach(expression -> row.add(Evaluators.value(expression, context)));
            values.add(row);
          }
          return values.isEmpty() ? null : Batch.ofRows(types, values);
        });
  }
}

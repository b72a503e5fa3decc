package io.lancejdbc.plan;

import io.lancejdbc.engine.buffer.RowRange;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.search.NearestRequest;
import io.lancejdbc.storage.search.NearestSearch;
import io.lancejdbc.storage.search.SearchScope;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives some columns of a table's nearest rows, and then their distance.
 *
 * @param repeated as in {@link SearchScope}
 */
record NearestNode(
    TableReference table,
    NearestRequest request,
    List<ColumnRef> outputs,
    @Nullable Object repeated)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return Stream.concat(
            outputs.stream().map(ColumnRef::type), Stream.of(request.distance().type()))
        .toList();
  }

  @Override
  public List<Expression> expressions() {
    return request.expressions();
  }

  @Override
  public String describe(ExecutionContext context) {
    SearchScope scope = SearchTranslator.scope(table, false, repeated, context);
    NearestRequest bound = request.map(expression -> Evaluators.bind(expression, context));
    return "LanceNearest table="
        + scope.table().location()
        + " columns="
        + outputs.stream().map(ExpressionText::of).toList()
        + " nearest="
        + ExpressionText.of(bound.distance())
        + (request.descending() ? " DESC" : "")
        + (bound.filter() == null ? "" : " prefilter=" + ExpressionText.of(bound.filter()))
        + RowRange.describe(bound.offset(), bound.limit())
        + " "
        + NearestSearch.describeMethod(scope, request);
  }

  @Override
  public Operator open(ExecutionContext context) {
    List<Integer> columns = outputs.stream().map(ColumnRef::index).toList();
    SearchScope scope = SearchTranslator.scope(table, false, repeated, context);
    Operator rows = new NearestSearch(scope, request, columns).open();
    Widening widening = Widening.of(request.limit());
    return widening == null ? rows : widening.watch(rows, context);
  }
}

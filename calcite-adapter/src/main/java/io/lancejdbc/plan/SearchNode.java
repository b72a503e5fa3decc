package io.lancejdbc.plan;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.algebra.SearchFunction;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.Searches;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a search function: gives some of the table's columns, and then the scores.
 *
 * @param repeated as in {@link SearchScope}
 */
record SearchNode(Step.Search call, List<ColumnRef> outputs, @Nullable Object repeated)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return Stream.concat(
            outputs.stream().map(ColumnRef::type),
            call.function().scores().stream().map(score -> DataType.REAL))
        .toList();
  }

  @Override
  public List<Expression> expressions() {
    return call.expressions();
  }

  @Override
  public String describe(ExecutionContext context) {
    Table table = context.service(TableResolver.class).resolve(call.table());
    List<String> parts = new ArrayList<>();
    parts.add("LanceSearch " + call.function() + " table=" + table.location());
    parts.add("columns=" + outputs.stream().map(ExpressionText::of).toList());
    SearchFunction function = call.function();
    List<String> required = function.required();
    Set<String> queries =
        Set.copyOf(List.of(required.get(1), Iterables.getLast(required), "k", "filter"));
    boolean settled = true;
    for (Map.Entry<String, Expression> argument : call.arguments().entrySet()) {
      Expression bound = Evaluators.bind(argument.getValue(), context);
      parts.add(argument.getKey() + "=" + ExpressionText.of(bound));
      settled &= bound instanceof Constant || queries.contains(argument.getKey());
    }
    SearchArguments arguments = new SearchArguments(call, table, context);
    if (settled && function != SearchFunction.FULL_TEXT_SEARCH) {
      parts.add(Searches.describe(scope(arguments, context), arguments.vector()));
    }
    if (settled && function != SearchFunction.VECTOR_SEARCH) {
      parts.add(Searches.describe(scope(arguments, context), arguments.text(true)));
    }
    return String.join(" ", parts);
  }

  @Override
  public Operator open(ExecutionContext context) {
    SearchArguments arguments =
        new SearchArguments(
            call, context.service(TableResolver.class).resolve(call.table()), context);
    SearchScope scope = scope(arguments, context);
    List<Integer> columns = outputs.stream().map(ColumnRef::index).toList();
    Expression filter = arguments.filter();
    long k = arguments.k();
    return switch (call.function()) {
      case VECTOR_SEARCH -> Searches.vector(scope, arguments.vector(), filter, k, columns);
      case FULL_TEXT_SEARCH -> Searches.text(scope, arguments.text(false), filter, k, columns);
      case HYBRID_SEARCH ->
          Searches.hybrid(
              scope,
              arguments.vector(),
              arguments.text(false),
              arguments.fusion(),
              filter,
              k,
              columns);
    };
  }

  private SearchScope scope(SearchArguments arguments, ExecutionContext context) {
    return SearchTranslator.scope(call.table(), arguments.exact(), repeated, context);
  }
}

package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.aggregate.AggregateFunction;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.aggregate.Aggregates;
import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.window.Frame;
import io.lancejdbc.engine.window.FrameBound;
import io.lancejdbc.engine.window.WindowSpec;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Stacks the grouping, window and UNNEST steps of a SELECT, and rewrites expressions that were
 * validated over its FROM clause for the topmost of them.
 */
final class SelectSteps {
  private final Scope scope;
  private final Map<Expression, Expression> computed = new HashMap<>();

  /**
   * Another literal of the same value is not the key, and keeps its value in every grouping set.
   */
  private final IdentityHashMap<Expression, Expression> literalKeys = new IdentityHashMap<>();

  private RelNode node;
  private boolean grouped;

  SelectSteps(RelNode input, Scope scope) {
    this.scope = scope;
    node = input;
  }

  RelNode node() {
    return node;
  }

  Expression resolve(Expression expression) {
    if (!grouped && computed.isEmpty()) {
      return expression;
    }
    return Conditions.replace(
        expression,
        part -> {
          Expression column = (part instanceof Constant ? literalKeys : computed).get(part);
          if (column == null && grouped && part instanceof ColumnRef ungrouped) {
            throw SqlState.GROUPING_ERROR.error(
                "Column " + nameOf(ungrouped) + " must be in GROUP BY or inside an aggregate");
          }
          return column;
        });
  }

  void filter(List<Expression> conjuncts) {
    node = Algebra.filter(node, conjuncts.stream().map(this::resolve).toList());
  }

  /** Takes the {@link KeyedColumns} that later steps read, besides the aggregates. */
  void group(
      Grouping grouping, Map<SelectCalls.Aggregate, Expression> aggregates, Set<ColumnRef> keyed) {
    SelectProjection inputs = new SelectProjection(grouping.keys());
    List<ColumnRef> outputs = new ArrayList<>();
    for (Expression key : grouping.keys()) {
      ColumnRef output = new ColumnRef(outputs.size(), key.type());
      outputs.add(output);
      if (!(key instanceof Constant)) {
        computed.put(key, output);
      } else if (grouping.sets() != null) {
        literalKeys.put(key, output);
      }
    }
    if (grouping.sets() != null) {
      outputs.add(new ColumnRef(outputs.size(), DataType.INTEGER));
    }
    List<AggregateSpec> specs = new ArrayList<>();
    aggregates.forEach(
        (call, placeholder) -> {
          AggregateFunction function = call.function();
          if (function == null) {
            computed.put(placeholder, grouping.mask(call.arguments()));
            return;
          }
          specs.add(
              new AggregateSpec(
                  function,
                  inputs.positions(guarded(call.arguments(), call.filter())),
                  call.distinct(),
                  inputs.position(call.filter()),
                  inputs.sortKeys(call.orderBy())));
          outputs.add(new ColumnRef(outputs.size(), function.resultType()));
          computed.put(placeholder, outputs.get(outputs.size() - 1));
        });
    for (ColumnRef column : keyed) {
      List<Expression> argument = List.of(column);
      AggregateFunction first = Aggregates.resolve("any_value", argument);
      specs.add(
          new AggregateSpec(
              first, inputs.positions(argument), false, inputs.position(null), List.of()));
      outputs.add(new ColumnRef(outputs.size(), first.resultType()));
      computed.put(column, outputs.get(outputs.size() - 1));
    }
    List<Integer> keys = IntStream.range(0, grouping.keys().size()).boxed().toList();
    RelNode input = inputs.build(node, UnaryOperator.identity());
    node = Algebra.node(new Step.Group(keys, grouping.sets(), specs), List.of(input), outputs);
    grouped = true;
  }

  void window(Map<SelectCalls.Windowed, Expression> windows) {
    Map<SelectCalls.Layout, List<SelectCalls.Windowed>> byLayout = new LinkedHashMap<>();
    for (SelectCalls.Windowed call : windows.keySet()) {
      byLayout.computeIfAbsent(call.layout(), unused -> new ArrayList<>()).add(call);
    }
    Limit.WINDOWS.check(byLayout.size());
    byLayout.forEach(
        (layout, calls) -> {
          SelectProjection inputs = new SelectProjection(Algebra.columns(node));
          List<Integer> partitionBy = inputs.positions(resolveAll(layout.partitionBy()));
          List<SortKey> orderBy = new ArrayList<>();
          for (SelectCalls.Key key : layout.orderBy()) {
            int column = inputs.position(resolve(key.value()));
            orderBy.add(new SortKey(column, key.descending(), key.nullsFirst()));
          }
          List<WindowSpec> specs = calls.stream().map(call -> spec(call, inputs)).toList();
          append(
              new Step.Window(partitionBy, orderBy, specs),
              inputs.build(node, UnaryOperator.identity()),
              calls.stream().map(call -> Objects.requireNonNull(windows.get(call))).toList());
        });
  }

  void unnest(Map<Expression, Expression> lists) {
    if (!lists.isEmpty()) {
      Step step = new Step.Unnest(resolveAll(List.copyOf(lists.keySet())), false, false);
      append(step, node, List.copyOf(lists.values()));
    }
  }

  private void append(Step step, RelNode input, List<Expression> placeholders) {
    int position = Algebra.width(input);
    for (Expression placeholder : placeholders) {
      computed.put(placeholder, new ColumnRef(position++, placeholder.type()));
    }
    node = Algebra.appending(step, List.of(input), Expressions.types(placeholders));
  }

  private WindowSpec spec(SelectCalls.Windowed call, SelectProjection inputs) {
    ToIntFunction<@Nullable Expression> column =
        value -> value == null ? -1 : inputs.position(resolve(value));
    Frame frame =
        new Frame(
            call.unit(),
            new FrameBound(call.start().kind(), column.applyAsInt(call.start().value())),
            new FrameBound(call.end().kind(), column.applyAsInt(call.end().value())),
            call.exclusion());
    return new WindowSpec(
        call.function(),
        inputs.positions(resolveAll(guarded(call.arguments(), call.filter()))),
        call.distinct(),
        column.applyAsInt(call.filter()),
        call.ignoreNulls(),
        frame);
  }

  /** An argument is not computed, and so cannot fail, for a row that FILTER leaves out. */
  private static List<Expression> guarded(List<Expression> arguments, @Nullable Expression filter) {
    return arguments.stream()
        .map(
            each ->
                filter == null || Conditions.cannotFail(each) || Expressions.isVolatile(filter)
                    ? each
                    : Functions.call("case", filter, each, new Constant(null, each.type())))
        .toList();
  }

  private List<Expression> resolveAll(List<Expression> expressions) {
    return expressions.stream().map(this::resolve).toList();
  }

  private String nameOf(ColumnRef column) {
    return SqlText.name(
        scope.fields().stream()
            .filter(field -> field.value().equals(column))
            .map(Field::name)
            .findFirst()
            .orElse(column.name()));
  }
}

package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.aggregate.AggregateFunction;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.window.Frame;
import io.lancejdbc.engine.window.FrameBound;
import io.lancejdbc.engine.window.WindowFunction;
import io.lancejdbc.parser.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregate, window and UNNEST calls that one SELECT has, in terms of its FROM clause. */
final class SelectCalls {
  final Placeholders.Registry<Aggregate> aggregates =
      new Placeholders.Registry<>(Placeholders.Kind.AGGREGATE);
  final Placeholders.Registry<Windowed> windows =
      new Placeholders.Registry<>(Placeholders.Kind.WINDOW);
  final Placeholders.Registry<Expression> unnests =
      new Placeholders.Registry<>(Placeholders.Kind.UNNEST);
  final List<Syntax.NamedWindow> namedWindows = new ArrayList<>();

  /** Returns a new list of the operands that are computed from the groups, if there are any. */
  List<Expression> afterGrouping() {
    List<Expression> operands = new ArrayList<>(unnests.calls().keySet());
    for (Windowed call : windows.calls().keySet()) {
      operands.addAll(call.arguments());
      operands.addAll(call.layout().partitionBy());
      call.layout().orderBy().forEach(key -> operands.add(key.value()));
      Stream.of(call.filter(), call.start().value(), call.end().value())
          .filter(Objects::nonNull)
          .forEach(operands::add);
    }
    return operands;
  }

  /** A key of an order. */
  record Key(Expression value, boolean descending, boolean nullsFirst) {}

  /** An aggregate call; without a function, a call of GROUPING. */
  record Aggregate(
      @Nullable AggregateFunction function,
      List<Expression> arguments,
      boolean distinct,
      @Nullable Expression filter,
      List<Key> orderBy) {
    boolean isSum() {
      return function != null && function.name().equals("sum");
    }
  }

  /** The partitioning and order of a window. */
  record Layout(List<Expression> partitionBy, List<Key> orderBy) {}

  /** A window call, with the offsets or boundary values of its frame. */
  record Windowed(
      WindowFunction function,
      List<Expression> arguments,
      boolean distinct,
      @Nullable Expression filter,
      boolean ignoreNulls,
      Layout layout,
      Frame.Unit unit,
      Bound start,
      Bound end,
      Frame.Exclusion exclusion) {}

  /** One end of a frame. */
  record Bound(FrameBound.Kind kind, @Nullable Expression value) {}
}

package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.sort.RowOrder;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CASE and its relatives. A branch is evaluated only for the rows that take it. */
public final class Conditionals {
  private Conditionals() {}

  public static void register(FunctionRegistry registry) {
    FunctionInfo.Category category = FunctionInfo.Category.SYSTEM;
    registry
        .define("case", category, "if", "iif", "iff")
        .resolver("condition, result, ... [, otherwise]", Conditionals::searchedCase)
        .expects(Conditionals::expectedInCase);
    FunctionDefinition.Expectation siblings = (types, position) -> Comparisons.siblingType(types);
    registry
        .define("coalesce", category, "ifnull", "nvl")
        .resolver("value, ...", Conditionals::coalesce)
        .expects(siblings);
    registry
        .define("nullif", category)
        .resolver("value, value", Conditionals::nullIf)
        .expects(siblings);
    registry.define("nvl2", category).resolver("value, if_known, if_null", Conditionals::ifKnown);
    registry.define("num_nulls", category).resolver("value, ...", call -> count(call, "is_null"));
    registry
        .define("num_nonnulls", category)
        .resolver("value, ...", call -> count(call, "is_not_null"));
    for (String name : List.of("greatest", "least")) {
      registry
          .define(name, category)
          .resolver("value, ...", Conditionals::extreme)
          .expects(siblings);
    }
  }

  private static boolean isCondition(int position, int count) {
    return position % 2 == 0 && position < count - 1;
  }

  private static @Nullable DataType expectedInCase(List<@Nullable DataType> types, int position) {
    List<@Nullable DataType> results = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      results.add(isCondition(i, types.size()) ? null : types.get(i));
    }
    return isCondition(position, types.size())
        ? DataType.BOOLEAN
        : Comparisons.siblingType(results);
  }

  private static Expression searchedCase(Invocation call) {
    call.requireCount(2, Integer.MAX_VALUE);
    List<Expression> arguments = new ArrayList<>(call.arguments());
    if (arguments.size() % 2 == 0) {
      arguments.add(Constant.NULL);
    }
    int count = arguments.size();
    DataType type =
        Coercion.commonType(
            "CASE",
            IntStream.range(0, count)
                .filter(i -> !isCondition(i, count))
                .mapToObj(arguments::get)
                .toList());
    for (int i = 0; i < count; i++) {
      arguments.set(
          i, Casts.implicit(arguments.get(i), isCondition(i, count) ? DataType.BOOLEAN : type));
    }
    return call.call(type, arguments, Conditionals::compileCase);
  }

  private static Expression ifKnown(Invocation call) {
    call.requireCount(3, 3);
    return Functions.call(
        "case",
        Functions.call("is_not_null", call.argument(0)),
        call.argument(1),
        call.argument(2));
  }

  private static Expression count(Invocation call, String test) {
    return call.arguments().stream()
        .map(value -> Casts.cast(Functions.call(test, value), DataType.INTEGER))
        .reduce((sum, one) -> Functions.call("+", sum, one))
        .orElseThrow(call::mismatch);
  }

  private static Expression coalesce(Invocation call) {
    return overCommonType(call, Conditionals::compileCoalesce);
  }

  private static Expression extreme(Invocation call) {
    int sign = call.name().equals("greatest") ? 1 : -1;
    return overCommonType(
        call,
        (bound, context) ->
            Kernels.columnWise(
                bound, context, (columns, size) -> extreme(columns, size, sign, bound.type())));
  }

  private static Expression overCommonType(Invocation call, Call.Implementation implementation) {
    call.requireCount(1, Integer.MAX_VALUE);
    String construct = call.name().toUpperCase(Locale.ROOT);
    DataType type =
        call.name().equals("coalesce")
            ? Coercion.commonType(construct, call.arguments())
            : Coercion.comparisonType(construct, call.arguments());
    List<Expression> arguments =
        call.arguments().stream().map(argument -> Casts.implicit(argument, type)).toList();
    return call.count() == 1 ? arguments.get(0) : call.call(type, arguments, implementation);
  }

  private static Expression nullIf(Invocation call) {
    call.requireCount(2, 2);
    Function<List<Expression>, Expression> expansion =
        pair ->
            Functions.call(
                "case",
                Functions.call("=", pair),
                new Constant(null, pair.get(0).type()),
                pair.get(0));
    return call.call(
        expansion.apply(call.arguments()).type(), call.arguments(), Kernels.expanding(expansion));
  }

  private static Evaluator compileCase(Call call, ExecutionContext context) {
    List<Selector> conditions = new ArrayList<>();
    List<Evaluator> results = new ArrayList<>();
    for (int i = 0; i < call.arguments().size(); i++) {
      if (isCondition(i, call.arguments().size())) {
        conditions.add(Selector.compileBound(call.argument(i), context));
      } else {
        results.add(Evaluators.compileBound(call.argument(i), context));
      }
    }
    return batch -> {
      Branches branches = new Branches(call.type(), batch);
      OpenRows open = branches.open;
      for (int i = 0; i < conditions.size() && open.count() > 0; i++) {
        int[] taken = new int[open.count()];
        int count = conditions.get(i).select(open.batch(), true, taken);
        if (count == batch.size()) {
          return results.get(i).evaluate(batch);
        }
        if (count > 0) {
          branches.decide(taken, count, results.get(i).evaluate(open.batch().take(taken, count)));
        }
      }
      return branches.finish(results.get(conditions.size()));
    };
  }

  private static Evaluator compileCoalesce(Call call, ExecutionContext context) {
    List<Evaluator> values = Kernels.arguments(call, context);
    return batch -> {
      Branches branches = new Branches(call.type(), batch);
      OpenRows open = branches.open;
      for (int i = 0; i < values.size() - 1 && open.count() > 0; i++) {
        HeapColumn value = values.get(i).evaluate(open.batch()).decode();
        int[] known = new int[open.count()];
        int count = 0;
        for (int row = 0; row < known.length; row++) {
          known[count] = row;
          count += value.isNull(row) ? 0 : 1;
        }
        if (count == batch.size()) {
          return value;
        }
        branches.decide(known, count, value.take(known, count));
      }
      return branches.finish(values.get(values.size() - 1));
    };
  }

  private static Column extreme(List<HeapColumn> columns, int size, int sign, DataType type) {
    ColumnBuilder result = ColumnBuilder.of(type, size);
    for (int row = 0; row < size; row++) {
      HeapColumn best = columns.get(0);
      for (int i = 1; i < columns.size(); i++) {
        HeapColumn other = columns.get(i);
        if (!other.isNull(row)
            && (best.isNull(row) || sign * RowOrder.compareValues(other, row, best, row) > 0)) {
          best = other;
        }
      }
      result.append(best, row);
    }
    return result.build();
  }

  /** Collects the results of branches, and puts them back in the order of the rows. */
  private static final class Branches {
    final OpenRows open;
    private final ColumnBuilder results;
    private final int[] resultOfRow;

    Branches(DataType type, Batch batch) {
      open = new OpenRows(batch);
      results = ColumnBuilder.of(type, batch.size());
      resultOfRow = new int[batch.size()];
    }

    void decide(int[] openIndexes, int count, Column values) {
      for (int i = 0; i < count; i++) {
        resultOfRow[open.position(openIndexes[i])] = results.size() + i;
      }
      results.appendAll(values.decode());
      open.close(openIndexes, count);
    }

    Column finish(Evaluator otherwise) {
      if (open.count() > 0) {
        Column rest = otherwise.evaluate(open.batch());
        if (open.count() == resultOfRow.length) {
          return rest;
        }
        for (int i = 0; i < open.count(); i++) {
          resultOfRow[open.position(i)] = results.size() + i;
        }
        results.appendAll(rest.decode());
      }
      return results.build().take(resultOfRow, resultOfRow.length);
    }
  }
}

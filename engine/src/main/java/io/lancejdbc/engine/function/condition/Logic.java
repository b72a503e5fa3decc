package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** The operators of three-valued logic, and the tests for NULL and for truth values. */
public final class Logic {
  private Logic() {}

  public static void register(FunctionRegistry registry) {
    for (String name : List.of("and", "or")) {
      registry
          .define(name, FunctionInfo.Category.OTHER)
          .resolver("BOOLEAN, ...", Logic::junction)
          .expects(DataType.BOOLEAN);
    }
    for (String name : List.of("not", "is_true", "is_not_true", "is_false", "is_not_false")) {
      registry
          .define(name, FunctionInfo.Category.OTHER)
          .overload(DataType.BOOLEAN, Logic::compileTruthTest, DataType.BOOLEAN);
    }
    for (String name : List.of("is_null", "is_not_null")) {
      registry.define(name, FunctionInfo.Category.OTHER).resolver("value", Logic::nullTest);
    }
  }

  private static Expression junction(Invocation call) {
    List<Expression> terms = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      terms.addAll(Expressions.terms(Casts.implicit(argument, DataType.BOOLEAN), call.name()));
    }
    if (terms.isEmpty()) {
      return call.name().equals("and") ? Constant.TRUE : Constant.FALSE;
    }
    return terms.size() == 1 ? terms.get(0) : call.call(DataType.BOOLEAN, terms, Junction::new);
  }

  private static Expression nullTest(Invocation call) {
    call.requireCount(1, 1);
    return call.call(
        DataType.BOOLEAN,
        call.arguments(),
        (bound, context) ->
            new NullTest(
                Evaluators.compileBound(bound.argument(0), context),
                bound.name().equals("is_null")));
  }

  private static Evaluator compileTruthTest(Call call, ExecutionContext context) {
    Selector input = Selector.compileBound(call.argument(0), context);
    String name = call.name();
    return name.equals("not")
        ? new Negation(input)
        : new TruthTest(input, name.endsWith("true"), !name.startsWith("is_not"));
  }

  private static Column flags(Selector neverNull, Batch batch) {
    int[] rows = new int[batch.size()];
    return Selector.flags(rows, neverNull.select(batch, true, rows), rows.length, null);
  }

  private record Negation(Selector input) implements Selector {
    @Override
    public int select(Batch batch, boolean wanted, int[] rowsOut) {
      return input.select(batch, !wanted, rowsOut);
    }

    @Override
    public Column evaluate(Batch batch) {
      return Kernels.mapLongs(input.evaluate(batch).longs(), DataType.BOOLEAN, truth -> truth ^ 1);
    }
  }

  private record TruthTest(Selector input, boolean truth, boolean positive) implements Selector {
    @Override
    public int select(Batch batch, boolean wanted, int[] rowsOut) {
      int count = input.select(batch, truth, rowsOut);
      if (wanted == positive) {
        return count;
      }
      OpenRows others = new OpenRows(batch);
      others.close(rowsOut, count);
      for (int i = 0; i < others.count(); i++) {
        rowsOut[i] = others.position(i);
      }
      return others.count();
    }

    @Override
    public Column evaluate(Batch batch) {
      return flags(this, batch);
    }
  }

  private record NullTest(Evaluator input, boolean positive) implements Selector {
    @Override
    public int select(Batch batch, boolean wanted, int[] rowsOut) {
      Column column = input.evaluate(batch);
      int count = 0;
      for (int row = 0; row < batch.size(); row++) {
        rowsOut[count] = row;
        count += column.isNull(row) == (wanted == positive) ? 1 : 0;
      }
      return count;
    }

    @Override
    public Column evaluate(Batch batch) {
      return flags(this, batch);
    }
  }
}

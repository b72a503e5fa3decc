package io.lancejdbc.engine.function.sequence;

import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's functions of sequences. */
public final class SequenceFunctions {
  private static final String NEXT = "nextval";
  private static final String NEXT_OF_COLUMN = "next_identity";
  private static final Set<String> VOLATILE =
      Set.of(NEXT, NEXT_OF_COLUMN, "currval", "lastval", "setval");

  private SequenceFunctions() {}

  public static void register(FunctionRegistry registry) {
    FunctionInfo.Category category = FunctionInfo.Category.SYSTEM;
    DataType text = DataType.VARCHAR;
    DataType number = DataType.BIGINT;
    registry.define(NEXT, category).overload(number, SequenceFunctions::next, text).markVolatile();
    registry
        .define("currval", category)
        .overload(number, each((all, values) -> all.current((String) values[0])), text)
        .markVolatile();
    registry
        .define("lastval", category)
        .overload(number, each((all, values) -> all.last()))
        .markVolatile();
    registry
        .define("setval", category)
        .overload(number, each(SequenceFunctions::set), text, number)
        .overload(number, each(SequenceFunctions::set), text, number, DataType.BOOLEAN)
        .markVolatile();
    registry
        .define("pg_get_serial_sequence", category)
        .overload(
            text,
            each((all, values) -> all.ownedBy((String) values[0], (String) values[1])),
            text,
            text);
  }

  /** Returns the next value of an identity column, as a BIGINT. */
  public static Expression nextOfColumn(String schema, String table, String identity) {
    return new Call(
        NEXT_OF_COLUMN,
        List.of(Constant.of(schema), Constant.of(table), Constant.of(identity)),
        DataType.BIGINT,
        (call, context) ->
            drawing(
                values ->
                    context.service(Sequences.class).nextOfColumn(schema, table, identity, values)),
        Call.Volatility.VOLATILE);
  }

  /** Returns the values that a caller's own counter puts into arrays, as a BIGINT. */
  public static Expression nextOf(Consumer<long[]> counter) {
    return new Call(
        NEXT_OF_COLUMN,
        List.of(),
        DataType.BIGINT,
        (call, context) -> drawing(counter),
        Call.Volatility.VOLATILE);
  }

  /** Tells whether an expression moves a sequence, or reads where one stands. */
  public static boolean occursIn(Expression expression) {
    return Expressions.contains(expression, SequenceFunctions::isCall);
  }

  /** Tells whether a plan has such an expression, apart from its subqueries. */
  public static boolean occursIn(PlanNode plan) {
    return plan.expressions().stream().anyMatch(SequenceFunctions::occursIn)
        || plan.inputs().stream().anyMatch(SequenceFunctions::occursIn);
  }

  /** Tells whether computing expressions one after the other, for many rows, changes a value. */
  static boolean interfere(List<Expression> expressions) {
    List<Call> calls = new ArrayList<>();
    for (Expression expression : expressions) {
      Expressions.forEach(
          expression,
          part -> {
            if (isCall(part)) {
              calls.add((Call) part);
            }
          });
    }
    Set<Call> named = new HashSet<>();
    return calls.size() > 1
        && !calls.stream()
            .allMatch(
                call ->
                    call.name().equals(NEXT_OF_COLUMN)
                        || (call.name().equals(NEXT)
                            && call.argument(0) instanceof Constant
                            && named.add(call)));
  }

  private static boolean isCall(Expression expression) {
    return expression instanceof Call call && VOLATILE.contains(call.name());
  }

  private static Evaluator next(Call call, ExecutionContext context) {
    if (Kernels.constant(call, 0) instanceof String name) {
      return drawing(values -> context.service(Sequences.class).next(name, values));
    }
    return each((all, arguments) -> {
          long[] value = new long[1];
          all.next((String) arguments[0], value);
          return value[0];
        })
        .compile(call, context);
  }

  private static Object set(Sequences all, Object[] values) {
    all.set((String) values[0], (long) values[1], values.length < 3 || (boolean) values[2]);
    return values[1];
  }

  private static Evaluator drawing(Consumer<long[]> fill) {
    return batch -> {
      long[] values = new long[batch.size()];
      if (values.length > 0) {
        fill.accept(values);
      }
      return new LongColumn(DataType.BIGINT, values.length, values, null);
    };
  }

  private interface RowFunction {
    @Nullable Object apply(Sequences all, Object[] arguments);
  }

  private static Call.Implementation each(RowFunction function) {
    return (call, context) ->
        Kernels.rowWise(
            call, context, values -> function.apply(context.service(Sequences.class), values));
  }
}

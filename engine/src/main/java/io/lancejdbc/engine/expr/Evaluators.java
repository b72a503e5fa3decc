package io.lancejdbc.engine.expr;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.DataType;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds expressions to an execution and compiles them. */
public final class Evaluators {
  private Evaluators() {}

  /** Binds and compiles an expression of a plan. */
  public static Evaluator compile(Expression expression, ExecutionContext context) {
    return compileBound(bind(expression, context), context);
  }

  /** Compiles an expression that {@link #bind} returned, such as an argument of a bound call. */
  public static Evaluator compileBound(Expression expression, ExecutionContext context) {
    if (expression instanceof ColumnRef column) {
      return batch -> batch.column(column.index());
    }
    if (expression instanceof Call call) {
      return call.implementation().compile(call, context);
    }
    Object value =
        expression instanceof Parameter parameter
            ? context.parameter(parameter.index())
            : ((Constant) expression).value();
    return new Repeated(expression.type(), value);
  }

  /** Returns the boxed value of an expression that refers to no column. */
  public static @Nullable Object value(Expression expression, ExecutionContext context) {
    Expression bound = bind(expression, context);
    return bound instanceof Constant constant
        ? constant.value()
        : compileBound(bound, context).evaluate(Batch.SINGLE_EMPTY_ROW).get(0);
  }

  /**
   * Replaces parameters that have values, and calls over constants, by constants. A call that fails
   * is kept, so that its error is raised only if a row reaches it.
   */
  public static Expression bind(Expression expression, ExecutionContext context) {
    if (expression instanceof Parameter parameter && context.hasParameter(parameter.index())) {
      return new Constant(context.parameter(parameter.index()), parameter.type());
    }
    if (!(expression instanceof Call call)) {
      return expression;
    }
    List<Expression> arguments = new ArrayList<>(call.arguments().size());
    boolean foldable = call.volatility() == Call.Volatility.STABLE;
    for (Expression argument : call.arguments()) {
      Expression bound = bind(argument, context);
      foldable &= bound instanceof Constant;
      arguments.add(bound);
    }
    Call bound = call.withArguments(arguments);
    return foldable ? fold(bound, context) : bound;
  }

  private static Expression fold(Call call, ExecutionContext context) {
    try {
      Column result = compileBound(call, context).evaluate(Batch.SINGLE_EMPTY_ROW);
      return new Constant(result.get(0), call.type());
    } catch (QueryException e) {
      if (e.state().isDataError()) {
        return call;
      }
      throw e;
    }
  }

  private static final class Repeated implements Evaluator {
    private final HeapColumn single;

    /** A weak reference, because a predicate may have thousands of constants. */
    private WeakReference<HeapColumn> last;

    Repeated(DataType type, @Nullable Object value) {
      single = HeapColumn.repeat(type, value, 1);
      last = new WeakReference<>(single);
    }

    @Override
    public Column evaluate(Batch batch) {
      HeapColumn column = last.get();
      if (column == null || column.size() != batch.size()) {
        column = single.take(new int[batch.size()], batch.size());
        last = new WeakReference<>(column);
      }
      return column;
    }
  }
}

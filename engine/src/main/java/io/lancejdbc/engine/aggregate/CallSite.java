package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.aggregate.AggregateFunction.Trait;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A call of an aggregate or window function, while its argument types are being checked. */
public final class CallSite {
  private final String name;
  private final String parameters;
  private final List<Expression> arguments;
  private final List<DataType> types;

  /**
   * Begins the check.
   *
   * @param parameters what the function accepts, for the message that rejects the call
   */
  public CallSite(String name, String parameters, List<Expression> arguments) {
    this.name = name;
    this.parameters = parameters;
    this.arguments = arguments;
    types = new ArrayList<>(arguments.stream().map(Expression::type).toList());
  }

  public int count() {
    return arguments.size();
  }

  /** Returns the types that the arguments are to be cast to. */
  public List<DataType> types() {
    return List.copyOf(types);
  }

  public DataType type(int position) {
    return types.get(position);
  }

  public CallSite arity(int min, int max) {
    if (count() < min || count() > max) {
      throw mismatch();
    }
    return this;
  }

  /** Checks and returns an argument's type. A NULL or untyped text gets the default type. */
  public DataType require(int position, Predicate<DataType> accepted, DataType defaultType) {
    if (!accepted.test(type(position))) {
      Expression argument = arguments.get(position);
      if (!Coercion.isUntypedText(argument) && argument.type().kind() != TypeKind.NULL) {
        throw mismatch();
      }
      cast(position, defaultType);
    }
    return type(position);
  }

  /** Checks an argument's type, and records that it must be cast to the target. */
  public void convert(int position, Predicate<DataType> accepted, DataType target) {
    require(position, accepted, target);
    cast(position, target);
  }

  public void cast(int position, DataType target) {
    types.set(position, target);
  }

  boolean variesByRow(int position) {
    Expression argument = arguments.get(position);
    return !Expressions.columns(argument).isEmpty() || Expressions.isVolatile(argument);
  }

  AggregateFunction accumulating(
      DataType result, Supplier<Accumulator> accumulators, Trait... traits) {
    return new AggregateFunction(name, types, result, accumulators, null, Set.of(traits));
  }

  AggregateFunction reducing(DataType result, Reducer reducer, Trait... traits) {
    return new AggregateFunction(name, types, result, null, reducer, Set.of(traits));
  }

  private QueryException mismatch() {
    String given =
        arguments.stream().map(each -> each.type().toString()).collect(Collectors.joining(", "));
    return SqlState.NO_SUCH_FUNCTION.error(
        "Function " + name + " does not accept (" + given + "); it takes (" + parameters + ")");
  }
}

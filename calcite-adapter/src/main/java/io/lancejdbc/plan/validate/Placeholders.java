package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Exponents;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Stands in for the calls that are computed by a step of their own, until that step is built. */
final class Placeholders {
  private Placeholders() {}

  private interface Unresolved extends Call.Implementation {
    @Override
    default Evaluator compile(Call call, ExecutionContext context) {
      throw new IllegalStateException(call.name() + " was not replaced");
    }
  }

  private record Opaque() implements Unresolved {}

  private record Sum(Expression term) implements Unresolved, Exponents.Total {}

  /** The kinds of call, in the order in which their steps run. */
  enum Kind {
    AGGREGATE("An aggregate function", SqlState.GROUPING_ERROR),
    WINDOW("A window function", SqlState.WINDOWING_ERROR),
    UNNEST("UNNEST", SqlState.SYNTAX_ERROR);

    private final String description;
    private final SqlState state;

    Kind(String description, SqlState state) {
      this.description = description;
      this.state = state;
    }

    QueryException notAllowedIn(String clause) {
      return state.error(description + " is not allowed in " + clause);
    }

    boolean occursIn(Expression expression) {
      return Expressions.contains(
          expression, part -> isPlaceholder(part) && ((Call) part).name().startsWith(name()));
    }
  }

  /** The calls of one kind in a SELECT, of which equal ones are computed once. */
  static final class Registry<T> {
    private final Kind kind;
    private final Map<T, Expression> calls = new LinkedHashMap<>();

    Registry(Kind kind) {
      this.kind = kind;
    }

    Expression add(T call, DataType type) {
      String name = kind.name() + calls.size();
      Unresolved unresolved =
          call instanceof SelectCalls.Aggregate aggregate && aggregate.isSum()
              ? new Sum(aggregate.arguments().get(0))
              : new Opaque();
      return calls.computeIfAbsent(
          call, unused -> new Call(name, List.of(), type, unresolved, Call.Volatility.DEFERRED));
    }

    Map<T, Expression> calls() {
      return calls;
    }
  }

  static boolean isPlaceholder(Expression expression) {
    return expression instanceof Call call && call.implementation() instanceof Unresolved;
  }
}

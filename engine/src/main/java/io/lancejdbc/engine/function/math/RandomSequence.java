package io.lancejdbc.engine.function.math;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Kernels;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One call of {@code random(seed)}, whose sequence begins anew with each execution. The plan must
 * bring it the rows in a fixed order.
 */
public final class RandomSequence implements Call.Implementation {
  private final int ordinal;

  /** Marks the implementation of a call that has seeded calls elsewhere than in its arguments. */
  public interface Enclosing extends Call.Implementation {}

  private record Generators(Map<Long, Random> bySeed) {}

  /**
   * Takes the number of earlier calls with the same seed, so that each call gets its own sequence.
   */
  RandomSequence(int ordinal) {
    this.ordinal = ordinal;
  }

  public static boolean occursIn(Expression expression) {
    return Expressions.contains(
        expression,
        part ->
            part instanceof Call call
                && (call.implementation() instanceof RandomSequence
                    || call.implementation() instanceof Enclosing));
  }

  /**
   * Gives each seeded call a sequence of its own. Calls that shared one would take turns by the
   * batch, so their values would depend on its size.
   *
   * @param counts how often each seed has occurred so far, which this updates
   */
  public static Expression separate(Expression expression, Map<Expression, Integer> counts) {
    if (!(expression instanceof Call call) || !occursIn(call)) {
      return expression;
    }
    List<Expression> arguments =
        call.arguments().stream().map(argument -> separate(argument, counts)).toList();
    if (!(call.implementation() instanceof RandomSequence)) {
      return call.withArguments(arguments);
    }
    RandomSequence own = new RandomSequence(counts.merge(call.argument(0), 1, Integer::sum) - 1);
    return new Call(call.name(), arguments, call.type(), own, call.volatility());
  }

  @Override
  public Evaluator compile(Call call, ExecutionContext context) {
    if (!(Kernels.constant(call, 0) instanceof Long seed)) {
      return Kernels.rowWise(
          call, context, values -> new SplittableRandom((long) values[0]).nextDouble());
    }
    Random generator =
        context
            .shared(this, Generators.class, () -> new Generators(new ConcurrentHashMap<>()))
            .bySeed()
            .computeIfAbsent(seed, this::generator);
    return Kernels.rowWise(call, context, values -> generator.nextDouble());
  }

  private Random generator(long seed) {
    return new Random(ordinal == 0 ? seed : seed ^ new SplittableRandom(ordinal).nextLong());
  }
}

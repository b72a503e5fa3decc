package io.lancejdbc.engine.expr;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function or operator over arguments that already have the types it needs. Name, arguments and
 * result type identify it, so one name never stands for two implementations over the same types.
 */
public final class Call implements Expression {
  /** Implicit casts and expansions can turn one written call into this many nested calls. */
  private static final int CALLS_PER_LEVEL = 3;

  private final String name;
  private final List<Expression> arguments;
  private final DataType type;
  private final Implementation implementation;
  private final Volatility volatility;

  // Calls share arguments, so a walk may be exponentially longer than the text that they came from.
  private final int size;
  private final int depth;
  private int hash;

  /** How often a call over constant arguments may be evaluated. */
  public enum Volatility {
    /** Once for an execution, ahead of any row. */
    STABLE,
    /** Once for an execution, but only when a row needs it, as a subquery is. */
    DEFERRED,
    /** Once for each row, as {@code random()} is. */
    VOLATILE
  }

  /** Makes the evaluator of a call for one execution. */
  @FunctionalInterface
  public interface Implementation {
    /**
     * Compiles a call. It must take its arguments from {@code call}, in which parameters and
     * constant subexpressions have become {@link Constant}s, and in which any other argument may
     * have been replaced by one of the same type.
     */
    Evaluator compile(Call call, ExecutionContext context);
  }

  public Call(
      String name,
      List<Expression> arguments,
      DataType type,
      Implementation implementation,
      Volatility volatility) {
    this.name = name;
    this.arguments = List.copyOf(arguments);
    this.type = type;
    this.implementation = implementation;
    this.volatility = volatility;
    long terms = 1L + arguments.size();
    int maxDepth = 0;
    for (Expression argument : this.arguments) {
      if (argument instanceof Call call) {
        terms += call.size - 1;
        maxDepth = Math.max(maxDepth, call.depth);
      }
    }
    Limit.EXPRESSION_SIZE.check(terms);
    Limit.NESTING.check(maxDepth / CALLS_PER_LEVEL);
    this.size = (int) terms;
    this.depth = maxDepth + 1;
  }

  public Call(
      String name, List<Expression> arguments, DataType type, Implementation implementation) {
    this(name, arguments, type, implementation, Volatility.STABLE);
  }

  public String name() {
    return name;
  }

  public List<Expression> arguments() {
    return arguments;
  }

  @Override
  public DataType type() {
    return type;
  }

  public Implementation implementation() {
    return implementation;
  }

  public Volatility volatility() {
    return volatility;
  }

  /** Returns the number of terms, with a shared one counted at each use. */
  public int size() {
    return size;
  }

  public Expression argument(int index) {
    return arguments.get(index);
  }

  public Call withArguments(List<Expression> replacements) {
    return new Call(name, replacements, type, implementation, volatility);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Call that
            && size == that.size
            && name.equals(that.name)
            && type.equals(that.type)
            && arguments.equals(that.arguments));
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = 31 * name.hashCode() + arguments.hashCode();
    }
    return hash;
  }

  @Override
  public String toString() {
    return name + arguments;
  }
}

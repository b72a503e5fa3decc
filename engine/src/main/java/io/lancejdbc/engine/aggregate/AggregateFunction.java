package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate for given argument types. It either accumulates row by row or has a {@link Reducer}.
 */
public final class AggregateFunction {
  /** What the operators need to know about a function. Without a trait it skips rows with NULL. */
  public enum Trait {
    /** Sees every row. */
    KEEPS_NULLS,
    /** Skips only the rows whose first argument is NULL. */
    KEEPS_LATER_NULLS,
    /** Reads no value, only whether it is NULL. */
    COUNTS_ROWS,
    /** Gives a result that its input's order defines. */
    FOLLOWS_ORDER,
    /** Breaks ties by input order, which is guaranteed only with an ORDER BY. */
    PREFERS_EARLIER,
    /** Gives the same result with and without DISTINCT. */
    IGNORES_DUPLICATES,
    /** Behaves as if DISTINCT were written. */
    ALWAYS_DISTINCT,
    /** Has a reducer that expects rows in the order of the first argument. */
    SORTS_VALUES,
    /** Sorts values, and picks the one that is most frequent. */
    PICKS_MOST_FREQUENT
  }

  private final String name;
  private final List<DataType> argumentTypes;
  private final DataType resultType;
  private final @Nullable Supplier<Accumulator> accumulators;
  private final @Nullable Reducer reducer;
  private final Set<Trait> traits;

  AggregateFunction(
      String name,
      List<DataType> argumentTypes,
      DataType resultType,
      @Nullable Supplier<Accumulator> accumulators,
      @Nullable Reducer reducer,
      Set<Trait> traits) {
    this.name = name;
    this.argumentTypes = List.copyOf(argumentTypes);
    this.resultType = resultType;
    this.accumulators = accumulators;
    this.reducer = reducer;
    this.traits = traits;
  }

  public String name() {
    return name;
  }

  /** Returns the types that the arguments must be cast to. */
  public List<DataType> argumentTypes() {
    return argumentTypes;
  }

  public DataType resultType() {
    return resultType;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Tells whether this has accumulators, and not a reducer. */
  public boolean accumulates() {
    return accumulators != null;
  }

  public Accumulator newAccumulator() {
    return Objects.requireNonNull(accumulators).get();
  }

  public Reducer reducer() {
    return Objects.requireNonNull(reducer);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AggregateFunction that
        && name.equals(that.name)
        && argumentTypes.equals(that.argumentTypes)
        && resultType.equals(that.resultType);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, argumentTypes, resultType);
  }

  @Override
  public String toString() {
    return name + argumentTypes;
  }
}

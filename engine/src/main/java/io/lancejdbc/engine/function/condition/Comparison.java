package io.lancejdbc.engine.function.condition;

/** The six comparison operators, each as the orders that satisfy it. */
enum Comparison {
  EQUAL("=", false, true, false),
  NOT_EQUAL("<>", true, false, true),
  LESS("<", true, false, false),
  AT_MOST("<=", true, true, false),
  GREATER(">", false, false, true),
  AT_LEAST(">=", false, true, true);

  final String symbol;
  private final int orders;

  Comparison(String symbol, boolean less, boolean equal, boolean greater) {
    this.symbol = symbol;
    orders = (less ? 1 : 0) | (equal ? 2 : 0) | (greater ? 4 : 0);
  }

  static Comparison of(String symbol) {
    for (Comparison comparison : values()) {
      if (comparison.symbol.equals(symbol)) {
        return comparison;
      }
    }
    throw new IllegalArgumentException(symbol);
  }

  /** Returns 1 if the result of a comparator satisfies this operator, else 0. */
  int count(int order) {
    return (orders >> (Integer.signum(order) + 1)) & 1;
  }

  boolean isEquality() {
    return this == EQUAL || this == NOT_EQUAL;
  }

  /** Returns the operator that holds when the operands change places. */
  Comparison mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case AT_MOST -> AT_LEAST;
      case GREATER -> LESS;
      case AT_LEAST -> AT_MOST;
      default -> this;
    };
  }

  Comparison negated() {
    return switch (this) {
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case LESS -> AT_LEAST;
      case AT_MOST -> GREATER;
      case GREATER -> AT_MOST;
      case AT_LEAST -> LESS;
    };
  }
}

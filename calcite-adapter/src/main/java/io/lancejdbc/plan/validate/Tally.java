package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.Limit;

/** A count of something in a statement, which must stay within a limit. */
final class Tally {
  private final Limit limit;
  private int count;

  Tally(Limit limit) {
    this.limit = limit;
  }

  int count() {
    return count;
  }

  void add(int amount) {
    limit.check((long) count + amount);
    count += amount;
  }
}

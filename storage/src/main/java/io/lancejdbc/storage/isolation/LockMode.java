package io.lancejdbc.storage.isolation;

import com.google.common.collect.Comparators;

/** How a query locks rows, and what it does about those that another transaction holds. */
public record LockMode(Strength strength, Wait waits) {
  /** From the weakest to the strongest. */
  public enum Strength {
    KEY_SHARE,
    SHARE,
    NO_KEY_UPDATE,
    UPDATE;

    @SuppressWarnings("EnumOrdinal") // The order is the meaning.
    boolean excludes(Strength other) {
      return ordinal() + other.ordinal() >= UPDATE.ordinal();
    }
  }

  /** Where two clauses lock one table, the later constant wins. */
  public enum Wait {
    WAIT,
    SKIP_LOCKED,
    NOWAIT
  }

  /** Returns the mode of a table that two clauses lock. */
  public LockMode and(LockMode other) {
    return new LockMode(
        Comparators.max(strength, other.strength), Comparators.max(waits, other.waits));
  }

  @Override
  public String toString() {
    return ("FOR " + strength + (waits == Wait.WAIT ? "" : " " + waits)).replace('_', ' ');
  }
}

package io.lancejdbc.engine.function.sequence;

import org.jspecify.annotations.Nullable;

/** The sequences that one statement sees, as a service of its execution. Any thread may call. */
public interface Sequences {
  /** Fills an array, which is not empty, with the next values of the sequence of a name. */
  void next(String name, long[] values);

  /** As {@link #next}, for the counter of an identity column. */
  void nextOfColumn(String schema, String table, String identity, long[] values);

  /** Returns the value that the connection drew last from a sequence. */
  long current(String name);

  /** Returns the value that the connection drew last from any sequence. */
  long last();

  /** Makes a value the last that a sequence gave, or else the next. */
  void set(String name, long value, boolean given);

  /** Returns the qualified name of the sequence that a column owns; null if there is none. */
  @Nullable String ownedBy(String table, String column);
}

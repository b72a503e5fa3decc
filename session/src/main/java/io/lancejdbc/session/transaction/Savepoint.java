package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.type.SqlText;
import org.jspecify.annotations.Nullable;

/** A point to which a transaction can go back. */
public final class Savepoint {
  private final int id;
  private final @Nullable String name;
  final Transaction.Mark mark;

  Savepoint(int id, @Nullable String name, Transaction.Mark mark) {
    this.id = id;
    this.name = name;
    this.mark = mark;
  }

  /** Returns a number that no other savepoint of the transaction has. */
  public int id() {
    return id;
  }

  public @Nullable String name() {
    return name;
  }

  @Override
  public String toString() {
    return name == null ? String.valueOf(id) : SqlText.name(name);
  }
}

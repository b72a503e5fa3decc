package io.lancejdbc.rag;

import java.util.Collection;

/** A condition on the rows of a table of embeddings. It is never NULL, and binds every value. */
public final class Condition {
  public static final Condition ALWAYS = new Condition(Sql.of("true"));

  private final Sql sql;

  Condition(Sql sql) {
    this.sql = sql;
  }

  public static Condition idIn(Collection<String> ids) {
    return new Condition(Sql.of("id = ANY(?)", (Object) ids.toArray(String[]::new)));
  }

  public Condition and(Condition other) {
    return new Condition(Sql.of("(? AND ?)", sql, other.sql));
  }

  public Condition or(Condition other) {
    return new Condition(Sql.of("(? OR ?)", sql, other.sql));
  }

  public Condition not() {
    return new Condition(Sql.of("(NOT ?)", sql));
  }

  Sql sql() {
    return sql;
  }
}

package io.lancejdbc.hibernate;

import io.lancejdbc.api.LanceError;
import java.sql.SQLException;
import java.util.Map;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.exception.ConstraintViolationException.ConstraintKind;
import org.jspecify.annotations.Nullable;

/** Tells Hibernate which constraint a statement has violated. */
final class Violations {
  private static final Map<String, ConstraintKind> KINDS =
      Map.of(
          "23502", ConstraintKind.NOT_NULL,
          "23503", ConstraintKind.FOREIGN_KEY,
          "23505", ConstraintKind.UNIQUE,
          "23514", ConstraintKind.CHECK);

  private Violations() {}

  /** Hibernate's own conversion goes by the exception's class first, and loses the kind. */
  static @Nullable ConstraintViolationException convert(
      SQLException failure, String message, String sql) {
    ConstraintKind kind = kind(failure);
    return kind == null
        ? null
        : new ConstraintViolationException(message, failure, sql, kind, name(failure));
  }

  /** Returns the constraint's name, or for NOT NULL the column's. */
  static @Nullable String name(SQLException failure) {
    boolean notNull = kind(failure) == ConstraintKind.NOT_NULL;
    return LanceError.of(failure)
        .flatMap(notNull ? LanceError::object : LanceError::constraint)
        .orElse(null);
  }

  private static @Nullable ConstraintKind kind(SQLException failure) {
    String state = failure.getSQLState();
    return state == null ? null : KINDS.get(state);
  }
}

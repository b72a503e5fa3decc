package io.lancejdbc.jdbc.common;

import io.lancejdbc.api.LanceError;
import io.lancejdbc.engine.error.QueryException;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The fields of an error. They travel as a suppressed exception, so that the {@code SQLException}
 * keeps its standard class and its cause.
 */
final class ErrorDetails extends Exception implements LanceError {
  private static final long serialVersionUID = 1;

  private final QueryException error;

  private ErrorDetails(QueryException error) {
    super("fields for LanceError.of", null, false, false);
    this.error = error;
  }

  static SQLException attach(QueryException error, SQLException target) {
    if (error.object() != null || error.position() != null || error.remedy() != null) {
      target.addSuppressed(new ErrorDetails(error));
    }
    return target;
  }

  @Override
  public Optional<String> object() {
    return Optional.ofNullable(error.object());
  }

  @Override
  public Optional<String> constraint() {
    return Optional.ofNullable(error.constraint());
  }

  @Override
  public Optional<Position> position() {
    return Optional.ofNullable(error.position()).map(at -> new Position(at.line(), at.column()));
  }

  @Override
  public Optional<String> remedy() {
    return Optional.ofNullable(error.remedy());
  }
}

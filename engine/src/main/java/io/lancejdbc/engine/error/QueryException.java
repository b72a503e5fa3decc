package io.lancejdbc.engine.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is fit for a user. The JDBC layer turns it into an SQLException. Code
 * decides by the state and the fields, and never by the message.
 */
public final class QueryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final SqlState state;
  private final String problem;
  private final @Nullable String object;
  private final @Nullable Position position;
  private final @Nullable String remedy;

  /** A place in a statement's text. Both numbers count from 1. */
  public record Position(int line, int column) implements Serializable {}

  QueryException(SqlState state, String problem, @Nullable Throwable cause) {
    this(state, problem, null, null, null, cause);
  }

  private QueryException(
      SqlState state,
      String problem,
      @Nullable String object,
      @Nullable Position position,
      @Nullable String remedy,
      @Nullable Throwable cause) {
    super(cause);
    this.state = state;
    this.problem = problem;
    this.object = object;
    this.position = position;
    this.remedy = remedy;
  }

  /** Returns this failure with the name of the table, schema, column or file that it is about. */
  public QueryException about(String name) {
    return new QueryException(state, problem, name, position, remedy, getCause());
  }

  /** Returns this failure with its place in the statement. */
  public QueryException at(Position place) {
    return new QueryException(state, problem, object, place, remedy, getCause());
  }

  /** Returns this failure with what the user can do about it, which ends the message. */
  public QueryException withRemedy(String advice) {
    return new QueryException(state, problem, object, position, advice, getCause());
  }

  public SqlState state() {
    return state;
  }

  /** Returns what went wrong, without the remedy. */
  public String problem() {
    return problem;
  }

  public @Nullable String object() {
    return object;
  }

  public @Nullable Position position() {
    return position;
  }

  public @Nullable String remedy() {
    return remedy;
  }

  @Override
  public String getMessage() {
    return remedy == null ? problem : problem + "; " + remedy;
  }
}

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
  private final @Nullable String constraint;
  private final @Nullable Position position;
  private final @Nullable String remedy;
  private final long dataLine;

  /** A place in a statement's text. Both numbers count from 1. */
  public record Position(int line, int column) implements Serializable {}

  QueryException(SqlState state, String problem, @Nullable Throwable cause) {
    this(state, problem, null, null, null, null, 0, cause);
  }

  private QueryException(
      SqlState state,
      String problem,
      @Nullable String object,
      @Nullable String constraint,
      @Nullable Position position,
      @Nullable String remedy,
      long dataLine,
      @Nullable Throwable cause) {
    super(cause);
    this.state = state;
    this.problem = problem;
    this.object = object;
    this.constraint = constraint;
    this.position = position;
    this.remedy = remedy;
    this.dataLine = dataLine;
  }

  /** Returns this failure with the name of the table, schema, column or file that it is about. */
  public QueryException about(String name) {
    return new QueryException(
        state, problem, name, constraint, position, remedy, dataLine, getCause());
  }

  /** Returns this failure with the name of the constraint that a row violates. */
  public QueryException violating(String name) {
    return new QueryException(state, problem, object, name, position, remedy, dataLine, getCause());
  }

  /** Returns this failure with its place in the statement. */
  public QueryException at(Position place) {
    return new QueryException(
        state, problem, object, constraint, place, remedy, dataLine, getCause());
  }

  /** Returns this failure with what the user can do about it, which ends the message. */
  public QueryException withRemedy(String advice) {
    return new QueryException(
        state, problem, object, constraint, position, advice, dataLine, getCause());
  }

  /** Returns this failure with the line of the data file that caused it. */
  public QueryException atDataLine(long line) {
    return new QueryException(
        state, problem, object, constraint, position, remedy, line, getCause());
  }

  /** Returns this failure with a text before its problem. */
  public QueryException prefixed(String text) {
    return new QueryException(
        state, text + problem, object, constraint, position, remedy, dataLine, getCause());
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

  public @Nullable String constraint() {
    return constraint;
  }

  public @Nullable Position position() {
    return position;
  }

  public @Nullable String remedy() {
    return remedy;
  }

  /** Returns the line of the data file that caused this failure, or 0. */
  public long dataLine() {
    return dataLine;
  }

  @Override
  public String getMessage() {
    return problem
        + (remedy == null ? "" : "; " + remedy)
        + (position == null
            ? ""
            : " (line " + position.line() + ", column " + position.column() + ")");
  }
}

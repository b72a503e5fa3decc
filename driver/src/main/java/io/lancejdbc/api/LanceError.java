package io.lancejdbc.api;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The parts of an error of this driver, for programs that should not read its message. */
public interface LanceError {
  /**
   * Finds the details of a failure, also beneath the exceptions that a framework wrapped it in.
   *
   * @param failure an {@code SQLException} of this driver, or an exception that one has caused
   * @return empty if the error has no object, position or remedy
   */
  static Optional<LanceError> of(Throwable failure) {
    Set<Throwable> seen = new HashSet<>();
    for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
      for (Throwable attached : cause.getSuppressed()) {
        if (attached instanceof LanceError details) {
          return Optional.of(details);
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the name of the table, schema, column, index or file that the error is about. */
  Optional<String> object();

  /** Returns the name of the key, unique index or other constraint that a row violates. */
  Optional<String> constraint();

  /** Returns the place of the error in the SQL text. */
  Optional<Position> position();

  /** Returns what the user can do about the error, as a sentence fragment in English. */
  Optional<String> remedy();

  /**
   * A place in SQL text.
   *
   * @param line counted from 1
   * @param column counted from 1, in Java characters
   */
  record Position(int line, int column) {}
}

package io.lancejdbc.jdbc.common;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.session.execution.Failures;
import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one translation from failures to {@link SQLException} and its standard subclasses. */
public final class SqlExceptions {
  private SqlExceptions() {}

  /** Work that may fail in any way. */
  public interface Work<T extends @Nullable Object> {
    T get() throws SQLException, IOException;
  }

  /** Does the work, and lets nothing but an SQLException out. */
  public static <T extends @Nullable Object> T call(Work<T> work) throws SQLException {
    try {
      return work.get();
    } catch (IOException e) {
      throw create(SqlState.IO_ERROR, "Cannot read the stream: " + e.getMessage(), e);
    } catch (Throwable failure) {
      throw translate(failure);
    }
  }

  public static void run(Runnable work) throws SQLException {
    try {
      work.run();
    } catch (Throwable failure) {
      throw translate(failure);
    }
  }

  public static SQLException translate(Throwable failure) {
    if (failure instanceof SQLException translated) {
      return translated;
    }
    QueryException error = Failures.classify(failure);
    return ErrorDetails.attach(error, create(error.state(), error.getMessage(), error.getCause()));
  }

  public static SQLException of(SqlState state, String message) {
    return create(state, message, null);
  }

  public static SQLException notSupported(String feature) {
    return of(SqlState.NOT_SUPPORTED, feature + " is not supported");
  }

  /** Returns an argument of a JDBC method, unless it is null. */
  public static <T> T checkNotNull(String name, @Nullable T value) throws SQLException {
    if (value == null) {
      throw of(SqlState.INVALID_ARGUMENT, "The " + name + " must not be null");
    }
    return value;
  }

  public static void checkNotNegative(String name, long value) throws SQLException {
    if (value < 0) {
      throw of(SqlState.INVALID_ARGUMENT, "The " + name + " must not be negative, but is " + value);
    }
  }

  public static void checkConstant(String name, int value, int... allowed) throws SQLException {
    if (IntStream.of(allowed).noneMatch(constant -> constant == value)) {
      throw of(SqlState.INVALID_ARGUMENT, value + " is not a valid " + name);
    }
  }

  /** Checks a position that counts from 1, and returns it counted from 0. */
  public static int checkIndex(String kind, int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      throw of(
          SqlState.INVALID_INDEX,
          "There is no "
              + kind
              + " "
              + index
              + (count == 0 ? "; the statement has none" : "; use 1 to " + count));
    }
    return index - 1;
  }

  private static SQLException create(SqlState state, String message, @Nullable Throwable cause) {
    String code = state.code();
    if (state == SqlState.CANCELLED && cause instanceof TimeoutException) {
      return new SQLTimeoutException(message, code);
    }
    if (state == SqlState.CONNECTION_LOST) {
      return new SQLTransientConnectionException(message, code, cause);
    }
    if (state == SqlState.COMMIT_OUTCOME_UNKNOWN) {
      // The standard subclass implies a rollback, and would invite a retry that may write twice.
      return new SQLException(message, code, cause);
    }
    return switch (code.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, code, cause);
      case "0A" -> new SQLFeatureNotSupportedException(message, code, cause);
      case "22" -> new SQLDataException(message, code, cause);
      case "23" -> new SQLIntegrityConstraintViolationException(message, code, cause);
      case "28" -> new SQLInvalidAuthorizationSpecException(message, code, cause);
      case "40" -> new SQLTransactionRollbackException(message, code, cause);
      case "42" -> new SQLSyntaxErrorException(message, code, cause);
      default -> new SQLException(message, code, cause);
    };
  }
}

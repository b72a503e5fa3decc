package io.lancejdbc.storage.client;

import com.google.common.base.Ascii;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.store.StoreException;
import io.lancejdbc.lakehouse.AnswerTooLongException;
import io.lancejdbc.lakehouse.UnknownOutcomeException;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.config.Secrets;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import java.util.Objects;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;

/** Turns the failures of a namespace client into SQLStates and messages without secrets. */
public final class NamespaceErrors {
  private static final int MAX_REASON_LENGTH = 300;

  private final String catalog;
  private final String location;
  private final Secrets secrets;

  public NamespaceErrors(CatalogOptions options) {
    this.catalog = options.location().isEmpty() ? "the catalog" : options.toString();
    this.location = options.location();
    this.secrets = options.secrets();
  }

  public static ErrorCode codeOf(Throwable failure) {
    if (failure instanceof LanceNamespaceException typed) {
      return typed.getErrorCode();
    }
    return failure instanceof UnsupportedOperationException
        ? ErrorCode.UNSUPPORTED
        : ErrorCode.INTERNAL;
  }

  /** The SDK's server reports an operation that it lacks as an internal error. */
  public static boolean isUnsupported(Throwable failure) {
    return codeOf(failure) == ErrorCode.UNSUPPORTED || SdkFailure.of(failure).is(Kind.UNSUPPORTED);
  }

  /** Returns the error to throw. It has no cause, since a server's text may hold a secret. */
  public QueryException translate(String action, Throwable failure, boolean connected) {
    if (failure instanceof QueryException translated) {
      return translated;
    }
    String reason = reason(SdkFailure.unwrapped(failure));

    if (failure instanceof UnknownOutcomeException) {
      return unknownOutcome(action, reason);
    }
    if (failure instanceof AnswerTooLongException) {
      return error(SqlState.TOO_COMPLEX, action, reason);
    }
    SdkFailure classified = SdkFailure.of(failure, location);
    if (classified.is(Kind.UNAUTHENTICATED)) {
      return error(SqlState.NOT_AUTHENTICATED, action, "the store rejects the credentials")
          .withRemedy("check storage.*");
    }
    if (classified.is(Kind.STORE_FORBIDS)) {
      return error(SqlState.NOT_PERMITTED, action, reason);
    }
    if (SdkFailure.unwrapped(failure) instanceof StoreException store && store.isTransient()) {
      return unreachable(action, reason, connected);
    }
    return switch (codeOf(failure)) {
      case UNAUTHENTICATED ->
          error(SqlState.NOT_AUTHENTICATED, action, reason).withRemedy("check the credentials");
      case PERMISSION_DENIED -> error(SqlState.NOT_PERMITTED, action, reason);
      case UNSUPPORTED -> error(SqlState.NOT_SUPPORTED, action, reason);
      case SERVICE_UNAVAILABLE -> unreachable(action, reason, connected);
      default ->
          error(connected ? stateOf(codeOf(failure)) : SqlState.CANNOT_CONNECT, action, reason);
    };
  }

  private static SqlState stateOf(ErrorCode code) {
    return switch (code) {
      case NAMESPACE_NOT_FOUND -> SqlState.NO_SUCH_SCHEMA;
      case NAMESPACE_ALREADY_EXISTS -> SqlState.SCHEMA_EXISTS;
      case NAMESPACE_NOT_EMPTY -> SqlState.SCHEMA_NOT_EMPTY;
      case TABLE_NOT_FOUND -> SqlState.NO_SUCH_TABLE;
      case TABLE_ALREADY_EXISTS -> SqlState.TABLE_EXISTS;
      case TABLE_INDEX_NOT_FOUND,
          TABLE_TAG_NOT_FOUND,
          TRANSACTION_NOT_FOUND,
          TABLE_VERSION_NOT_FOUND ->
          SqlState.NO_SUCH_OBJECT;
      case TABLE_INDEX_ALREADY_EXISTS, TABLE_TAG_ALREADY_EXISTS -> SqlState.OBJECT_EXISTS;
      case TABLE_COLUMN_NOT_FOUND -> SqlState.NO_SUCH_COLUMN;
      case INVALID_INPUT -> SqlState.INVALID_ARGUMENT;
      case CONCURRENT_MODIFICATION -> SqlState.CONFLICT;
      case INVALID_TABLE_STATE -> SqlState.NOT_READY;
      case TABLE_SCHEMA_VALIDATION_ERROR -> SqlState.INVALID_DEFINITION;
      case THROTTLING -> SqlState.THROTTLED;
      default -> SqlState.IO_ERROR;
    };
  }

  /** Tells whether the cause of a failure may be that another writer took the name first. */
  public static boolean mayHaveLostRace(QueryException failure) {
    return failure.state() == SqlState.IO_ERROR || failure.state() == SqlState.CONFLICT;
  }

  QueryException unknownOutcome(String action, String reason) {
    return SqlState.COMMIT_OUTCOME_UNKNOWN.error(
        "The request to "
            + action
            + " at "
            + catalog
            + " may or may not have taken effect; look before you repeat it: "
            + reason);
  }

  QueryException unreachable(String action, String reason, boolean connected) {
    return error(connected ? SqlState.CONNECTION_LOST : SqlState.CANNOT_CONNECT, action, reason);
  }

  private String reason(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getName());
    String line = secrets.scrub(message).replaceAll("\\s+", " ").strip();
    return Ascii.truncate(line, MAX_REASON_LENGTH, "...");
  }

  private QueryException error(SqlState state, String action, String reason) {
    return state.error("Cannot " + action + " at " + catalog + ": " + reason);
  }
}

package io.lancejdbc.storage.server;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.lakehouse.Page;
import io.lancejdbc.lakehouse.UnknownOutcomeException;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.client.NamespaceErrors;
import io.lancejdbc.storage.client.ServerConnection;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.rest.RequestTooLargeException;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.errors.ErrorCode;

/**
 * One table of a catalog that reads and writes its rows on the driver's behalf.
 *
 * @param cancellation ends the waits for the server
 */
public record TableService(
    TableLocation location, ServerConnection server, List<String> id, Cancellation cancellation) {
  /** Returns null if a table is reached in its storage, and not through a server. */
  public static @Nullable TableService of(TableLocation table, Cancellation cancellation) {
    CatalogLink link = table.catalog();
    return link == null || link.server() == null
        ? null
        : new TableService(table, link.server(), link.id(), cancellation);
  }

  TableService cancelledBy(Cancellation signal) {
    return new TableService(location, server, id, signal);
  }

  /** Returns the error for what only direct access can do, which is worded to follow "Cannot". */
  static QueryException refusal(String action, String reason) {
    return SqlState.NOT_SUPPORTED.error("Cannot " + action + " with data_access=server: " + reason);
  }

  long maxRequestBytes() {
    return server.maxRequestBytes;
  }

  /** Returns a value that the connection caches. The key must determine it. */
  <T> T cached(Object key, Class<T> type, Supplier<T> factory) {
    List<Object> whole = List.of(id, type, key);
    Object value = server.cache.getIfPresent(whole);
    if (value == null) {
      value = factory.get();
      server.cache.put(whole, value);
    }
    return type.cast(value);
  }

  /** Makes a request that changes nothing. The verb is worded to go before the table's name. */
  <T> T read(String verb, Function<LanceNamespace, T> request) {
    return server.calls.call(action(verb), cancellation, () -> send(verb, request));
  }

  /** Makes a request for a change, once. */
  <T> T change(String verb, Function<LanceNamespace, T> request) {
    return server.calls.change(action(verb), cancellation, () -> send(verb, request));
  }

  /**
   * As {@link #change}, for rows that the driver has checked. What still fails inside the server
   * may be its commit, after the store has taken it.
   */
  <T> T commit(String verb, Function<LanceNamespace, T> request) {
    try {
      return change(verb, request);
    } catch (QueryException e) {
      throw e.state() == SqlState.IO_ERROR
          ? SqlState.COMMIT_OUTCOME_UNKNOWN.error(
              e.getMessage() + "; it may have taken effect, so look before you repeat it")
          : e;
    }
  }

  /** Returns null if the server lacks an operation, which it is then not asked for again. */
  <T> @Nullable T ifOffered(String operation, Supplier<T> request) {
    if (server.unsupported.contains(operation)) {
      return null;
    }
    try {
      return request.get();
    } catch (QueryException e) {
      if (e.state() != SqlState.NOT_SUPPORTED) {
        throw e;
      }
      // A refusal with a remedy is about this request, and not about the operation.
      if (e.remedy() == null) {
        server.unsupported.add(operation);
      }
      return null;
    }
  }

  /** Reads the entries of a listing. The request takes a page's token, or null for the first. */
  <T> Set<T> list(String verb, BiFunction<LanceNamespace, @Nullable String, Page<T>> request) {
    return server.calls.list(
        action(verb), cancellation, token -> send(verb, client -> request.apply(client, token)));
  }

  /** The SDK's server reports most refusals as internal errors, which differ only in their text. */
  private <T> T send(String verb, Function<LanceNamespace, T> request) {
    try {
      return request.apply(server.client);
    } catch (RuntimeException e) {

      if (e instanceof QueryException || e instanceof UnknownOutcomeException) {
        throw e;
      }
      if (e instanceof RequestTooLargeException) {
        throw refusal(action(verb), "the request is too large for the server")
            .withRemedy("change fewer rows at a time");
      }
      SdkFailure failure = SdkFailure.of(e, id.toArray(String[]::new));
      if (NamespaceErrors.codeOf(e) == ErrorCode.UNSUPPORTED || failure.is(Kind.UNSUPPORTED)) {
        throw refusal(action(verb), "the server lacks that operation");
      }
      if (failure.is(Kind.DATASET_EXISTS)) {
        throw ChangeRequests.tableExists(id);
      }
      if (failure.is(Kind.NO_ROW_ADDRESSES)) {
        throw SqlState.INVALID_ARGUMENT.error(
            "Cannot " + action(verb) + ": the server does not know the addresses of rows");
      }
      // The driver sends no division but that of the guard over the rows that it has read.
      if (failure.is(Kind.CONFLICT) || failure.is(Kind.DIVISION_BY_ZERO)) {
        throw SqlState.CONFLICT
            .error("Cannot " + action(verb) + ": another writer changed it meanwhile")
            .about(SqlText.qualifiedName(id))
            .withRemedy("try again");
      }
      throw e;
    }
  }

  private String action(String verb) {
    return verb + " table " + SqlText.qualifiedName(id);
  }
}

package io.lancejdbc.storage.rest;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.lakehouse.Call;
import io.lancejdbc.lakehouse.Failures;
import io.lancejdbc.lakehouse.JsonService;
import io.lancejdbc.lakehouse.UnknownOutcomeException;
import io.lancejdbc.storage.config.CatalogOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.client.apache.ApiException;
import org.lance.namespace.client.apache.Pair;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;

/** Reaches another kind of catalog with the connections, logins and retries of Lance REST. */
public final class HttpService implements JsonService {
  private static final String JSON = "application/json";
  private static final TypeReference<JsonNode> OBJECT = new TypeReference<>() {};

  private final HttpConnections http;

  public HttpService(String uri, CatalogOptions options) {
    this.http = new HttpConnections(uri, options);
  }

  @Override
  public JsonNode read(Call call) {
    JsonNode answer;
    try {
      answer = http.backoff.repeat(() -> send(call, OBJECT));
    } catch (ApiException e) {
      throw refusal(call, e);
    }
    if (answer == null) {
      throw refusal(call, HttpErrors.notLance());
    }
    return answer;
  }

  @Override
  public void change(Call call) {
    try {
      send(call, call.creates() ? OBJECT : null);
    } catch (ApiException e) {
      LanceNamespaceException refusal = refusal(call, e);
      throw HttpErrors.leavesOutcomeOpen(e)
          ? new UnknownOutcomeException(String.valueOf(refusal.getMessage()))
          : refusal;
    }
  }

  @Override
  public void close() {
    http.close();
  }

  private @Nullable JsonNode send(Call call, @Nullable TypeReference<JsonNode> type)
      throws ApiException {
    List<Pair> query = new ArrayList<>();
    call.query().forEach((name, value) -> query.add(new Pair(name, http.api.escapeString(value))));
    return http.api.invokeAPI(
        call.path(),
        call.method(),
        List.of(),
        query,
        "",
        call.body(),
        call.headers(),
        Map.of(),
        Map.of(),
        JSON,
        JSON,
        new String[0],
        type);
  }

  private LanceNamespaceException refusal(Call call, ApiException failure) {
    if (failure.getCode() == 200) {
      return Failures.of(ErrorCode.INTERNAL, "the answer is not that of this kind of catalog");
    }
    if (HttpErrors.isTooLong(failure)) {
      // A listing takes this code for a foreign table, so an oversized one does not fail it.
      return HttpErrors.tooLong(ErrorCode.INVALID_TABLE_STATE, failure);
    }
    JsonNode answer = HttpErrors.parse(failure.getResponseBody());
    String reason = Call.reason(answer);
    ErrorCode code = call.meaning(failure.getCode(), answer);
    if (code == null) {
      // Only the status counts, since a code in this body is not one of Lance's.
      ApiException bare = new ApiException(failure.getCode(), "");
      code = HttpErrors.translate(bare, ErrorCode.INTERNAL, http.secrets).getErrorCode();
    }
    return Failures.of(
        code,
        reason.isEmpty()
            ? HttpErrors.describe(failure, http.secrets)
            : "HTTP " + failure.getCode() + ", " + http.secrets.scrub(reason));
  }
}

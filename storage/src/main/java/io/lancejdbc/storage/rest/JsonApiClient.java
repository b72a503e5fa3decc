package io.lancejdbc.storage.rest;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.MessageConstraintException;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.client.apache.ApiClient;
import org.lance.namespace.client.apache.ApiException;
import org.lance.namespace.client.apache.Pair;

/**
 * Reads answers as JSON whatever content type they claim. The generated client would return a web
 * page as the wrong class, and take any JSON object for an empty listing.
 */
final class JsonApiClient extends ApiClient {
  /** A tree of JSON takes many times the heap of its text. */
  private static final int MAX_JSON_BYTES = 16 << 20;

  private static final int MAX_TOKENS = 1_000_000;

  private final @Nullable AccessTokens tokens;

  JsonApiClient(CloseableHttpClient http, @Nullable AccessTokens tokens) {
    super(http);
    this.tokens = tokens;
    getObjectMapper()
        .getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder()
                .maxDocumentLength(MAX_JSON_BYTES)
                .maxTokenCount(MAX_TOKENS)
                .build());
    // The specification allows no null in a list.
    onNulls(List.class, Nulls.FAIL);
    onNulls(Map.class, Nulls.SKIP);
  }

  private void onNulls(Class<?> container, Nulls inside) {
    getObjectMapper()
        .configOverride(container)
        .setSetterInfo(JsonSetter.Value.construct(Nulls.SKIP, inside));
  }

  /** Adds the access token. A request that was refused for it had no effect, and gets a new one. */
  @Override
  public <T> T invokeAPI(
      String path,
      String method,
      List<Pair> query,
      List<Pair> collectionQuery,
      String deepQuery,
      Object body,
      Map<String, String> headers,
      Map<String, String> cookies,
      Map<String, Object> form,
      String accept,
      String contentType,
      String[] authNames,
      TypeReference<T> type)
      throws ApiException {
    for (boolean renewed = false; ; renewed = true) {
      String token = tokens == null ? null : tokens.current();
      Map<String, String> all = new HashMap<>(headers);
      if (token != null) {
        all.put("Authorization", "Bearer " + token);
      }
      try {
        return super.invokeAPI(
            path,
            method,
            query,
            collectionQuery,
            deepQuery,
            body,
            all,
            cookies,
            form,
            accept,
            contentType,
            authNames,
            type);
      } catch (ApiException e) {
        if (tokens == null || token == null || renewed || e.getCode() != 401) {
          throw e;
        }
        tokens.discard(token);
      }
    }
  }

  /** The generated client would keep the last answer of every thread for good. */
  @Override
  protected <T> @Nullable T processResponse(
      CloseableHttpResponse response, @Nullable TypeReference<T> type)
      throws ApiException, IOException {
    if (!isSuccessfulStatus(response.getCode())) {
      throw new ApiException(
          response.getCode(), HttpErrors.headers(response), HttpErrors.body(response));
    }
    return deserialize(response, type);
  }

  @Override
  public <T> @Nullable T deserialize(
      CloseableHttpResponse response, @Nullable TypeReference<T> type)
      throws ApiException, IOException {
    HttpEntity entity = response.getEntity();
    if (type == null || entity == null) {
      return null;
    }
    if (type.getType() == byte[].class) {
      return cast(type, entity.getContent().readAllBytes());
    }
    try {
      JsonNode answer = getObjectMapper().readTree(entity.getContent());
      if (type.getType() == Long.class || type.getType() == String.class) {
        return cast(type, scalar(answer, type.getType() == Long.class));
      }
      if (!answer.isObject() || Listings.isIncomplete(type.getType(), answer)) {
        throw HttpErrors.notLance();
      }
      return getObjectMapper().treeToValue(answer, getObjectMapper().constructType(type));
    } catch (StreamConstraintsException e) {
      throw new MessageConstraintException("its JSON is too large or too deeply nested");
    } catch (JsonProcessingException | CharConversionException e) {
      throw HttpErrors.notLance();
    }
  }

  /** The SDK's server wraps a count or a plan in an object. */
  private static Object scalar(JsonNode answer, boolean count) throws ApiException {
    JsonNode value = answer.isObject() ? answer.path(count ? "count" : "plan") : answer;
    if (count ? !value.isIntegralNumber() : !value.isTextual()) {
      throw HttpErrors.notLance();
    }
    return count ? value.longValue() : value.textValue();
  }

  @SuppressWarnings("unchecked") // The caller has compared the classes.
  private static <T> T cast(TypeReference<T> type, Object value) {
    return ((Class<T>) type.getType()).cast(value);
  }
}

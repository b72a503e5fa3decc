package io.lancejdbc.storage.rest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Throwables;
import io.lancejdbc.lakehouse.AnswerTooLongException;
import io.lancejdbc.lakehouse.Failures;
import io.lancejdbc.storage.config.Secrets;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.MessageConstraintException;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.client.apache.ApiException;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;

/** Gives HTTP failures the namespace API's codes: the body's if it has one, else the status's. */
final class HttpErrors {
  private static final ObjectMapper JSON = new ObjectMapper();

  private HttpErrors() {}

  /**
   * Translates a failed request.
   *
   * @param notFound what a 404 without a code means for that request
   */
  static LanceNamespaceException translate(
      ApiException failure, ErrorCode notFound, Secrets secrets) {
    ErrorCode code =
        code(failure.getCode(), parse(failure.getResponseBody()).path("code"), notFound);
    String reason = describe(failure, secrets);
    return switch (failure.getCode()) {
      case 413, 414, 431 -> new RequestTooLargeException(code, reason);
      default -> isTooLong(failure) ? tooLong(code, failure) : Failures.of(code, reason);
    };
  }

  /** An authorization server answers 400 to credentials or a scope that it does not know. */
  static LanceNamespaceException ofTokenRequest(ApiException failure, Secrets secrets) {
    int status = failure.getCode() == 400 ? 401 : failure.getCode();
    ErrorCode code = code(status, MissingNode.getInstance(), ErrorCode.INTERNAL);
    return Failures.of(
        code == ErrorCode.THROTTLING || code == ErrorCode.SERVICE_UNAVAILABLE
            ? code
            : ErrorCode.UNAUTHENTICATED,
        "oauth2_endpoint gave no access token: " + secrets.scrub(reason(failure, "")));
  }

  static String describe(ApiException failure, Secrets secrets) {
    return secrets.scrub(reason(failure, hint(failure.getCode())));
  }

  /** Tells whether the service may have done what was asked, although the request failed. */
  static boolean leavesOutcomeOpen(ApiException failure) {
    Throwable cause = failure.getCause();
    return switch (failure.getCode()) {
      case 0 ->
          !(cause instanceof ConnectException
              || cause instanceof ConnectTimeoutException
              || cause instanceof UnknownHostException
              || cause instanceof SSLHandshakeException
              || cause instanceof SSLPeerUnverifiedException);
      case 200, 502, 504 -> true;
      case 501 -> false;
      default -> failure.getCode() >= 500 && !isRefusal(parse(failure.getResponseBody()));
    };
  }

  /**
   * Tells whether the service itself refused the request. A gateway's error has no code, and a
   * storage failure may come after the commit.
   */
  private static boolean isRefusal(JsonNode body) {
    return known(body.path("code")) != null
        && !SdkFailure.of(new IOException(body.path("error").asText())).is(Kind.STORAGE);
  }

  static boolean isTooLong(ApiException failure) {
    return failure.getCause() instanceof MessageConstraintException;
  }

  static AnswerTooLongException tooLong(ErrorCode code, ApiException failure) {
    return new AnswerTooLongException(
        code, String.valueOf(Throwables.getRootCause(failure).getMessage()));
  }

  static ApiException notLance() {
    return new ApiException(200, "Not a Lance REST service");
  }

  static Map<String, List<String>> headers(HttpResponse response) {
    Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Header header : response.getHeaders()) {
      headers.computeIfAbsent(header.getName(), name -> new ArrayList<>()).add(header.getValue());
    }
    return headers;
  }

  static String body(ClassicHttpResponse response) throws IOException {
    HttpEntity entity = response.getEntity();
    return entity == null
        ? ""
        : new String(entity.getContent().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static String reason(ApiException failure, String hint) {
    if (failure.getCode() == 0) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      if (isTooLong(failure)) {
        return String.valueOf(tooLong(ErrorCode.INTERNAL, failure).getMessage());
      }
      return String.valueOf(cause.getMessage()).contains("PKIX path building failed")
          ? "the server's certificate is not trusted; name its issuer in trust_store"
          : cause.getClass().getSimpleName() + ": " + cause.getMessage();
    }
    JsonNode body = parse(failure.getResponseBody());
    String text = body.path("error").asText(body.path("message").asText(""));
    return "HTTP " + failure.getCode() + (text.isEmpty() ? hint : ", " + text);
  }

  private static ErrorCode code(int status, JsonNode code, ErrorCode notFound) {
    // Gateways put codes of their own in bodies, so the status alone decides about credentials.
    ErrorCode known = known(code);
    if (status != 401 && status != 403 && known != null) {
      return known;
    }
    return switch (status) {
      case 400, 422 -> ErrorCode.INVALID_INPUT;
      case 401 -> ErrorCode.UNAUTHENTICATED;
      case 403 -> ErrorCode.PERMISSION_DENIED;
      case 404 -> notFound;
      case 405, 406, 413, 414, 431, 501 -> ErrorCode.UNSUPPORTED;
      case 409 -> ErrorCode.CONCURRENT_MODIFICATION;
      case 429 -> ErrorCode.THROTTLING;
      case 0, 502, 503, 504 -> ErrorCode.SERVICE_UNAVAILABLE;
      default -> ErrorCode.INTERNAL;
    };
  }

  private static @Nullable ErrorCode known(JsonNode code) {
    return Stream.of(ErrorCode.values())
        .filter(known -> code.isInt() && known.getCode() == code.intValue())
        .findFirst()
        .orElse(null);
  }

  private static String hint(int status) {
    if (status == 200) {
      return ", but the answer is not that of a Lance REST service";
    }
    if (status == 404) {
      return "; the URL must end where the service's /v1 begins";
    }
    return status / 100 == 3 ? "; redirects are not followed, so give the final URL" : "";
  }

  static JsonNode parse(@Nullable String body) {
    try {
      return JSON.readTree(Objects.requireNonNullElse(body, ""));
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}

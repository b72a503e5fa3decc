package io.lancejdbc.storage.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.storage.config.OAuth2Client;
import io.lancejdbc.storage.config.Secrets;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.client.apache.ApiException;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.ErrorFactory;

/**
 * Gets bearer tokens with OAuth2's client credentials grant, and renews them before they expire.
 */
final class AccessTokens {
  private static final double USED_SHARE_OF_LIFE = 0.8;

  private final OAuth2Client client;
  private final CloseableHttpClient http;
  private final Backoff backoff;
  private final Secrets secrets;
  private @Nullable String token;
  private long askedNanos;
  private double usableNanos;

  private record Answer(int status, Map<String, List<String>> headers, String body) {}

  AccessTokens(OAuth2Client client, CloseableHttpClient http, Backoff backoff, Secrets secrets) {
    this.client = client;
    this.http = http;
    this.backoff = backoff;
    this.secrets = secrets;
  }

  synchronized String current() {
    if (token != null && System.nanoTime() - askedNanos < usableNanos) {
      return token;
    }
    token = null;
    askedNanos = System.nanoTime();
    JsonNode grant = grant();
    String fresh = grant.path("access_token").asText("");
    if (!fresh.matches("[!-~]+")) {
      throw ErrorFactory.fromErrorCode(
          ErrorCode.UNAUTHENTICATED.getCode(), "oauth2_endpoint gave no access token");
    }
    secrets.add(fresh);
    long seconds = grant.path("expires_in").asLong(Long.MAX_VALUE);
    usableNanos = TimeUnit.SECONDS.toNanos(seconds) * USED_SHARE_OF_LIFE;
    token = fresh;
    return fresh;
  }

  /** Forgets a token that the service has rejected, unless another thread has replaced it. */
  synchronized void discard(String rejected) {
    if (rejected.equals(token)) {
      token = null;
    }
  }

  private JsonNode grant() {
    try {
      return HttpErrors.parse(backoff.repeat(this::ask));
    } catch (ApiException e) {
      throw HttpErrors.ofTokenRequest(e, secrets);
    }
  }

  private String ask() throws ApiException {
    String login = encode(client.id()) + ":" + encode(client.secret());
    String basic = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    secrets.add(basic);
    String scope = client.scope();
    ClassicHttpRequest request =
        ClassicRequestBuilder.post(client.endpoint())
            .addHeader("Authorization", "Basic " + basic)
            .addHeader("Accept", "application/json")
            .setEntity(
                "grant_type=client_credentials" + (scope == null ? "" : "&scope=" + encode(scope)),
                ContentType.APPLICATION_FORM_URLENCODED)
            .build();
    Answer answer;
    try {
      answer = http.execute(request, AccessTokens::read);
    } catch (IOException e) {
      throw new ApiException(e);
    }
    if (answer.status() != 200) {
      throw new ApiException(answer.status(), answer.headers(), answer.body());
    }
    return answer.body();
  }

  private static Answer read(ClassicHttpResponse response) throws IOException {
    return new Answer(response.getCode(), HttpErrors.headers(response), HttpErrors.body(response));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}

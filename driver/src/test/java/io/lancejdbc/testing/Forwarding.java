package io.lancejdbc.testing;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Passes a request on to a Lance REST server. */
public final class Forwarding {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Forwarding() {}

  public static LoopbackServer.Reply to(String server, LoopbackServer.Request request)
      throws IOException, InterruptedException {
    String query =
        request.query().entrySet().stream()
            .map(
                pair ->
                    pair.getKey()
                        + "="
                        + URLEncoder.encode(pair.getValue(), StandardCharsets.UTF_8))
            .collect(Collectors.joining("&"));
    URI uri = URI.create(server + request.path().replace(" ", "%20") + "?" + query);
    HttpResponse<byte[]> response =
        HTTP.send(
            HttpRequest.newBuilder(uri)
                .method(request.method(), HttpRequest.BodyPublishers.ofByteArray(request.body()))
                .header(
                    "Content-Type",
                    Objects.requireNonNullElse(
                        request.headers().getFirst("Content-Type"), "application/json"))
                .build(),
            HttpResponse.BodyHandlers.ofByteArray());
    return new LoopbackServer.Reply(response.statusCode(), Map.of(), response.body());
  }
}

package io.lancejdbc.store;

import com.sun.net.httpserver.Headers;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.S3Server;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** Not Google's service: a gate with its login and its condition stands in front of MinIO. */
@Tag("services")
final class GoogleStoreTest extends StoreContract {
  private static LoopbackServer gate;

  @BeforeAll
  static void start() throws IOException {
    gate = new LoopbackServer(GoogleStoreTest::answer);
  }

  @AfterAll
  static void stop() {
    gate.close();
  }

  private static Reply answer(Request request) throws IOException {
    if (!"Bearer test-token".equals(request.headers().getFirst("Authorization"))) {
      return Reply.of(401, "application/xml", "");
    }
    if (!request.path().startsWith("/lake")) {
      return Reply.of(404, "application/xml", "<Error><Code>NoSuchBucket</Code></Error>");
    }
    Headers headers = new Headers();
    headers.putAll(request.headers());
    headers.remove("If-None-Match");
    if ("0".equals(request.headers().getFirst("x-goog-if-generation-match"))) {
      headers.add("If-None-Match", "*");
    }
    return S3Server.shared()
        .forward(
            new Request(
                request.method(), request.path(), request.query(), headers, request.body()));
  }

  @Override
  String scheme() {
    return "gs";
  }

  @Override
  Map<String, String> options() {
    return Map.of(
        "google_base_url",
        gate.uri(),
        "proxy_url",
        gate.uri(),
        "google_storage_token",
        "test-token",
        "allow_http",
        "true");
  }
}

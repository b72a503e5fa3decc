package io.lancejdbc.format.store;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Our transport, as Microsoft's clients want it. */
record AzureTransport(Sender sender) implements HttpClient {
  interface Sender {
    java.net.http.HttpResponse<byte[]> send(
        String method, URI uri, Map<String, List<String>> headers, byte[] body) throws IOException;
  }

  @Override
  public Mono<HttpResponse> send(HttpRequest request) {
    return Mono.fromCallable(() -> sendSync(request, Context.NONE));
  }

  @Override
  public HttpResponse sendSync(HttpRequest request, Context context) {
    Map<String, List<String>> headers = new HashMap<>();
    request.getHeaders().forEach(header -> headers.put(header.getName(), header.getValuesList()));
    BinaryData body = request.getBodyAsBinaryData();
    try {
      var answer =
          sender.send(
              request.getHttpMethod().name(),
              URI.create(request.getUrl().toString()),
              headers,
              body == null ? new byte[0] : body.toBytes());
      return new Answer(
          request,
          answer.statusCode(),
          new HttpHeaders().setAll(answer.headers().map()),
          answer.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Answer extends HttpResponse {
    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;

    Answer(HttpRequest request, int status, HttpHeaders headers, byte[] body) {
      super(request);
      this.status = status;
      this.headers = headers;
      this.body = body;
    }

    @Override
    public int getStatusCode() {
      return status;
    }

    @Deprecated
    @Override
    @SuppressWarnings("InlineMeSuggester") // Only Microsoft's clients call it.
    public @Nullable String getHeaderValue(String name) {
      return headers.getValue(HttpHeaderName.fromString(name));
    }

    @Override
    public HttpHeaders getHeaders() {
      return headers;
    }

    @Override
    public Flux<ByteBuffer> getBody() {
      return Flux.defer(() -> Flux.just(ByteBuffer.wrap(body)));
    }

    @Override
    public BinaryData getBodyAsBinaryData() {
      return BinaryData.fromBytes(body);
    }

    @Override
    public Mono<byte[]> getBodyAsByteArray() {
      return Mono.just(body);
    }

    @Override
    public Mono<String> getBodyAsString() {
      return getBodyAsString(StandardCharsets.UTF_8);
    }

    @Override
    public Mono<String> getBodyAsString(Charset charset) {
      return Mono.just(new String(body, charset));
    }
  }
}

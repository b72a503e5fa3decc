package io.lancejdbc.format.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Throwables;
import io.lancejdbc.format.store.StoreException.Fault;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/**
 * Carries the requests of every vendor's client over the JDK's HTTP client, which an interrupt
 * stops, which follows no redirect, and which logs no credential.
 */
final class Transport {
  /** The JDK writes these itself. */
  private static final Set<String> RESTRICTED =
      Set.of("connection", "content-length", "expect", "host", "upgrade");

  private static final Pattern ERROR_CODE = Pattern.compile("<Code>([A-Za-z]{1,60})</Code>");
  private static final Pattern LISTING_REQUEST = Pattern.compile("(^|&)(list-type=2|comp=list)");
  private static final Pattern LISTING = Pattern.compile("<(ListBucketResult|EnumerationResults)");
  private static final Pattern FIRST_BYTE = Pattern.compile("^bytes[= ](\\d+)-");

  /** How much of an answer is searched for an error's code or a listing's first element. */
  private static final int MAX_HEAD_BYTES = 4096;

  private final HttpClient http;
  private final Proxies proxies;
  private final String userAgent;
  private final boolean allowsHttp;

  Transport(Settings settings) throws StoreException {
    this.proxies = Proxies.of(settings);
    this.http = HttpClients.shared(settings, proxies);
    this.userAgent = Objects.requireNonNullElse(settings.get("user_agent"), "lance-jdbc");
    this.allowsHttp = settings.isOn("allow_http", "use_http", "use_emulator");
  }

  /**
   * Sends a request to the store, and returns an answer of success that fits it. A client sees no
   * other, since it would log what the server wrote, and take a login page for an empty listing.
   */
  HttpResponse<byte[]> send(String method, URI uri, Map<String, List<String>> headers, byte[] body)
      throws IOException {
    if (!allowsHttp && !"https".equalsIgnoreCase(uri.getScheme())) {
      throw Settings.invalid("allow_http", "must be true for an endpoint without TLS");
    }
    HttpResponse<byte[]> answer = exchange(method, uri, headers, body);
    if (answer.statusCode() >= 300) {
      throw StoreException.ofAnswer(answer.statusCode(), errorCode(answer));
    }
    boolean lists = LISTING_REQUEST.matcher(String.valueOf(uri.getRawQuery())).find();
    if ((lists && !LISTING.matcher(head(answer)).find()) || !hasWantedRange(answer)) {
      throw StoreException.garbled();
    }
    return answer;
  }

  /** Sends a request to any server, and returns whatever it answers. */
  HttpResponse<byte[]> exchange(
      String method, URI uri, Map<String, List<String>> headers, byte[] body) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri).method(method, BodyPublishers.ofByteArray(body));
    headers.forEach(
        (name, values) -> {
          if (!RESTRICTED.contains(name.toLowerCase(Locale.ROOT))) {
            values.forEach(value -> request.header(name, value));
          }
        });
    request.setHeader("User-Agent", userAgent);
    proxies.logIn(uri, request);
    try {
      return http.send(request.build(), answer -> new BoundedBody());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the request was given up");
    } catch (IOException e) {
      throw failure(uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort()), e);
    }
  }

  private static StoreException failure(String host, IOException failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof StoreException known) {
        return known;
      }
      if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
        return new StoreException(Fault.UNREACHABLE, "no connection to " + host + " can be made");
      }
      if (cause instanceof SSLHandshakeException) {
        return new StoreException(
            Fault.UNREACHABLE, "TLS with " + host + " failed: " + cause.getMessage());
      }
    }
    return new StoreException(Fault.NO_ANSWER, "the connection to " + host + " broke");
  }

  /** An answer to HEAD has no body, so Azure puts its code in a header too. */
  private static String errorCode(HttpResponse<byte[]> answer) {
    Optional<String> header = answer.headers().firstValue("x-ms-error-code");
    Matcher code =
        ERROR_CODE.matcher(header.map(name -> "<Code>" + name + "</Code>").orElse(head(answer)));
    return code.find() ? code.group(1) : "";
  }

  private static boolean hasWantedRange(HttpResponse<byte[]> answer) {
    var asked = answer.request().headers();
    String wanted = asked.firstValue("Range").or(() -> asked.firstValue("x-ms-range")).orElse("");
    return wanted.isEmpty()
        || firstByte(wanted)
            .equals(firstByte(answer.headers().firstValue("Content-Range").orElse("")));
  }

  private static String firstByte(String range) {
    Matcher first = FIRST_BYTE.matcher(range);
    return first.find() ? first.group(1) : "";
  }

  private static String head(HttpResponse<byte[]> answer) {
    return new String(answer.body(), 0, Math.min(answer.body().length, MAX_HEAD_BYTES), ISO_8859_1);
  }
}

package io.lancejdbc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.PercentEscaper;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The program {@code minio} from the PATH, on loopback, with one bucket. All tests share it. */
public final class S3Server {
  public static final String BUCKET = "lake";
  public static final String KEY_ID = "test-key-id";
  public static final String SECRET = "test-secret-key";

  private static final String REGION = "us-east-1";
  private static final PercentEscaper PATH = new PercentEscaper("-._~/", false);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern LISTED =
      Pattern.compile("<Key>(.*?)</Key>.*?<ETag>.*?(\\p{XDigit}{32})");
  private static S3Server shared;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String host;

  private S3Server() throws IOException, InterruptedException {
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      host = "127.0.0.1:" + free.getLocalPort();
    }
    Path home = Files.createTempDirectory("minio-");
    Path log = home.resolve("log");
    ProcessBuilder command =
        new ProcessBuilder(
                "minio",
                "server",
                "--address",
                host,
                "--certs-dir",
                home.resolve("certs").toString(),
                home.resolve("data").toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "MINIO_ROOT_USER",
                KEY_ID,
                "MINIO_ROOT_PASSWORD",
                SECRET,
                "MINIO_BROWSER",
                "off",
                "MINIO_UPDATE",
                "off",
                "MINIO_API_ODIRECT",
                "off"));
    Process process = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process, home)));
    for (int attempt = 0; !createsBucket(); attempt++) {
      if (!process.isAlive() || attempt == 1200) {
        throw new IOException("MinIO did not start: " + Files.readString(log));
      }
      Thread.sleep(100);
    }
  }

  public static synchronized S3Server shared() {
    if (shared == null) {
      try {
        shared = new S3Server();
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(
            "These tests need minio on the PATH; .ci/run installs it", e);
      }
    }
    return shared;
  }

  /** Returns the URI of a folder that no test has used. */
  public static String newFolder() {
    return "s3://" + BUCKET + "/" + UUID.randomUUID();
  }

  /** Returns options that leave a client nothing to look up elsewhere. */
  public Map<String, String> storageOptions() {
    return Map.of(
        "aws_endpoint", "http://" + host,
        "aws_region", REGION,
        "aws_access_key_id", KEY_ID,
        "aws_secret_access_key", SECRET,
        "allow_http", "true");
  }

  public Properties properties() {
    Properties properties = new Properties();
    storageOptions().forEach((name, value) -> properties.put("storage." + name, value));
    return properties;
  }

  /** Returns the MD5 of each object below a folder, by its relative key. */
  public Map<String, String> list(String folder) throws IOException {
    String prefix = key(folder) + "/";
    Map<String, String> query = Map.of("encoding-type", "url", "list-type", "2", "prefix", prefix);
    String listing = new String(checked(send("GET", "", query, new byte[0])), UTF_8);
    if (listing.contains("<IsTruncated>true")) {
      throw new IOException("Too many objects in " + folder);
    }
    Map<String, String> objects = new TreeMap<>();
    for (Matcher object = LISTED.matcher(listing); object.find(); ) {
      objects.put(
          URLDecoder.decode(object.group(1), UTF_8).substring(prefix.length()), object.group(2));
    }
    return objects;
  }

  /** Passes on a request that a test's own server has received, under this server's key. */
  public Reply forward(Request request) throws IOException {
    HttpRequest.Builder passed = HttpRequest.newBuilder();
    for (String name : List.of("Range", "If-Match", "If-None-Match", "Content-MD5")) {
      request.headers().getOrDefault(name, List.of()).forEach(value -> passed.header(name, value));
    }
    String key = request.path().substring(BUCKET.length() + 1);
    HttpResponse<byte[]> response =
        send(passed, request.method(), key, request.query(), request.body());
    Map<String, String> headers = new HashMap<>();
    for (String name : List.of("Content-Length", "Content-Range", "ETag", "Last-Modified")) {
      response.headers().firstValue(name).ifPresent(value -> headers.put(name, value));
    }
    return new Reply(response.statusCode(), headers, response.body());
  }

  /** Returns null if there is no such object. */
  byte[] get(String uri) throws IOException {
    HttpResponse<byte[]> response = send("GET", "/" + key(uri), Map.of(), new byte[0]);
    return response.statusCode() == 404 ? null : checked(response);
  }

  void put(String uri, byte[] content) throws IOException {
    checked(send("PUT", "/" + key(uri), Map.of(), content));
  }

  void delete(String uri) throws IOException {
    checked(send("DELETE", "/" + key(uri), Map.of(), new byte[0]));
  }

  private static String key(String uri) {
    return uri.substring(("s3://" + BUCKET + "/").length());
  }

  private boolean createsBucket() {
    try {
      return send("PUT", "", Map.of(), new byte[0]).statusCode() == 200;
    } catch (IOException notListening) {
      return false;
    }
  }

  private static byte[] checked(HttpResponse<byte[]> response) throws IOException {
    if (response.statusCode() >= 300) {
      throw new IOException(response + ": " + new String(response.body(), UTF_8));
    }
    return response.body();
  }

  private HttpResponse<byte[]> send(
      String method, String key, Map<String, String> query, byte[] body) throws IOException {
    return send(HttpRequest.newBuilder(), method, key, query, body);
  }

  /** Sends a request with AWS's signature, version 4. */
  private HttpResponse<byte[]> send(
      HttpRequest.Builder builder,
      String method,
      String key,
      Map<String, String> parameters,
      byte[] body)
      throws IOException {
    String query =
        new TreeMap<>(parameters)
            .entrySet().stream()
                .map(pair -> pair.getKey() + "=" + PATH.escape(pair.getValue()).replace("/", "%2F"))
                .collect(Collectors.joining("&"));
    String path = PATH.escape("/" + BUCKET + key);
    String time = TIME.format(Instant.now());
    String hash = Hashing.sha256().hashBytes(body).toString();
    String signed = "host;x-amz-content-sha256;x-amz-date";
    String canonical =
        String.join(
            "\n",
            method,
            path,
            query,
            "host:" + host,
            "x-amz-content-sha256:" + hash,
            "x-amz-date:" + time,
            "",
            signed,
            hash);
    List<String> scope = List.of(time.substring(0, 8), REGION, "s3", "aws4_request");
    List<String> steps = new ArrayList<>(scope);
    steps.add(
        String.join(
            "\n",
            "AWS4-HMAC-SHA256",
            time,
            String.join("/", scope),
            Hashing.sha256().hashString(canonical, UTF_8).toString()));
    byte[] signature = ("AWS4" + SECRET).getBytes(UTF_8);
    for (String step : steps) {
      signature = Hashing.hmacSha256(signature).hashString(step, UTF_8).asBytes();
    }
    HttpRequest request =
        builder
            .uri(URI.create("http://" + host + path + (query.isEmpty() ? "" : "?" + query)))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
            .header("x-amz-content-sha256", hash)
            .header("x-amz-date", time)
            .header(
                "Authorization",
                "AWS4-HMAC-SHA256 Credential=%s/%s, SignedHeaders=%s, Signature=%s"
                    .formatted(
                        KEY_ID,
                        String.join("/", scope),
                        signed,
                        HexFormat.of().formatHex(signature)))
            .build();
    try {
      return http.send(request, HttpResponse.BodyHandlers.ofByteArray());
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  private static void stop(Process process, Path home) {
    process.destroyForcibly().onExit().join();
    try {
      MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

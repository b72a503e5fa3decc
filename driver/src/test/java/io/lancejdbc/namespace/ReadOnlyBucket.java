package io.lancejdbc.namespace;

import com.google.common.xml.XmlEscapers;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Serves a folder as the bucket {@code lake}, with as much of S3 as reading needs. */
final class ReadOnlyBucket implements LoopbackServer.Handler {
  static final String KEY_ID = "test-key-id";

  private final Path folder;

  ReadOnlyBucket(Path folder) {
    this.folder = folder;
  }

  /** Returns options that leave the client nothing to look up anywhere else. */
  static Map<String, String> storageOptions(LoopbackServer server, String keyId) {
    return Map.of(
        "aws_endpoint", server.uri(),
        "aws_region", "us-east-1",
        "aws_access_key_id", keyId,
        "aws_secret_access_key", "test-secret",
        "allow_http", "true");
  }

  @Override
  public Reply answer(Request request) throws IOException {
    if (!String.valueOf(request.headers().getFirst("Authorization")).contains(KEY_ID)) {
      return Reply.of(403, "application/xml", "<Error><Code>InvalidAccessKeyId</Code></Error>");
    }
    if (!request.path().matches("(?s)/lake(/.*)?")) {
      return Reply.of(404, "application/xml", "<Error><Code>NoSuchBucket</Code></Error>");
    }
    if (request.query().containsKey("list-type")) {
      return list(
          request.query().getOrDefault("prefix", ""), request.query().containsKey("delimiter"));
    }
    Path file = LocalPaths.resolve(folder, request.path().substring("/lake/".length()));
    return Files.isRegularFile(file)
        ? object(request, Files.readAllBytes(file))
        : Reply.of(404, "application/xml", "");
  }

  private static Reply object(Request request, byte[] bytes) {
    Map<String, String> headers = new HashMap<>();
    headers.put("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT");
    headers.put("ETag", String.valueOf(Arrays.hashCode(bytes)));
    if (request.method().equals("HEAD")) {
      headers.put("Content-Length", String.valueOf(bytes.length));
      return new Reply(200, headers, new byte[0]);
    }
    String range = request.headers().getFirst("Range");
    if (range == null) {
      return new Reply(200, headers, bytes);
    }
    String[] bounds = range.substring("bytes=".length()).split("-", 2);
    int first = Integer.parseInt(bounds[0]);
    int last = Math.min(Integer.parseInt(bounds[1]), bytes.length - 1);
    headers.put("Content-Range", "bytes " + first + "-" + last + "/" + bytes.length);
    return new Reply(206, headers, Arrays.copyOfRange(bytes, first, last + 1));
  }

  private Reply list(String prefix, boolean oneLevel) throws IOException {
    Map<String, String> entries = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String key = LocalPaths.text(file).substring(LocalPaths.text(folder).length() + 1);
        if (key.startsWith(prefix)) {
          int slash = oneLevel ? key.indexOf('/', prefix.length()) : -1;
          String name =
              XmlEscapers.xmlContentEscaper().escape(slash < 0 ? key : key.substring(0, slash + 1));
          entries.put(
              (slash < 0 ? "0" : "1") + name,
              slash < 0
                  ? "<Contents><Key>"
                      + name
                      + "</Key><Size>"
                      + Files.size(file)
                      + "</Size><LastModified>2024-01-01T00:00:00Z</LastModified></Contents>"
                  : "<CommonPrefixes><Prefix>" + name + "</Prefix></CommonPrefixes>");
        }
      }
    }
    return Reply.of(
        200,
        "application/xml",
        "<ListBucketResult>" + String.join("", entries.values()) + "</ListBucketResult>");
  }
}

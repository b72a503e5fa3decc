package io.lancejdbc.storage.config;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A catalog's location and the properties that say how to reach it.
 *
 * @param location as in a URL; empty for a temporary catalog
 * @param properties under their canonical names
 */
public record CatalogOptions(String location, Map<String, String> properties) {
  public static final String DEFAULT_DELIMITER = "$";
  public static final String DEFAULT_CONNECT_TIMEOUT = "10";
  public static final String DEFAULT_READ_TIMEOUT = "60";
  public static final String DEFAULT_MAX_RETRIES = "3";
  public static final String DEFAULT_MAX_REQUEST_SIZE = "2MB";
  public static final String HEADERS = "headers.";
  public static final String STORAGE = "storage.";

  private static final int MAX_RETRIES = 100;
  private static final long MAX_REQUEST_BYTES = 1L << 30;
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7e]*");
  private static final Pattern FRAMING_HEADER =
      Pattern.compile("(?i)content-length|content-type|transfer-encoding");

  public CatalogOptions {
    properties = Map.copyOf(properties);
  }

  public String parent() {
    return properties.getOrDefault("parent", "");
  }

  public @Nullable String impl() {
    return properties.get("impl");
  }

  public boolean create() {
    return PropertyText.flag("create", properties.getOrDefault("create", "false"));
  }

  public boolean manifestEnabled() {
    return PropertyText.flag(
        "manifest_enabled", properties.getOrDefault("manifest_enabled", "true"));
  }

  public String delimiter() {
    return PropertyText.nonEmpty(
        "delimiter", properties.getOrDefault("delimiter", DEFAULT_DELIMITER));
  }

  /** Returns the limit, or zero for none. */
  public Duration connectTimeout() {
    return PropertyText.seconds(
        "connect_timeout", properties.getOrDefault("connect_timeout", DEFAULT_CONNECT_TIMEOUT));
  }

  /** Returns the limit, or zero for none. */
  public Duration readTimeout() {
    return PropertyText.seconds(
        "read_timeout", properties.getOrDefault("read_timeout", DEFAULT_READ_TIMEOUT));
  }

  public int maxRetries() {
    String text = properties.getOrDefault("max_retries", DEFAULT_MAX_RETRIES);
    return PropertyText.count("max_retries", text, 0, MAX_RETRIES);
  }

  public String dataAccess() {
    return PropertyText.choice(
        "data_access", properties.getOrDefault("data_access", "auto"), "auto", "direct", "server");
  }

  public long maxRequestBytes() {
    String text = properties.getOrDefault("max_request_size", DEFAULT_MAX_REQUEST_SIZE);
    return Math.min(MAX_REQUEST_BYTES, PropertyText.bytes("max_request_size", text));
  }

  public @Nullable OAuth2Client oauth2() {
    return OAuth2Client.of(properties);
  }

  public Path tempDirectory() {
    try {
      return LocalPaths.parse(
          properties.getOrDefault("temp_directory", System.getProperty("java.io.tmpdir")));
    } catch (InvalidPathException e) {
      throw SqlState.INVALID_ARGUMENT.error("Property temp_directory is not a path", e);
    }
  }

  /** Returns the {@code storage.*} properties without that prefix. */
  public Map<String, String> storageOptions() {
    return family(STORAGE);
  }

  /** Returns the HTTP headers, checked. {@code auth_token} and {@code api_key} are among them. */
  public Map<String, String> headers() {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    family(HEADERS)
        .forEach(
            (name, value) -> {
              if (!HEADER_NAME.matcher(name).matches() || FRAMING_HEADER.matcher(name).matches()) {
                throw SqlState.INVALID_ARGUMENT.error(
                    "Property headers.* cannot set a header named "
                        + SqlText.string(name.replaceFirst("(?s)[:\\s].*", "...")));
              }
              headers.put(name, headerValue(HEADERS + name, value));
            });
    String token = properties.get("auth_token");
    if (token != null
        && headers.put("Authorization", "Bearer " + headerValue("auth_token", token)) != null) {
      throw SqlState.INVALID_ARGUMENT.error("Give auth_token or headers.Authorization, not both");
    }
    if (oauth2() != null && headers.containsKey("Authorization")) {
      throw SqlState.INVALID_ARGUMENT.error(
          "OAuth2 cannot be used with auth_token or headers.Authorization");
    }
    String key = properties.get("api_key");
    if (key != null && headers.put("x-api-key", headerValue("api_key", key)) != null) {
      throw SqlState.INVALID_ARGUMENT.error("Give api_key or headers.x-api-key, not both");
    }
    return headers;
  }

  public Secrets secrets() {
    return new Secrets(properties);
  }

  /** Returns the location alone, since properties hold secrets. */
  @Override
  public String toString() {
    return Secrets.redactUri(location);
  }

  private Map<String, String> family(String prefix) {
    Map<String, String> members = new TreeMap<>();
    properties.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            members.put(name.substring(prefix.length()), value);
          }
        });
    return members;
  }

  private static String headerValue(String property, String value) {
    if (!HEADER_VALUE.matcher(value).matches()) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Property " + property + " must be printable ASCII on one line, as HTTP headers are");
    }
    return value;
  }
}

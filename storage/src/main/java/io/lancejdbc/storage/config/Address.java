package io.lancejdbc.storage.config;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kind of place that a URL, or a path in SQL, names. */
public sealed interface Address {
  /** A directory on this machine, as an absolute path. */
  record Local(Path path) implements Address {}

  /** A prefix on an object store, without a trailing slash. */
  record ObjectStore(String uri) implements Address {}

  /** A Lance REST service, without a trailing slash. */
  record Service(String uri) implements Address {}

  /** Classifies a location that is not empty. A bad one is an error of the state {@code fault}. */
  static Address parse(String location, SqlState fault) {
    Matcher uri = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]+):(//([^/]*))?.*").matcher(location);
    String scheme = uri.matches() ? uri.group(1).toLowerCase(Locale.ROOT) : "file";
    if (scheme.equals("file")) {
      return local(location, fault);
    }
    String authority = Objects.requireNonNullElse(uri.group(3), "");
    Address address =
        switch (scheme) {
          case "http", "https" -> new Service(normalized(scheme, location));
          case "s3", "s3+ddb", "gs", "az", "abfss", "oss" ->
              new ObjectStore(normalized(scheme, location));
          default ->
              throw fault.error(
                  "Unknown scheme "
                      + scheme
                      + ":; give a directory, or a file:, s3:, gs:, az:, http: or https: URL");
        };
    if (authority.isEmpty()) {
      throw fault.error("Write " + scheme + ":// and then a host or a bucket");
    }
    if (authority.contains("@") && !scheme.equals("abfss")) {
      throw fault.error(
          "A URL cannot hold a user or a password; use auth_token, headers.* or storage.*");
    }
    return address;
  }

  private static String normalized(String scheme, String location) {
    return scheme + CharMatcher.is('/').trimTrailingFrom(location.substring(scheme.length()));
  }

  private static Local local(String location, SqlState fault) {
    if (File.separatorChar == '/' && location.matches("(?is)(file:/*)?[a-z]:[/\\\\].*")) {
      throw fault.error(location + " names a Windows drive, which this system does not have");
    }
    if (location.matches("(?is)file://(?!localhost/)[^/].*")) {
      throw fault.error("A file: URL cannot name a host; write file:/// and then the path");
    }
    try {
      return new Local(LocalPaths.parse(location));
    } catch (InvalidPathException e) {
      throw fault.error(SqlText.string(location) + " is not a path: " + e.getReason(), e);
    }
  }
}

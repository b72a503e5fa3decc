package io.lancejdbc.format.store;

import com.google.common.base.CharMatcher;
import com.google.common.io.Files;
import com.google.common.net.PercentEscaper;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place on an object store.
 *
 * @param authority a bucket, or Azure's {@code container@account.dfs.core.windows.net}
 * @param key without a slash at either end
 */
record StoreUri(String scheme, String authority, String key) {
  private static final Pattern URI =
      Pattern.compile("(?is)(?!file:)([a-z][a-z0-9+.-]+)://([^/?#]*)([^?#]*).*");

  /** Lance escapes a location as browsers do, and takes the result for the key. */
  private static final PercentEscaper AS_IN_URLS =
      new PercentEscaper("!$%&'()*+,-./:;=@[\\]^_|~", false);

  static boolean matches(String location) {
    return URI.matcher(location).matches();
  }

  static StoreUri parse(String location) {
    Matcher parts = URI.matcher(location);
    if (!parts.matches()) {
      throw new IllegalArgumentException("Not the URI of an object store");
    }
    String path = AS_IN_URLS.escape(Files.simplifyPath("/" + parts.group(3)));
    return new StoreUri(parts.group(1).toLowerCase(Locale.ROOT), parts.group(2), trim(path));
  }

  StoreUri resolve(String path) {
    return new StoreUri(scheme, authority, trim(key + "/" + path));
  }

  StoreUri relative(String path) {
    return new StoreUri(scheme, authority, trim(Files.simplifyPath("/" + key + "/" + path)));
  }

  /** Returns the scheme, or the shortest one that names the same service. */
  String service() {
    return scheme.equals("abfss") ? "az" : scheme;
  }

  String bucket() {
    int at = authority.indexOf('@');
    return at < 0 ? authority : authority.substring(0, at);
  }

  /** Returns the host that follows an Azure container, or null if the options must name it. */
  @Nullable String host() {
    int at = authority.indexOf('@');
    return at < 0 ? null : authority.substring(at + 1).toLowerCase(Locale.ROOT);
  }

  /** Returns the Azure account, or null if the options must name it. */
  @Nullable String account() {
    String host = host();
    return host == null ? null : host.replaceFirst("(?s)\\..*", "");
  }

  private static String trim(String path) {
    return CharMatcher.is('/').trimFrom(path);
  }

  @Override
  public String toString() {
    return scheme + "://" + authority + (key.isEmpty() ? "" : "/" + key);
  }
}

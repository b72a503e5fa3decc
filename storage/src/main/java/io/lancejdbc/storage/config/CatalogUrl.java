package io.lancejdbc.storage.config;

import com.google.common.base.Splitter;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.store.PercentEncoding;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A JDBC URL in its two parts.
 *
 * @param location what stands between {@code jdbc:lance:} and {@code ?}
 * @param properties the decoded pairs after {@code ?}, in their order
 */
public record CatalogUrl(String location, Map<String, String> properties) {
  public static final String PREFIX = "jdbc:lance:";

  public static boolean accepts(String url) {
    return url.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  public static CatalogUrl parse(String url) {
    if (!accepts(url)) {
      throw SqlState.CANNOT_CONNECT.error("The URL must begin with " + PREFIX);
    }
    String rest = url.substring(PREFIX.length());
    int question = rest.indexOf('?');
    if (question < 0) {
      return new CatalogUrl(rest, Map.of());
    }
    Map<String, String> properties = new LinkedHashMap<>();
    for (String pair : Splitter.on('&').omitEmptyStrings().split(rest.substring(question + 1))) {
      int equals = pair.indexOf('=');
      if (equals <= 0) {
        // The text is not shown: it may be the tail of a secret that holds an ampersand.
        throw SqlState.CANNOT_CONNECT.error(
            "Property "
                + (properties.size() + 1)
                + " of the URL is not name=value; write & inside a value as %26");
      }
      properties.put(
          PropertyText.canonicalName(PercentEncoding.decode(pair.substring(0, equals))),
          PercentEncoding.decode(pair.substring(equals + 1)));
    }
    return new CatalogUrl(rest.substring(0, question), Collections.unmodifiableMap(properties));
  }

  /** Returns the URL with a mask for each value that is not known to be harmless. */
  public String redacted(Predicate<String> harmless) {
    StringBuilder url = new StringBuilder(PREFIX).append(Secrets.redactUri(location));
    char separator = '?';
    for (Map.Entry<String, String> property : properties.entrySet()) {
      String name = property.getKey();
      String value = property.getValue().replace("%", "%25").replace("&", "%26");
      url.append(separator).append(name).append('=');
      url.append(harmless.test(name) ? Secrets.redactUri(value) : Secrets.MASK);
      separator = '&';
    }
    return url.toString();
  }

  @Override
  public String toString() {
    return redacted(name -> false);
  }
}

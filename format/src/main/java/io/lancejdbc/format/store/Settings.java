package io.lancejdbc.format.store;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import io.lancejdbc.format.store.StoreException.Fault;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads storage options as Lance does: in any case, with or without the prefix of their service,
 * and from the environment if they are not given. Names are passed here without a prefix.
 */
final class Settings {
  private static final Map<String, String> ENVIRONMENT = lowerCase(System.getenv());
  private static final Set<String> TRUE = Set.of("1", "true", "on", "yes", "y");
  private static final Pattern TIME =
      Pattern.compile("\\G\\s*(\\d{1,9})\\s*(m(?:s|illi)|[smhd])[a-z]*");
  private static final String HEADER = "headers.";

  private final Map<String, String> options;
  private final List<String> prefixes;

  Settings(Map<String, String> options, String service) {
    this.options = lowerCase(options);
    this.prefixes =
        switch (service) {
          case "az" -> List.of("azure_storage_", "azure_", "");
          case "gs" -> List.of("google_", "");
          case "oss" -> List.of("oss_", "alibaba_cloud_", "aws_", "");
          case "cos" -> List.of("cos_", "tencentcloud_", "");
          default -> List.of("aws_", "");
        };
  }

  /** Returns the value under the first of these names that has one, or null if that is empty. */
  @Nullable String get(String... names) {
    return Strings.emptyToNull(find(isGiven(names) ? options : ENVIRONMENT, names));
  }

  /** Tells whether the options, and not only the environment, have one of these names. */
  boolean isGiven(String... names) {
    return find(options, names) != null;
  }

  String require(String name) throws StoreException {
    String value = get(name);
    if (value == null) {
      throw invalid(name, "is missing");
    }
    return value;
  }

  boolean isOn(String... names) {
    return TRUE.contains(Strings.nullToEmpty(get(names)).toLowerCase(Locale.ROOT));
  }

  int count(String name, int otherwise) throws StoreException {
    String text = get(name, "object_store_" + name);
    Integer count = text == null ? Integer.valueOf(otherwise) : Ints.tryParse(text);
    if (count == null || count < 0) {
      throw invalid(name, "is not a whole number");
    }
    return count;
  }

  /** Reads a time such as {@code 500ms} or {@code 1m 30s}. */
  Duration duration(String name, Duration otherwise) throws StoreException {
    String text = get(name);
    if (text == null) {
      return otherwise;
    }
    Duration sum = Duration.ZERO;
    int end = 0;
    for (Matcher part = TIME.matcher(text); part.find(); end = part.end()) {
      long count = Long.parseLong(part.group(1));
      sum =
          switch (part.group(2)) {
            case "d" -> sum.plusDays(count);
            case "h" -> sum.plusHours(count);
            case "m" -> sum.plusMinutes(count);
            case "s" -> sum.plusSeconds(count);
            default -> sum.plusMillis(count);
          };
    }
    if (sum.isZero() || !text.substring(end).isBlank()) {
      throw invalid(name, "is not a time such as 30s");
    }
    return sum;
  }

  /** Reads a URL, which is one of HTTPS unless it says otherwise. */
  static URI url(String name, String text) throws StoreException {
    try {
      URI url = new URI((text.contains("://") ? text : "https://" + text).replaceFirst("/+$", ""));
      if (url.getHost() != null && url.getScheme().matches("(?i)https?")) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Its message repeats the text, which may hold a password.
    }
    throw invalid(name, "is not a URL of HTTP or HTTPS");
  }

  /** Returns the headers that every request to the store carries. */
  Map<String, String> headers() {
    Map<String, String> headers = new HashMap<>();
    options.forEach(
        (name, value) -> {
          if (name.startsWith(HEADER)) {
            headers.put(name.substring(HEADER.length()), value);
          }
        });
    return headers;
  }

  static StoreException invalid(String name, String fault) {
    return new StoreException(Fault.MISCONFIGURED, "the storage option " + name + " " + fault);
  }

  private @Nullable String find(Map<String, String> source, String... names) {
    for (String name : names) {
      for (String prefix : prefixes) {
        String value = source.get(prefix + name);
        if (value != null) {
          return value;
        }
      }
    }
    return null;
  }

  private static Map<String, String> lowerCase(Map<String, String> values) {
    Map<String, String> lower = new HashMap<>();
    values.forEach((name, value) -> lower.put(name.toLowerCase(Locale.ROOT), value));
    return lower;
  }
}

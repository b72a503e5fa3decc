package io.lancejdbc.storage.config;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;

/** Keeps credentials out of text that a user may see. */
public final class Secrets {
  public static final String MASK = "***";

  private static final int SHORTEST_SECRET = 4;
  private static final Pattern HARMLESS_STORAGE_OPTION =
      Pattern.compile(
          "(?i)storage\\.(\\w+_)?(region|endpoint|endpoint_url|allow_http|timeout|bucket"
              + "|virtual_hosted_style_request|account_name|max_retries)");
  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile("(?i)^(headers|storage)\\.|token|secret|password|credential|key");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\\s]*@");
  private static final Pattern URI_QUERY = Pattern.compile("(://[^\\s?]*+\\?)[^\\s)\"']+");
  private static final Pattern STRAY_PROPERTY = Pattern.compile("([;&][\\w.-]+=)\\S+");

  private static final int MAX_ADDED = 16;

  private final List<String> values = new ArrayList<>();
  private final Queue<String> added = EvictingQueue.create(MAX_ADDED);

  Secrets(Map<String, String> properties) {
    properties.forEach(
        (name, value) -> {
          if (isSecret(name)) {
            values.add(value);
            // A server may repeat a credential without its scheme, such as "Bearer".
            values.add(value.substring(value.lastIndexOf(' ') + 1));
          }
        });
    values.removeIf(value -> value.length() < SHORTEST_SECRET);
    values.sort(Comparator.comparingInt(String::length).reversed());
  }

  /** Takes a secret that no property holds, such as an access token. The latest few are kept. */
  public synchronized void add(String secret) {
    added.add(secret);
  }

  public static boolean isSecret(String property) {
    return CREDENTIAL_NAME.matcher(property).find()
        && !HARMLESS_STORAGE_OPTION.matcher(property).matches();
  }

  /** Masks the user, password and query of every URI in a text, and misplaced properties. */
  public static String redactUri(String text) {
    String anonymous = USER_INFO.matcher(text).replaceAll(MASK + "@");
    String withoutQuery = URI_QUERY.matcher(anonymous).replaceAll("$1" + MASK);
    return STRAY_PROPERTY.matcher(withoutQuery).replaceAll("$1" + MASK);
  }

  /** Masks every secret in a text that a server or a library wrote. */
  public synchronized String scrub(String text) {
    String scrubbed = text;
    for (String value : Iterables.concat(added, values)) {
      scrubbed = scrubbed.replace(value, MASK);
    }
    return redactUri(scrubbed);
  }
}

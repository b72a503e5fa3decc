package io.lancejdbc.storage.config;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Combines the options of object stores, most of which have several spellings. */
public final class StorageOptions {
  private StorageOptions() {}

  /**
   * Merges a catalog's options into the user's. The catalog's win. The user's key stays unless one
   * is vended, since Lance would otherwise look for credentials elsewhere. A vended key discards
   * the user's session token.
   */
  public static Map<String, String> overlay(Map<String, String> own, Map<String, String> vended) {
    Set<String> replaced = new HashSet<>();
    vended.keySet().forEach(name -> replaced.add(meaning(name)));
    if (replaced.contains("access_key_id")) {
      replaced.addAll(Set.of("session_token", "token"));
    }
    Map<String, String> options = new HashMap<>(own);
    options.keySet().removeIf(name -> replaced.contains(meaning(name)));
    options.putAll(vended);
    return options;
  }

  private static String meaning(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("^(aws|google|azure_storage|azure)_|_url$", "");
  }
}

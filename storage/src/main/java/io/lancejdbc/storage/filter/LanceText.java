package io.lancejdbc.storage.filter;

import io.lancejdbc.engine.type.SqlText;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Spells names and strings in Lance's dialect. */
public final class LanceText {
  private LanceText() {}

  /** Tells whether text survives the SDK's JNI calls, which take modified UTF-8 for UTF-8. */
  public static boolean isPassable(String text) {
    return text.chars().noneMatch(c -> c == 0 || Character.isSurrogate((char) c));
  }

  /** Tells whether Lance can be given a name. No spelling of a backtick finds its column. */
  public static boolean isNameable(String name) {
    return !name.isEmpty() && isPassable(name) && name.indexOf('`') < 0;
  }

  /** Quotes nameable names. Double quotes would make a string, and bare names ignore case. */
  public static String path(List<String> names) {
    return names.stream().collect(Collectors.joining("`.`", "`", "`"));
  }

  static String string(String text) {
    return isPassable(text)
        ? SqlText.string(text)
        : "CAST(" + binary(text.getBytes(StandardCharsets.UTF_8)) + " AS STRING)";
  }

  static String binary(byte[] bytes) {
    return "X'" + HexFormat.of().formatHex(bytes) + "'";
  }

  /** Quotes only where it must. Under any other spelling, Lance overlooks a column's text index. */
  public static String indexedPath(List<String> names) {
    return names.stream()
        .map(name -> name.matches("[\\p{IsAlphabetic}\\p{N}_]+") ? name : "`" + name + "`")
        .collect(Collectors.joining("."));
  }
}

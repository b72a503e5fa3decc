package io.lancejdbc.storage.search;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.index.IndexOptions;
import io.lancejdbc.storage.index.Tokenizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The options of {@code ts_headline}: PostgreSQL's, and those that say how words are found.
 *
 * @param minWords how many words are shown of a text without a match
 * @param whole whether the text is shown whole, however long it is
 */
record HeadlineOptions(
    String start,
    String stop,
    boolean escapesHtml,
    int minWords,
    int maxWords,
    int maxFragments,
    String delimiter,
    boolean whole,
    int fuzziness,
    Tokenizer tokenizer) {
  private static final String SIMPLE = "simple";
  private static final Pattern OPTION =
      Pattern.compile(
          "[\\s,]*+(\\w++)\\s*+=\\s*+(\"(?:[^\"]++|\"\")*+\"|'(?:[^']++|'')*+'|[^\\s,\"'][^\\s,]*+)[\\s,]*+");

  static boolean isLanguage(String name) {
    return name.equalsIgnoreCase(SIMPLE)
        || Tokenizer.LANGUAGES.stream().anyMatch(name::equalsIgnoreCase);
  }

  static HeadlineOptions parse(String language, String text) {
    Map<String, String> given = pairs(text.strip());
    Map<String, String> ofIndex =
        new HashMap<>(
            language.equalsIgnoreCase(SIMPLE)
                ? Map.of("stem", "false", "remove_stop_words", "false")
                : Map.of("language", language));
    Tokenizer.WORD_OPTIONS.stream()
        .filter(given::containsKey)
        .forEach(key -> ofIndex.put(key, given.remove(key)));
    String start = Objects.requireNonNullElse(given.remove("startsel"), "<b>");
    int maxWords = number(given, "maxwords", 35, 1, Integer.MAX_VALUE);
    // PostgreSQL trims short words off a headline, which only shortens the context.
    given.remove("shortword");
    HeadlineOptions options =
        new HeadlineOptions(
            start,
            Objects.requireNonNullElse(given.remove("stopsel"), "</b>"),
            flag(given, "escapehtml", start.matches("(?s).*<[a-zA-Z].*")),
            number(given, "minwords", Math.min(15, maxWords), 1, maxWords),
            maxWords,
            Math.max(1, number(given, "maxfragments", 0, 0, Integer.MAX_VALUE)),
            Objects.requireNonNullElse(given.remove("fragmentdelimiter"), " ... "),
            flag(given, "highlightall", false),
            number(given, "fuzziness", 0, 0, TextRequest.MAX_FUZZINESS),
            Tokenizer.of(new IndexOptions("INVERTED", ofIndex)));
    if (!given.isEmpty()) {
      throw SqlState.INVALID_ARGUMENT.error(
          "ts_headline has no option "
              + SqlText.name(given.keySet().iterator().next())
              + "; it takes StartSel, StopSel, EscapeHtml, MinWords, MaxWords, MaxFragments,"
              + " FragmentDelimiter, HighlightAll, fuzziness, "
              + String.join(", ", Tokenizer.WORD_OPTIONS));
    }
    return options;
  }

  private static Map<String, String> pairs(String text) {
    Map<String, String> pairs = new HashMap<>();
    Matcher option = OPTION.matcher(text);
    for (int at = 0; at < text.length(); at = option.end()) {
      if (!option.region(at, text.length()).lookingAt()) {
        throw SqlState.SYNTAX_ERROR.error(
            "The options of ts_headline are written name=value, not "
                + SqlText.string(text.substring(at)));
      }
      String value = option.group(2);
      String quote = value.substring(0, 1);
      pairs.put(
          option.group(1).toLowerCase(Locale.ROOT),
          "\"'".contains(quote)
              ? value.substring(1, value.length() - 1).replace(quote + quote, quote)
              : value);
    }
    return pairs;
  }

  private static int number(Map<String, String> given, String name, int absent, int min, int max) {
    String text = given.remove(name);
    if (text == null) {
      return absent;
    }
    Integer value = Ints.tryParse(text);
    if (value == null || value < min || value > max) {
      throw invalid(name, "a whole number from " + min + " to " + max, text);
    }
    return value;
  }

  private static boolean flag(Map<String, String> given, String name, boolean absent) {
    String text = given.remove(name);
    if (text == null) {
      return absent;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "on", "yes", "y", "1" -> true;
      case "false", "f", "off", "no", "n", "0" -> false;
      default -> throw invalid(name, "true or false", text);
    };
  }

  private static QueryException invalid(String name, String expected, String text) {
    return SqlState.INVALID_ARGUMENT.error(
        "Option " + name + " of ts_headline must be " + expected + ", not " + SqlText.string(text));
  }
}

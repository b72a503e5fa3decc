package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.engine.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How an inverted index turns text into terms.
 *
 * @param settings Lance's own, which nothing may change
 */
public record Tokenizer(JsonNode settings) {
  private static final String POSITIONS = "with_position";
  private static final String BASE = "base_tokenizer";
  private static final int MAX_TOKEN_LENGTH = 40;
  private static final int MAX_TOKEN_LIMIT = 65_536;

  /** The options of an index that say how words are found. */
  public static final List<String> WORD_OPTIONS =
      List.of(
          "base_tokenizer",
          "language",
          "max_token_length",
          "lower_case",
          "stem",
          "remove_stop_words",
          "ascii_folding");

  public static final List<String> LANGUAGES =
      List.of(
          "English",
          "Arabic",
          "Danish",
          "Dutch",
          "Finnish",
          "French",
          "German",
          "Greek",
          "Hungarian",
          "Italian",
          "Norwegian",
          "Portuguese",
          "Romanian",
          "Russian",
          "Spanish",
          "Swedish",
          "Tamil",
          "Turkish");

  /** Lance has no list of stop words for these. */
  private static final Set<String> WITHOUT_STOP_WORDS =
      Set.of("Arabic", "Greek", "Romanian", "Tamil", "Turkish");

  public static final Tokenizer DEFAULT = of(new IndexOptions("INVERTED", Map.of()));

  public static Tokenizer of(IndexOptions options) {
    ObjectNode settings = IndexSettings.empty();
    String base = options.choice(BASE, List.of("simple", "whitespace", "raw"));
    String language = options.choice("language", LANGUAGES);
    settings.put(BASE, base).put("language", language);
    boolean splits = !base.equals("raw");
    int length =
        options.number(
            "max_token_length", splits ? MAX_TOKEN_LENGTH : MAX_TOKEN_LIMIT, 1, MAX_TOKEN_LIMIT);
    settings.put("max_token_length", length);
    for (String flag : List.of(POSITIONS, "lower_case", "ascii_folding")) {
      settings.put(flag, options.flag(flag, true));
    }
    boolean stem = options.flag("stem", splits && IndexPolicy.canStem(language));
    if (stem && !IndexPolicy.canStem(language)) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot stem " + language + " safely; leave the option stem out");
    }
    settings.put("stem", stem);
    boolean hasStopWords = !WITHOUT_STOP_WORDS.contains(language);
    settings.put(
        "remove_stop_words",
        options.flag("remove_stop_words", splits && hasStopWords) && hasStopWords);
    return new Tokenizer(settings);
  }

  /** Returns the tokenizer of a stored index, or the default one if it records none. */
  public static Tokenizer of(JsonNode recorded) {
    return recorded.has(BASE) ? new Tokenizer(recorded) : DEFAULT;
  }

  public String base() {
    return settings.path(BASE).asText();
  }

  public String language() {
    return settings.path("language").asText();
  }

  public boolean positions() {
    return flag(POSITIONS);
  }

  public boolean flag(String name) {
    return settings.path(name).asBoolean();
  }
}

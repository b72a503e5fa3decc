package io.lancejdbc.catalog.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.catalog.scan.IndexState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.lance.index.IndexParams;
import org.lance.index.scalar.ScalarIndexParams;
import org.lance.namespace.model.CreateTableIndexRequest;

/**
 * How an inverted index turns text into terms.
 *
 * @param settings Lance's own, as a JSON object
 */
record Tokenizer(String settings, String base, boolean positions) {
  private static final String POSITIONS = "with_position";
  private static final String BASE = "base_tokenizer";
  private static final Pattern WORD = Pattern.compile("[\\p{IsAlphabetic}\\p{N}]+");
  private static final Pattern NOT_SPACE = Pattern.compile("\\P{IsWhite_Space}+");
  private static final int MAX_TOKEN_LENGTH = 40;
  private static final int MAX_TOKEN_LIMIT = 65_536;
  private static final List<String> LANGUAGES =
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

  static final Tokenizer DEFAULT = of(new IndexOptions("INVERTED", Map.of()));

  static Tokenizer of(IndexOptions options) {
    ObjectNode settings = IndexDetails.empty();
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
    settings.put("stem", options.flag("stem", splits));
    boolean hasStopWords = !WITHOUT_STOP_WORDS.contains(language);
    settings.put(
        "remove_stop_words",
        options.flag("remove_stop_words", splits && hasStopWords) && hasStopWords);
    return of(settings);
  }

  static Tokenizer of(IndexState index) {
    ObjectNode settings = IndexDetails.of(index);
    // An index that records no settings was made with the defaults, which keep no positions.
    return settings.has(BASE) ? of(settings) : new Tokenizer(DEFAULT.settings, DEFAULT.base, false);
  }

  private static Tokenizer of(ObjectNode settings) {
    boolean positions = settings.path(POSITIONS).asBoolean();
    settings.remove(POSITIONS);
    String text = settings.toString();
    return new Tokenizer(text, settings.path(BASE).asText(), positions);
  }

  Tokenizer withPositions() {
    return new Tokenizer(settings, base, true);
  }

  IndexParams parameters() {
    String json = "{\"" + POSITIONS + "\":" + positions + "," + settings.substring(1);
    return IndexParams.builder()
        .setScalarIndexParams(ScalarIndexParams.create("inverted", json))
        .build();
  }

  /** Puts the settings into a request to a server. */
  void describeIn(CreateTableIndexRequest request) {
    ObjectNode all = IndexDetails.parse(settings);
    request
        .withPosition(positions)
        .baseTokenizer(base)
        .language(all.path("language").asText())
        .maxTokenLength(all.path("max_token_length").asInt())
        .lowerCase(all.path("lower_case").asBoolean())
        .stem(all.path("stem").asBoolean())
        .removeStopWords(all.path("remove_stop_words").asBoolean())
        .asciiFolding(all.path("ascii_folding").asBoolean());
  }

  /** Returns the distinct words of a text as they are written, stop words among them. */
  List<String> words(String text) {
    if (base.equals("raw")) {
      return List.of(text);
    }
    return (base.equals("simple") ? WORD : NOT_SPACE)
        .matcher(text)
        .results()
        .map(java.util.regex.MatchResult::group)
        .distinct()
        .toList();
  }

  /** Lance looks a fuzzy word up as it is written, although the index has it in lower case. */
  String forFuzzyMatch(String word) {
    return settings.contains("\"lower_case\":false") ? word : word.toLowerCase(Locale.ROOT);
  }
}

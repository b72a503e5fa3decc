package io.lancejdbc.storage.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import io.lancejdbc.storage.index.Tokenizer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns text into terms, as Lance does for a {@link Tokenizer}. It splits as {@code simple} does
 * where Lance would need a dictionary. Unlike Lance it looks into runs of {@link Cjk} characters:
 * each of those has a position, and is a term both alone and with the next. One thread uses an
 * analyzer.
 */
public final class TextAnalyzer {
  private static final int MAX_REMEMBERED_WORDS = 100_000;
  private static final String DROPPED = "";

  /** The letters that Lance folds although Unicode does not decompose them. */
  private static final String WHOLE_LETTERS = "ßẞÆæŒœØøŁłĐÐđðÞþĦħŦŧŊŋıĸ";

  private static final List<String> FOLDED_LETTERS =
      List.of("ss SS AE ae OE oe O o L l D D d d TH th H h T t N n i k".split(" "));

  private final Tokenizer tokenizer;
  private final String base;
  private final boolean splitsRuns;
  private final int maxBytes;
  private final UnaryOperator<String> stemmer;
  private final Predicate<String> isStopWord;
  private final Map<String, String> termsByWord = new HashMap<>();

  /** A term, and the place of its word in a text. */
  record Token(String term, int position) {}

  /**
   * The length of a text.
   *
   * @param words how many terms Lance finds in it
   * @param terms how many it has here
   */
  record Extent(int positions, int words, int terms) {}

  /** Takes the terms of a text. */
  interface Sink {
    void term(String term, int position);

    /** Learns where the next position lies in the text, before the terms that end there. */
    default void word(int start, int end) {}

    /** Tells whether the terms that begin with a character of a run are worth making. */
    default boolean wants(int character) {
      return true;
    }
  }

  public TextAnalyzer(Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
    base = tokenizer.base();
    splitsRuns = !Set.of("raw", "whitespace", "ngram").contains(base);
    maxBytes = tokenizer.settings().path("max_token_length").asInt(Integer.MAX_VALUE);
    stemmer = tokenizer.flag("stem") ? Languages.stemmer(tokenizer.language()) : word -> word;
    JsonNode custom = tokenizer.settings().path("custom_stop_words");
    if (!tokenizer.flag("remove_stop_words")) {
      isStopWord = term -> false;
    } else if (custom.isArray()) {
      Set<String> words = new HashSet<>();
      custom.forEach(word -> words.add(word.asText()));
      isStopWord = words::contains;
    } else {
      isStopWord = Languages.stopWords(tokenizer.language())::contains;
    }
  }

  public Tokenizer tokenizer() {
    return tokenizer;
  }

  /** Tells whether it finds words that Lance's index lacks, in text that has runs. */
  public boolean splitsRuns() {
    return splitsRuns;
  }

  /** Passes on each term of a stored text. */
  Extent analyze(String text, Sink sink) {
    return new Analysis(sink, false).of(text);
  }

  /** Passes on the terms of the words that touch a run. */
  void buriedTerms(String text, Consumer<String> terms) {
    ObjIntConsumer<String> parts =
        (part, start) -> {
          String term = Cjk.isRun(part) ? DROPPED : term(part);
          if (!term.isEmpty()) {
            terms.accept(term);
          }
        };
    split(
        text,
        (word, start) -> {
          if (hasRun(word)) {
            Cjk.split(word, parts);
          }
        });
  }

  /** Returns the texts in a value of a column: none for NULL, and those of a list. */
  public static List<String> texts(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().filter(Objects::nonNull).map(String.class::cast).toList();
    }
    return value == null ? List.of() : List.of((String) value);
  }

  /** Returns the terms of a query, in which a character counts alone only if it stands alone. */
  List<Token> tokens(String text) {
    List<Token> tokens = new ArrayList<>();
    new Analysis((term, position) -> tokens.add(new Token(term, position)), true).of(text);
    return tokens;
  }

  /** Returns the distinct words of a text as they are written, stop words among them. */
  public List<String> words(String text) {
    Set<String> words = new LinkedHashSet<>();
    split(
        text,
        (word, start) -> {
          if (hasRun(word)) {
            Cjk.split(word, (part, offset) -> words.add(part));
          } else {
            words.add(word);
          }
        });
    return List.copyOf(words);
  }

  /** Returns the words of a text from the first that gives a term. */
  public String fromFirstTerm(String text) {
    List<String> words = new ArrayList<>();
    split(text, (word, start) -> words.add(word));
    return words.stream().dropWhile(word -> term(word).isEmpty()).collect(Collectors.joining(" "));
  }

  /** Returns a word spelled as terms are, but not stemmed. */
  public String normalize(String word) {
    return fold(lowerCase(word));
  }

  private boolean hasRun(String word) {
    return splitsRuns && Cjk.occursIn(word);
  }

  /** Passes on each of Lance's words, with its offset. */
  private void split(String text, ObjIntConsumer<String> words) {
    if (base.equals("raw")) {
      words.accept(text, 0);
      return;
    }
    int start = 0;
    int previous = ' ';
    for (int at = 0; at <= text.length(); ) {
      int character = at == text.length() ? ' ' : text.codePointAt(at);
      int next = at + Character.charCount(character);
      if (splitsRuns ? !isInWord(character, previous) : " \t\n\f\r".indexOf(character) >= 0) {
        if (start < at) {
          words.accept(text.substring(start, at), start);
        }
        start = next;
      }
      previous = character;
      at = next;
    }
  }

  private static boolean isInWord(int character, int previous) {
    return Cjk.is(character)
        || isAlphanumeric(character)
        || (Cjk.isMark(character) && Cjk.is(previous));
  }

  /** One pass over a text. */
  private final class Analysis {
    private final Sink sink;
    private final boolean query;
    private int position;
    private int words;
    private int terms;

    Analysis(Sink sink, boolean query) {
      this.sink = sink;
      this.query = query;
    }

    Extent of(String text) {
      if (base.equals("ngram")) {
        position = grams(text, (gram, start) -> words += emit(gram, start));
      } else {
        split(text, this::add);
      }
      return new Extent(position, words, terms);
    }

    private void add(String word, int start) {
      if (hasRun(word)) {
        words += isTooLong(word) ? 0 : 1;
        Cjk.split(word, (part, offset) -> addPart(part, start + offset));
      } else {
        sink.word(start, start + word.length());
        words += emit(word, position++);
      }
    }

    private void addPart(String part, int start) {
      if (Cjk.isRun(part)) {
        addRun(part, start);
      } else {
        sink.word(start, start + part.length());
        emit(part, position++);
      }
    }

    private void addRun(String run, int start) {
      String previous = null;
      for (int at = 0; at < run.length(); position++) {
        int end = Cjk.characterEnd(run, at);
        int character = Cjk.normalize(run, at, end);
        sink.word(start + at, start + end);
        if (previous != null) {
          sink.term(previous + Character.toString(character), position - 1);
        }
        previous = sink.wants(character) ? Character.toString(character) : null;
        if (previous != null && (!query || end - at == run.length())) {
          sink.term(previous, position);
        }
        terms += at == 0 ? 1 : 2;
        at = end;
      }
    }

    /** Returns how many terms a word gave. */
    private int emit(String word, int at) {
      String term = term(word);
      if (term.isEmpty()) {
        return 0;
      }
      sink.term(term, at);
      terms++;
      return 1;
    }
  }

  private boolean isTooLong(String word) {
    int bytes = 0;
    for (int at = 0; at < word.length() && bytes < maxBytes; at++) {
      char unit = word.charAt(at);
      bytes += unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3;
    }
    return bytes >= maxBytes;
  }

  private int grams(String text, ObjIntConsumer<String> words) {
    int[] characters = text.codePoints().toArray();
    int shortest = Math.max(1, tokenizer.settings().path("min_ngram_length").asInt());
    int longest = tokenizer.settings().path("max_ngram_length").asInt();
    int starts = tokenizer.flag("prefix_only") ? 1 : characters.length;
    for (int start = 0; start < starts; start++) {
      for (int length = shortest;
          length <= Math.min(longest, characters.length - start);
          length++) {
        words.accept(new String(characters, start, length), start);
      }
    }
    return characters.length;
  }

  private static boolean isAlphanumeric(int character) {
    int type = Character.getType(character);
    return Character.isAlphabetic(character)
        || type == Character.DECIMAL_DIGIT_NUMBER
        || type == Character.OTHER_NUMBER;
  }

  private String term(String word) {
    String term = termsByWord.get(word);
    if (term == null) {
      if (isTooLong(word)) {
        return DROPPED;
      }
      String stem = stemmer.apply(lowerCase(word));
      term = isStopWord.test(stem) ? DROPPED : fold(stem);
      if (termsByWord.size() == MAX_REMEMBERED_WORDS) {
        termsByWord.clear();
      }
      termsByWord.put(word, term);
    }
    return term;
  }

  /** Lance goes letter by letter, and so knows no final sigma. */
  private String lowerCase(String word) {
    return tokenizer.flag("lower_case") ? word.replace('Σ', 'σ').toLowerCase(Locale.ROOT) : word;
  }

  private String fold(String word) {
    if (!tokenizer.flag("ascii_folding") || CharMatcher.ascii().matchesAllOf(word)) {
      return word;
    }
    StringBuilder folded = new StringBuilder();
    for (int character : word.codePoints().toArray()) {
      int before = folded.length();
      for (char part :
          Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKD).toCharArray()) {
        int letter = WHOLE_LETTERS.indexOf(part);
        if (letter >= 0) {
          folded.append(FOLDED_LETTERS.get(letter));
        } else if (CharMatcher.ascii().matches(part)) {
          folded.append(part);
        }
      }
      if (folded.length() == before) {
        folded.appendCodePoint(character);
      }
    }
    return folded.toString();
  }
}

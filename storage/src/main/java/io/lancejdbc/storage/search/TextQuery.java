package io.lancejdbc.storage.search;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.function.string.Spelling;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.storage.index.Tokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request in the terms of its columns. It defines which rows match, and how well. */
public final class TextQuery {
  /** Each word that is matched alone deepens Lance's plan. */
  private static final int MAX_WORDS = 64;

  private static final int MAX_REMEMBERED_TERMS = 100_000;

  private final Map<String, Boolean> similar = new HashMap<>();
  private final TextRequest request;
  private final List<TextAnalyzer> analyzers;
  private final Cancellation cancellation;
  private final List<Word> words = new ArrayList<>();

  /** The characters of runs with which terms begin. */
  private final BitSet initials = new BitSet();

  /** For each column, the terms that count in the score. */
  private final List<Set<String>> terms = new ArrayList<>();

  /**
   * A word that gives a term in some column.
   *
   * @param terms those that it gives in each column
   * @param spellings for each column, what similar terms are compared with
   */
  public record Word(String text, List<Set<String>> terms, List<String> spellings) {}

  TextQuery(TextRequest request, List<Tokenizer> tokenizers, Cancellation cancellation) {
    this.request = request;
    this.cancellation = cancellation;
    analyzers = tokenizers.stream().map(TextAnalyzer::new).toList();
    List<String> written = analyzers.get(0).words(request.text());
    if (written.size() > MAX_WORDS
        && (request.match() != TextRequest.Match.ANY_WORD || request.fuzziness() > 0)) {
      throw SqlState.TOO_COMPLEX.error(
          "A search for a phrase, for all words or for similar words takes at most "
              + MAX_WORDS
              + " words");
    }
    terms.addAll(terms(request.text()));
    for (String word : written) {
      List<Set<String>> own = terms(word);
      if (!own.stream().allMatch(Set::isEmpty)) {
        words.add(
            new Word(word, own, analyzers.stream().map(each -> each.normalize(word)).toList()));
      }
      for (int column = 0; column < own.size(); column++) {
        terms.get(column).addAll(own.get(column));
      }
    }
    terms.stream()
        .flatMap(Set::stream)
        .filter(Cjk::isRun)
        .forEach(term -> initials.set(term.codePointAt(0)));
  }

  private List<Set<String>> terms(String text) {
    List<Set<String>> all = new ArrayList<>();
    for (TextAnalyzer analyzer : analyzers) {
      Set<String> own = new LinkedHashSet<>();
      analyzer.tokens(text).forEach(token -> own.add(token.term()));
      all.add(own);
    }
    return all;
  }

  public TextRequest request() {
    return request;
  }

  public List<TextAnalyzer> analyzers() {
    return analyzers;
  }

  public List<Word> words() {
    return words;
  }

  /** Tells whether it has no term, as a query of stop words has none. */
  public boolean isEmpty() {
    return terms.stream().allMatch(Set::isEmpty);
  }

  /** Tells whether a term of a column has a part in the answer. */
  boolean needs(int column, String term) {
    if (request.fuzziness() == 0 || terms.get(column).contains(term)) {
      return terms.get(column).contains(term);
    }
    if (similar.size() == MAX_REMEMBERED_TERMS) {
      similar.clear();
    }
    return similar.computeIfAbsent(
        column + " " + term,
        unused -> words.stream().anyMatch(word -> isSimilar(word, column, term)));
  }

  /** Tells whether a term that begins with a character of a run can have a part in the answer. */
  boolean mayNeed(int character) {
    return initials.get(character) || (request.fuzziness() > 0 && !initials.isEmpty());
  }

  /** Tells whether it looks into runs of characters, which no stored index does. */
  boolean looksIntoRuns() {
    return Cjk.occursIn(request.text()) && analyzers.stream().anyMatch(TextAnalyzer::splitsRuns);
  }

  /** Returns terms that count in the score, among them all such of a vocabulary. */
  Collection<String> scoredAmong(int column, Set<String> vocabulary) {
    return request.fuzziness() == 0
        ? terms.get(column)
        : vocabulary.stream().filter(term -> needs(column, term)).toList();
  }

  List<Bm25> newStatistics() {
    return Stream.generate(Bm25::new).limit(terms.size()).toList();
  }

  /** Adds an index so many times to the statistics of each column. */
  void count(MemoryIndex index, double times, List<Bm25> statistics) {
    for (int column = 0; column < terms.size(); column++) {
      MemoryIndex.ColumnTerms indexed = index.column(column);
      statistics.get(column).add(indexed, scoredAmong(column, indexed.postings().keySet()), times);
    }
  }

  /** The documents of an index that match, and the scores of all. */
  record Matches(MemoryIndex index, BitSet documents, float[] scores) {
    Stream<Hit> hits() {
      return documents.stream()
          .mapToObj(document -> new Hit(index.key(document), scores[document]));
    }
  }

  /** Returns the keys of those of a few rows that match. The layout names their columns. */
  public Set<Long> matchingKeys(SearchScope scope, PlanNode rows, List<Integer> layout) {
    Set<Long> keys = new HashSet<>();
    Consumer<MemoryIndex> parts =
        part -> match(part, newStatistics()).hits().forEach(hit -> keys.add(hit.key()));
    parts.accept(MemoryIndex.of(scope, rows, layout, this, false, parts));
    return keys;
  }

  Matches match(MemoryIndex index, List<Bm25> statistics) {
    float[] scores = new float[index.documents()];
    BitSet any = new BitSet();
    for (int column = 0; column < terms.size(); column++) {
      for (String term : terms.get(column)) {
        any.or(score(index.column(column), statistics.get(column), term, scores));
      }
    }
    BitSet all = new BitSet();
    all.set(0, index.documents());
    if (request.match() == TextRequest.Match.ALL_WORDS || request.fuzziness() > 0) {
      for (Word word : words) {
        BitSet found = find(index, statistics, word, scores);
        any.or(found);
        all.and(found);
      }
    }
    if (request.match() != TextRequest.Match.ANY_WORD) {
      any.and(request.match() == TextRequest.Match.PHRASE ? phrases(index) : all);
    }
    return new Matches(index, any, scores);
  }

  /** Returns the documents that have a word or a similar term, and scores the similar terms. */
  private BitSet find(MemoryIndex index, List<Bm25> statistics, Word word, float[] scores) {
    BitSet found = new BitSet();
    for (int column = 0; column < terms.size(); column++) {
      MemoryIndex.ColumnTerms indexed = index.column(column);
      found.or(having(indexed, word.terms().get(column), index.documents()));
      for (String term :
          request.fuzziness() == 0 ? Set.<String>of() : indexed.postings().keySet()) {
        if (isSimilar(word, column, term)) {
          found.or(score(indexed, statistics.get(column), term, scores));
        }
      }
    }
    return found;
  }

  /** Returns the documents with a word's terms. A wrong character in a run spoils two of them. */
  private BitSet having(MemoryIndex.ColumnTerms column, Set<String> own, int documents) {
    int spare = own.stream().anyMatch(Cjk::isRun) ? 2 * request.fuzziness() : 0;
    int wanted = Math.max(1, own.size() - spare);
    int[] counts = new int[documents];
    BitSet found = new BitSet();
    for (String term : own) {
      documents(column.postings().get(term)).stream()
          .filter(document -> ++counts[document] == wanted)
          .forEach(found::set);
    }
    return found;
  }

  private boolean isSimilar(Word word, int column, String term) {
    String spelling = word.spellings().get(column);
    return !word.terms().get(column).isEmpty()
        && Cjk.isRun(spelling) == Cjk.isRun(term)
        && Math.abs(spelling.length() - term.length()) <= 2 * request.fuzziness()
        && Spelling.levenshtein(spelling, term, cancellation) <= request.fuzziness();
  }

  private static BitSet score(
      MemoryIndex.ColumnTerms column, Bm25 statistics, String term, float[] scores) {
    Postings postings = column.postings().get(term);
    if (postings != null) {
      statistics.score(column, term, postings, scores);
    }
    return documents(postings);
  }

  private static BitSet documents(@Nullable Postings postings) {
    BitSet documents = new BitSet();
    if (postings != null) {
      for (Postings.Cursor at = postings.cursor(); at.next(); ) {
        documents.set(at.document());
      }
    }
    return documents;
  }

  private BitSet phrases(MemoryIndex index) {
    BitSet found = new BitSet();
    for (int column = 0; column < terms.size(); column++) {
      Map<String, Postings> postings = index.column(column).postings();
      List<TextAnalyzer.Token> phrase = analyzers.get(column).tokens(request.text());
      List<Postings.Cursor> cursors =
          phrase.stream()
              .map(token -> postings.getOrDefault(token.term(), new Postings()).cursor())
              .toList();
      while (!cursors.isEmpty() && cursors.get(0).next()) {
        cancellation.check();
        if (follow(phrase, cursors)) {
          found.set(cursors.get(0).document());
        }
      }
    }
    return found;
  }

  /** Tells whether, in the first cursor's document, each term follows within the slop. */
  private boolean follow(List<TextAnalyzer.Token> phrase, List<Postings.Cursor> cursors) {
    int[] reached = cursors.get(0).positions();
    for (int i = 1; i < phrase.size() && reached.length > 0; i++) {
      if (!cursors.get(i).seek(cursors.get(0).document())) {
        return false;
      }
      // A stop word of the phrase stands for any one word.
      int step = phrase.get(i).position() - phrase.get(i - 1).position();
      int[] before = reached;
      reached =
          Arrays.stream(cursors.get(i).positions())
              .filter(
                  position -> {
                    int at = Arrays.binarySearch(before, position - step);
                    int nearest = at >= 0 ? at : -at - 2;
                    return nearest >= 0 && position - step - before[nearest] <= request.slop();
                  })
              .toArray();
    }
    return reached.length > 0;
  }
}

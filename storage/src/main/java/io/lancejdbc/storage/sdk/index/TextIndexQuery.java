package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Tokenizer;
import io.lancejdbc.storage.search.NewerEnglish;
import io.lancejdbc.storage.search.TextQuery;
import io.lancejdbc.storage.search.TextRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lance.ipc.FullTextQuery;

/**
 * Spells a query for the stored inverted indexes over some columns.
 *
 * <p>Lance's own AND passes over a word that the index lacks, and with fuzziness demands every word
 * that is similar. So its query is put together from matches of single words.
 *
 * @param indexes one for each column of the query
 */
record TextIndexQuery(List<IndexState> indexes, TextQuery words) {
  private static final int MAX_EXPANSIONS = 1 << 16;

  /** Lance counts edits wrongly beyond ASCII, splits at other signs, and fails on a long word. */
  private static final Pattern FUZZY_WORD = Pattern.compile("\\p{Alnum}{1,20}");

  /** Tells whether the indexes propose every row that matches. */
  boolean findsAll() {
    boolean plain =
        words.request().match() == TextRequest.Match.ANY_WORD && words.request().fuzziness() == 0;
    for (int column = 0; column < indexes.size(); column++) {
      Tokenizer tokenizer = words.analyzers().get(column).tokenizer();
      for (TextQuery.Word word : words.words()) {
        String spelling = word.spellings().get(column);
        if ((!plain && tokenizer.base().equals("ngram"))
            || (words.request().fuzziness() > 0 && !FUZZY_WORD.matcher(spelling).matches())
            || (isNewer(column) && NewerEnglish.stemsOtherwise(tokenizer, spelling))) {
          return false;
        }
      }
    }
    return plain
        ? !words.isEmpty()
        : !(words.request().match() == TextRequest.Match.ANY_WORD ? words.words() : required())
            .isEmpty();
  }

  /** Lance scores a conjunction by its first clause alone, so that one has all the words. */
  FullTextQuery query() {
    TextRequest request = words.request();
    List<FullTextQuery> scored = new ArrayList<>();
    for (int column = 0; column < indexes.size(); column++) {
      scored.add(match(request.text(), column, 1, 0));
      for (TextQuery.Word word : words.words()) {
        scored.addAll(similar(word, column, 1));
      }
    }
    List<FullTextQuery> clauses = new ArrayList<>(List.of(anyOf(scored)));
    if (request.match() != TextRequest.Match.ANY_WORD) {
      required().forEach(word -> clauses.add(inAnyColumn(word)));
    }
    if (request.match() == TextRequest.Match.PHRASE && findsPhrase()) {
      clauses.add(anyOf(IntStream.range(0, indexes.size()).mapToObj(this::phrase).toList()));
    }
    return combine(FullTextQuery.Occur.MUST, clauses);
  }

  /** With slop, Lance misses some rows. */
  private boolean findsPhrase() {
    return words.request().slop() == 0
        && words.analyzers().stream().allMatch(analyzer -> analyzer.tokenizer().positions())
        && required().equals(words.words());
  }

  /** Lance misses a phrase at the start of a text if the query begins with a stop word. */
  private FullTextQuery phrase(int column) {
    String text = words.analyzers().get(column).fromFirstTerm(words.request().text());
    return FullTextQuery.phrase(text, LanceText.indexedPath(indexes.get(column).path()));
  }

  /** Returns the words that a row which has them is sure to be indexed under. */
  private List<TextQuery.Word> required() {
    return words.words().stream()
        .filter(
            word -> IntStream.range(0, indexes.size()).noneMatch(column -> mayLack(word, column)))
        .toList();
  }

  private boolean mayLack(TextQuery.Word word, int column) {
    Set<String> terms = word.terms().get(column);
    // A phrase passes over the stop words of the column that holds it.
    return terms.isEmpty()
        ? words.request().match() == TextRequest.Match.PHRASE
        : isNewer(column) && terms.stream().anyMatch(NewerEnglish::mayBeStopWord);
  }

  private boolean isNewer(int column) {
    return indexes.get(column).stored().writer() == IndexPolicy.Writer.NEWER;
  }

  private FullTextQuery inAnyColumn(TextQuery.Word word) {
    List<FullTextQuery> parts = new ArrayList<>();
    for (int column = 0; column < indexes.size(); column++) {
      parts.add(match(word.text(), column, 0, 0));
      parts.addAll(similar(word, column, 0));
    }
    return anyOf(parts);
  }

  /** Lance looks a fuzzy word up as it is written. */
  private List<FullTextQuery> similar(TextQuery.Word word, int column, float weight) {
    int fuzziness = words.request().fuzziness();
    return fuzziness == 0 || word.terms().get(column).isEmpty()
        ? List.of()
        : List.of(match(word.spellings().get(column), column, weight, fuzziness));
  }

  private FullTextQuery match(String text, int column, float weight, int fuzziness) {
    return FullTextQuery.match(
        text,
        LanceText.indexedPath(indexes.get(column).path()),
        weight,
        Optional.of(fuzziness),
        MAX_EXPANSIONS,
        FullTextQuery.Operator.OR,
        0);
  }

  private static FullTextQuery anyOf(List<FullTextQuery> parts) {
    return combine(FullTextQuery.Occur.SHOULD, parts);
  }

  private static FullTextQuery combine(FullTextQuery.Occur occur, List<FullTextQuery> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : FullTextQuery.booleanQuery(
            parts.stream().map(part -> new FullTextQuery.BooleanClause(occur, part)).toList());
  }
}

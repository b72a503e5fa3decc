package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.storage.index.IndexPolicy;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Tokenizer;
import io.lancejdbc.storage.sdk.scan.SearchableTable;
import io.lancejdbc.storage.search.Hit;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextRequest;
import io.lancejdbc.storage.search.text.NewerEnglish;
import io.lancejdbc.storage.search.text.TextQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lance.ipc.FullTextQuery;
import org.lance.ipc.ScanOptions;

/**
 * Asks the stored inverted indexes over some columns for rows that may match a query.
 *
 * <p>Lance's own AND passes over a word that the index lacks, and with fuzziness demands every word
 * that is similar. So its query is put together from matches of single words.
 *
 * @param indexes one for each column of the query
 */
public record TextIndex(
    SearchScope scope, SearchableTable table, List<IndexState> indexes, TextQuery query) {
  public static final String SCORE = "_score";
  public static final long ALL = Long.MAX_VALUE;

  private static final int MAX_EXPANSIONS = 1 << 16;

  /** Lance counts edits wrongly beyond ASCII, splits at other signs, and fails on a long word. */
  private static final Pattern FUZZY_WORD = Pattern.compile("\\p{Alnum}{1,20}");

  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{IsAlphabetic}\\p{N}_]+");

  /** Under any spelling but its own choice, Lance overlooks a column's text index and scans. */
  public static String name(List<String> path) {
    return path.stream()
        .map(name -> PLAIN_NAME.matcher(name).matches() ? name : "`" + name + "`")
        .collect(Collectors.joining("."));
  }

  /** Tells whether the indexes propose every row that matches. */
  public boolean findsAll() {
    boolean plain =
        query.request().match() == TextRequest.Match.ANY_WORD && query.request().fuzziness() == 0;
    for (int column = 0; column < indexes.size(); column++) {
      Tokenizer tokenizer = query.analyzers().get(column).tokenizer();
      for (TextQuery.Word word : query.words()) {
        String spelling = word.spellings().get(column);
        if ((!plain && tokenizer.base().equals("ngram"))
            || (query.request().fuzziness() > 0 && !FUZZY_WORD.matcher(spelling).matches())
            || (isNewer(column) && NewerEnglish.stemsOtherwise(tokenizer, spelling))) {
          return false;
        }
      }
    }
    return query.request().match() == TextRequest.Match.ANY_WORD || !required().isEmpty();
  }

  /** Returns up to so many of the best candidates, in no order. */
  public List<Hit> candidates(SearchableTable.Prefilter filter, long count) {
    ScanOptions.Builder options = new ScanOptions.Builder().fullTextQuery(lanceQuery());
    if (count < scope.table().rowCount()) {
      options.limit(count);
    }
    return Hit.of(table.search(options, SCORE, filter, List.of(), scope.cancellation()));
  }

  /** Lance scores a conjunction by its first clause alone, so that one has all the words. */
  private FullTextQuery lanceQuery() {
    TextRequest request = query.request();
    List<FullTextQuery> scored = new ArrayList<>();
    for (int column = 0; column < indexes.size(); column++) {
      scored.add(match(request.text(), column, 1, 0));
      for (TextQuery.Word word : query.words()) {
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
    return query.request().slop() == 0
        && query.analyzers().stream().allMatch(analyzer -> analyzer.tokenizer().positions())
        && required().equals(query.words());
  }

  /** Lance misses a phrase at the start of a text if the query begins with a stop word. */
  private FullTextQuery phrase(int column) {
    String words = query.analyzers().get(column).fromFirstTerm(query.request().text());
    return FullTextQuery.phrase(words, name(indexes.get(column).path()));
  }

  /** Returns the words that a row which has them is sure to be indexed under. */
  private List<TextQuery.Word> required() {
    return query.words().stream()
        .filter(
            word -> IntStream.range(0, indexes.size()).noneMatch(column -> mayLack(word, column)))
        .toList();
  }

  private boolean mayLack(TextQuery.Word word, int column) {
    Set<String> terms = word.terms().get(column);
    // A phrase passes over the stop words of the column that holds it.
    return terms.isEmpty()
        ? query.request().match() == TextRequest.Match.PHRASE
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
    int fuzziness = query.request().fuzziness();
    return fuzziness == 0 || word.terms().get(column).isEmpty()
        ? List.of()
        : List.of(match(word.spellings().get(column), column, weight, fuzziness));
  }

  private FullTextQuery match(String text, int column, float weight, int fuzziness) {
    return FullTextQuery.match(
        text,
        name(indexes.get(column).path()),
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

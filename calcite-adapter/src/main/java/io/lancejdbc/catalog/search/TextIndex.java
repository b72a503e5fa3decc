package io.lancejdbc.catalog.search;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import io.lancejdbc.catalog.scan.SearchableTable;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.lance.ipc.FullTextQuery;
import org.lance.ipc.ScanOptions;

/**
 * The inverted indexes over some columns of one dataset.
 *
 * <p>Lance's own AND passes over a word that the index lacks, and with fuzziness demands every word
 * that is similar. So a query is put together from matches of single words.
 */
record TextIndex(
    SearchScope scope, SearchableTable table, List<String> columns, List<Tokenizer> tokenizers) {
  static final String SCORE = "_score";
  static final long ALL = Long.MAX_VALUE;

  /** Each word that is matched alone deepens Lance's plan. */
  private static final int MOST_WORDS = 64;

  private static final int MOST_EXPANSIONS = 200;
  private static final int KNOWN_WORDS = 10_000;

  /** Whether a tokenizer's settings and a word give a term; a stop word gives none. */
  private static final Cache<List<String>, Boolean> GIVES_TERM =
      CacheBuilder.newBuilder().maximumSize(KNOWN_WORDS).build();

  /** Returns up to so many of the best hits, in no order. */
  List<Hit> search(TextRequest request, SearchableTable.Prefilter filter, long count) {
    FullTextQuery query = query(request);
    return query == null ? List.of() : search(query, filter, count);
  }

  private List<Hit> search(FullTextQuery query, SearchableTable.Prefilter filter, long count) {
    ScanOptions.Builder options = new ScanOptions.Builder().fullTextQuery(query);
    if (count < scope.table().rowCount()) {
      options.limit(count);
    }
    return Hit.of(table.search(options, SCORE, filter, List.of(), scope.cancellation()));
  }

  private @Nullable FullTextQuery query(TextRequest request) {
    if (request.match() == TextRequest.Match.PHRASE) {
      return inAnyColumn(column -> phrase(request, column));
    }
    if (request.match() == TextRequest.Match.ANY_WORD && request.fuzziness() == 0) {
      return inAnyColumn(column -> match(request.text(), column, 1, 0));
    }
    List<FullTextQuery> words = new ArrayList<>();
    for (String word : words(request, 0)) {
      FullTextQuery found = inAnyColumn(column -> word(word, column, request.fuzziness()));
      if (found != null) {
        words.add(found);
      }
    }
    boolean all = request.match() == TextRequest.Match.ALL_WORDS;
    return combine(all ? FullTextQuery.Occur.MUST : FullTextQuery.Occur.SHOULD, words);
  }

  private List<String> words(TextRequest request, int column) {
    List<String> words = tokenizers.get(column).words(request.text());
    if (words.size() > MOST_WORDS) {
      throw SqlState.TOO_COMPLEX.error(
          "A search for a phrase, for all words or for similar words takes at most "
              + MOST_WORDS
              + " words");
    }
    return words;
  }

  private @Nullable FullTextQuery word(String word, int column, int fuzziness) {
    if (!givesTerm(word, column)) {
      return null;
    }
    FullTextQuery same = match(word, column, 1, 0);
    // Only a match without fuzziness is stemmed.
    return fuzziness == 0
        ? same
        : combine(
            FullTextQuery.Occur.SHOULD,
            List.of(same, match(tokenizers.get(column).forFuzzyMatch(word), column, 1, fuzziness)));
  }

  private @Nullable FullTextQuery phrase(TextRequest request, int column) {
    List<FullTextQuery> parts = new ArrayList<>();
    for (String word : words(request, column)) {
      if (givesTerm(word, column)) {
        parts.add(match(word, column, 0, 0));
      }
    }
    if (!parts.isEmpty()) {
      parts.add(0, FullTextQuery.phrase(request.text(), columns.get(column), request.slop()));
    }
    return combine(FullTextQuery.Occur.MUST, parts);
  }

  private FullTextQuery match(String text, int column, float weight, int fuzziness) {
    return FullTextQuery.match(
        text,
        columns.get(column),
        weight,
        Optional.of(fuzziness),
        MOST_EXPANSIONS,
        FullTextQuery.Operator.OR,
        0);
  }

  private @Nullable FullTextQuery inAnyColumn(IntFunction<@Nullable FullTextQuery> query) {
    List<FullTextQuery> parts = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      FullTextQuery part = query.apply(column);
      if (part != null) {
        parts.add(part);
      }
    }
    return combine(FullTextQuery.Occur.SHOULD, parts);
  }

  private static @Nullable FullTextQuery combine(
      FullTextQuery.Occur occur, List<FullTextQuery> parts) {
    return parts.size() <= 1
        ? Iterables.getFirst(parts, null)
        : FullTextQuery.booleanQuery(
            parts.stream().map(part -> new FullTextQuery.BooleanClause(occur, part)).toList());
  }

  /**
   * A word that finds nothing is absent or a stop word, which an index of that word tells apart.
   */
  private boolean givesTerm(String word, int column) {
    Tokenizer tokenizer = tokenizers.get(column);
    List<String> key = List.of(tokenizer.settings(), word);
    Boolean known = GIVES_TERM.getIfPresent(key);
    if (known == null) {
      known = finds(word, column) || findsItself(word, tokenizer);
      GIVES_TERM.put(key, known);
    }
    return known;
  }

  private boolean finds(String word, int column) {
    return !search(match(word, column, 1, 0), SearchableTable.Prefilter.NONE, 1).isEmpty();
  }

  private boolean findsItself(String word, Tokenizer tokenizer) {
    List<DataType> types = List.of(DataType.BIGINT, DataType.VARCHAR);
    PlanNode row = new FoundRows(types, List.of(Batch.ofRows(types, List.of(List.of(0L, word)))));
    try (TextCopy copy =
        TextCopy.of(
            scope,
            row,
            List.of(tokenizer),
            () -> SqlState.TOO_COMPLEX.error("A word of the search is too long"))) {
      return copy.index(scope).finds(word, 0);
    }
  }
}

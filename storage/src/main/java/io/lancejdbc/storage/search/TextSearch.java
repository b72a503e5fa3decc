package io.lancejdbc.storage.search;

import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Tokenizer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One search for words. A stored index proposes rows, which are then checked. Rows that no usable
 * index covers are searched exactly, by {@link ExactWords}.
 */
public final class TextSearch {
  public static final String SCORE = "_score";
  public static final String ACCOUNT = "A text search";

  /** Where an index lags, a table up to this size is searched exactly, for the right scores. */
  private static final long MAX_REINDEXED_ROWS = 20_000;

  private final SearchScope scope;
  private final TextRequest request;

  /** For each column the indexes over it, among which Lance chooses. */
  private final List<List<IndexState>> indexes;

  TextSearch(SearchScope scope, TextRequest request) {
    this.scope = scope;
    this.request = request;
    indexes =
        request.columns().stream()
            .map(column -> scope.indexesOn(column, IndexState::isText))
            .toList();
  }

  /** Returns the words of a plan that tell how the rows are found. */
  String describe() {
    return asksIndexes()
        ? all()
            .map(index -> SqlText.name(index.name()))
            .collect(Collectors.joining(",", "text_index=", ""))
        : "text_index=temporary";
  }

  /** Returns the best hits among the rows that pass a filter, best first. */
  List<Hit> hits(@Nullable Expression filter, long count) {
    if (count == 0 || request.text().isBlank() || scope.table().rowCount() == 0) {
      return List.of();
    }
    Expression bound = filter == null ? null : Evaluators.bind(filter, scope.context());
    TextQuery query =
        new TextQuery(
            request, indexes.stream().map(this::tokenizer).toList(), scope.cancellation());

    List<Hit> indexed =
        !query.looksIntoRuns() && asksIndexes()
            ? scope.access().words(scope, chosen(), query, bound, count)
            : null;
    ExactWords exact = new ExactWords(scope, query, bound, count);
    if (indexed == null) {
      return exact.inTable();
    }
    List<Integer> unindexed = IndexState.unindexedFragments(chosen());
    return unindexed.isEmpty() ? indexed : exact.beside(indexed, unindexed);
  }

  private boolean asksIndexes() {
    return indexes.stream().noneMatch(List::isEmpty)
        && !scope.hasColumn(SCORE)
        && (unindexedRows() == 0 || scope.table().rowCount() > MAX_REINDEXED_ROWS)
        && scope.access().servesWords(request, all().toList())

        // This comes last, since it may load the library.
        && all().allMatch(index -> index.policy().usable());
  }

  private long unindexedRows() {
    return all().mapToLong(IndexState::unindexedRows).max().orElse(0);
  }

  private Stream<IndexState> all() {
    return indexes.stream().flatMap(List::stream);
  }

  private List<IndexState> chosen() {
    return indexes.stream().map(own -> own.get(0)).toList();
  }

  private Tokenizer tokenizer(List<IndexState> own) {
    Tokenizer stored = own.isEmpty() ? null : scope.tokenizerOf(own.get(0));
    return stored == null || missesRuns(stored) ? Tokenizer.DEFAULT : stored;
  }

  /** Tells whether an index of n-grams has none for some word in a run of characters. */
  private boolean missesRuns(Tokenizer tokenizer) {
    if (!tokenizer.base().equals("ngram")) {
      return false;
    }
    int shortest = tokenizer.settings().path("min_ngram_length").asInt();
    return new TextAnalyzer(Tokenizer.DEFAULT)
        .words(request.text()).stream()
            .filter(Cjk::isRun)
            .anyMatch(
                run ->
                    tokenizer.flag("prefix_only")
                        || run.codePointCount(0, run.length()) < shortest);
  }
}

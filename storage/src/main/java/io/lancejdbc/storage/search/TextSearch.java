package io.lancejdbc.storage.search;

import com.google.common.collect.Comparators;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Tokenizer;
import java.lang.ref.SoftReference;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One search for words. A stored index proposes rows, which are then checked. Rows that no usable
 * index covers are searched exactly, in a {@link MemoryIndex}.
 */
public final class TextSearch {
  public static final String SCORE = "_score";
  public static final String ACCOUNT = "A text search";

  /** Where an index lags, a table up to this size is searched exactly, for the right scores. */
  private static final long MAX_REINDEXED_ROWS = 20_000;

  private static final long MAX_KEPT_BYTES =
      Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);

  private final SearchScope scope;
  private final TextRequest request;

  /** For each column the indexes over it, among which Lance chooses. */
  private final List<List<IndexState>> indexes;

  private record CacheKey(List<Expression> columns, List<Tokenizer> tokenizers, boolean whole) {}

  /** Holds an index for the next search of the same rows, while the heap has room. */
  private static final class Cached {
    private volatile SoftReference<@Nullable MemoryIndex> index = new SoftReference<>(null);
  }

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
        asksIndexes() ? scope.access().words(scope, chosen(), query, bound, count) : null;
    if (indexed == null) {
      return exact(query, null, bound, count);
    }
    List<Integer> unindexed = IndexState.unindexedFragments(chosen());
    if (unindexed.isEmpty()) {
      return indexed;
    }
    TableLocation table = scope.table().location();
    scope
        .warnings()
        .accept(
            "Table "
                + table
                + " has "
                + unindexedRows()
                + " rows outside its text index, whose scores are only estimates; run OPTIMIZE "
                + table);
    return Hit.best(
        Stream.concat(indexed.stream(), exact(query, unindexed, bound, count).stream()).toList(),
        count);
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
    return own.isEmpty() ? Tokenizer.DEFAULT : scope.tokenizerOf(own.get(0));
  }

  /** Returns the best hits in some fragments, or in the whole table. */
  private List<Hit> exact(
      TextQuery query, @Nullable List<Integer> fragments, @Nullable Expression filter, long count) {
    if (query.isEmpty()) {
      return List.of();
    }
    List<Tokenizer> tokenizers = query.analyzers().stream().map(TextAnalyzer::tokenizer).toList();
    Cached cached =
        scope
            .memo()
            .get(
                new CacheKey(request.columns(), tokenizers, fragments == null),
                Cached.class,
                Cached::new);
    try (MemoryBudget.Account memory = scope.context().memory().account(ACCOUNT)) {
      MemoryIndex index = cached.index.get();
      if (index == null) {
        BitSet read = request.readColumns();
        read.set(scope.key());
        List<Integer> layout = read.stream().boxed().toList();
        PlanNode rows =
            scope.scan(layout, fragments == null ? null : scope.inFragments(fragments), null);
        index = MemoryIndex.of(scope, rows, layout, query, MAX_KEPT_BYTES, memory);
        cached.index = new SoftReference<>(index.isComplete() ? index : null);
      }
      memory.grow(
          index.isComplete() ? 0 : (long) index.documents() * (Float.BYTES + 2 * Long.BYTES));
      TextQuery.Matches matches = query.match(index);
      LongPredicate passes =
          filter == null ? key -> true : scope.passing(matches.hits().mapToLong(Hit::key), filter);
      return matches
          .hits()
          .filter(hit -> passes.test(hit.key()))
          .collect(
              Comparators.least(
                  (int) Math.min(count, matches.documents().cardinality()), Hit.BEST_FIRST));
    }
  }
}

package io.lancejdbc.storage.search;

import com.google.common.collect.Comparators;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.index.Tokenizer;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches for words by reading the text, in bounded memory. */
final class ExactWords {
  private static final long SAMPLE_ROWS = 2_000;

  private final SearchScope scope;
  private final TextQuery query;
  private final @Nullable Expression filter;
  private final long count;
  private final List<Integer> layout;
  private final List<Bm25> statistics;

  private record CacheKey(List<Expression> columns, List<Tokenizer> tokenizers, boolean whole) {}

  /** Holds an index for the next search of the same rows, while the heap has room. */
  private static final class Cached {
    private final AtomicInteger searches = new AtomicInteger();
    private volatile boolean fits = true;
    private volatile SoftReference<@Nullable MemoryIndex> index = new SoftReference<>(null);
  }

  /** Prepares one search, for so many of the rows that pass a bound filter. */
  ExactWords(SearchScope scope, TextQuery query, @Nullable Expression filter, long count) {
    this.scope = scope;
    this.query = query;
    this.filter = filter;
    this.count = count;
    BitSet read = query.request().readColumns();
    read.set(scope.key());
    layout = read.stream().boxed().toList();
    statistics = query.newStatistics();
  }

  /** Returns the best hits of the whole table. */
  List<Hit> inTable() {
    return query.isEmpty() ? List.of() : search(null);
  }

  /**
   * Returns the best among an index's hits and those of the fragments that it lacks. Lance does not
   * tell how rare a term is, so both are scored on one scale, which a sample of the table gives.
   */
  List<Hit> beside(List<Hit> indexed, List<Integer> fragments) {
    double times = Math.max(1, scope.table().rowCount() / (double) SAMPLE_ROWS);
    PlanNode sample = scope.scan(layout, null, new Constant(SAMPLE_ROWS, DataType.BIGINT));
    forEachPart(sample, part -> query.count(part, times, statistics));
    List<MemoryIndex> proposed = new ArrayList<>();
    forEachPart(Hit.rows(scope, indexed, layout), proposed::add);
    proposed.forEach(part -> query.count(part, 1, statistics));
    List<Hit> hits = new ArrayList<>(search(scope.inFragments(fragments)));
    proposed.forEach(part -> query.match(part, statistics).hits().forEach(hits::add));
    return Hit.best(hits, count);
  }

  private List<Hit> search(@Nullable Expression among) {
    List<Tokenizer> tokenizers = query.analyzers().stream().map(TextAnalyzer::tokenizer).toList();
    CacheKey key = new CacheKey(query.request().columns(), tokenizers, among == null);
    Cached cached = scope.memo().get(key, Cached.class, Cached::new);
    MemoryIndex index = cached.index.get();
    boolean[] divided = {false};
    if (index == null) {
      // Keeping every term costs several searches, and is lost if the rows change after each.
      boolean complete = cached.fits && cached.searches.getAndIncrement() > 0;
      Consumer<MemoryIndex> earlier =
          part -> {
            query.count(part, 1, statistics);
            divided[0] = true;
          };
      index =
          MemoryIndex.of(scope, scope.scan(layout, among, null), layout, query, complete, earlier);
      cached.fits =
          complete ? index.isComplete() : cached.fits && !divided[0] && index.mayFitWhole();
      if (index.isComplete()) {
        cached.index = new SoftReference<>(index);
      }
    }
    query.count(index, 1, statistics);
    return divided[0] ? readAgain(among) : best(index, filter);
  }

  /** Scores rows whose matches did not fit the memory together, now that all are counted. */
  private List<Hit> readAgain(@Nullable Expression among) {
    Expression wanted =
        Stream.concat(Stream.ofNullable(among), Stream.ofNullable(filter))
            .reduce((a, b) -> Functions.call("and", a, b))
            .orElse(null);
    List<Hit> hits = new ArrayList<>();
    forEachPart(
        scope.scan(layout, wanted, null),
        part -> {
          hits.addAll(best(part, null));
          hits.sort(Hit.BEST_FIRST);
          hits.subList((int) Math.min(count, hits.size()), hits.size()).clear();
        });
    return hits;
  }

  private List<Hit> best(MemoryIndex index, @Nullable Expression condition) {
    TextQuery.Matches matches = query.match(index, statistics);
    LongPredicate passes =
        condition == null
            ? key -> true
            : scope.passing(matches.hits().mapToLong(Hit::key), condition);
    int most = (int) Math.min(count, matches.documents().cardinality());
    return matches
        .hits()
        .filter(hit -> passes.test(hit.key()))
        .collect(Comparators.least(most, Hit.BEST_FIRST));
  }

  private void forEachPart(PlanNode rows, Consumer<MemoryIndex> parts) {
    parts.accept(MemoryIndex.of(scope, rows, layout, query, false, parts));
  }
}

package io.lancejdbc.storage.search;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Tokenizer;
import io.lancejdbc.storage.sdk.index.TextIndex;
import io.lancejdbc.storage.sdk.scan.SearchableTable;
import io.lancejdbc.storage.search.text.MemoryIndex;
import io.lancejdbc.storage.search.text.TextAnalyzer;
import io.lancejdbc.storage.search.text.TextQuery;
import io.lancejdbc.storage.server.ServerSearch;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One search for words. A stored index proposes rows, which are then checked. Rows that no usable
 * index covers are searched exactly, in a {@link MemoryIndex}.
 */
public final class TextSearch {
  /** Where an index lags, a table up to this size is searched exactly, for the right scores. */
  private static final long MAX_REINDEXED_ROWS = 20_000;

  private static final long MAX_UNINDEXED_ROWS = 200_000;
  private static final long MAX_KEPT_BYTES =
      Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);
  private static final int SPARE_CANDIDATES = 8;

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
    ServerSearch server = scope.server();
    if (server != null && asksIndexes()) {
      return server.anyWord(request.text(), chosen(), bound, count);
    }
    TextQuery query =
        new TextQuery(
            request, indexes.stream().map(this::tokenizer).toList(), scope.cancellation());
    if (query.isEmpty()) {
      return List.of();
    }
    SearchableTable stored = scope.stored();
    TextIndex index =
        stored != null && asksIndexes() ? new TextIndex(scope, stored, chosen(), query) : null;
    if (index == null || !index.findsAll()) {
      return Hit.best(exact(query, null, bound), count);
    }
    List<Integer> unindexed =
        all().flatMap(each -> each.unindexedFragments().stream()).distinct().toList();
    if (unindexed.isEmpty()) {
      return indexed(index, bound, count, Set.of());
    }
    Set<Long> outside = keys(scope.scan(List.of(scope.key()), among(unindexed), null));
    List<Hit> hits = new ArrayList<>(indexed(index, bound, count, outside));
    hits.addAll(exact(query, unindexed, bound));
    scope
        .warnings()
        .accept(
            "Table "
                + scope.table().location()
                + " has "
                + outside.size()
                + " rows outside its text index, whose scores are only estimates; run OPTIMIZE "
                + scope.table().location());
    return Hit.best(hits, count);
  }

  private boolean asksIndexes() {
    long unindexed = all().mapToLong(IndexState::unindexedRows).max().orElse(0);
    if (indexes.stream().anyMatch(List::isEmpty)
        || !all().allMatch(index -> index.policy().usable())
        || scope.hasColumn(TextIndex.SCORE)
        || (unindexed > 0 && scope.table().rowCount() <= MAX_REINDEXED_ROWS)) {
      return false;
    }
    if (scope.server() != null) {
      return request.match() == TextRequest.Match.ANY_WORD && request.fuzziness() == 0;
    }
    return scope.stored() != null
        && indexes.stream().allMatch(own -> own.size() == 1)
        && unindexed <= MAX_UNINDEXED_ROWS
        && unindexed < scope.table().rowCount();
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

  /**
   * Returns the best of the rows that the stored indexes cover.
   *
   * @param outside the other rows, for which Lance's answer is wrong
   */
  private List<Hit> indexed(
      TextIndex index, @Nullable Expression filter, long count, Set<Long> outside) {
    SearchableTable.Prefilter prefilter = index.table().split(filter, scope.pushdown());
    // Lance stops early only in a plain search; in any other, asking for all costs little more.
    if (prefilter.residual().isEmpty() && request.match() != TextRequest.Match.PHRASE) {
      long asked = LongMath.saturatedAdd(count, outside.size() + (long) SPARE_CANDIDATES);
      List<Hit> candidates = index.candidates(prefilter, asked);
      List<Hit> hits = checked(index, candidates, prefilter.recheck(), count, outside);
      if (hits.size() == count || candidates.size() < asked) {
        return hits;
      }
    }
    List<Hit> candidates = index.candidates(prefilter, TextIndex.ALL);
    return checked(
        index,
        filter == null ? candidates : passing(scope, candidates, filter),
        List.of(),
        count,
        outside);
  }

  /**
   * Reads the best candidates until enough are found that exist, match and meet some conditions.
   */
  private List<Hit> checked(
      TextIndex index,
      List<Hit> candidates,
      List<Expression> conditions,
      long count,
      Set<Long> outside) {
    Set<Long> seen = new HashSet<>(outside);
    List<Hit> ranked =
        candidates.stream().sorted(Hit.BEST_FIRST).filter(hit -> seen.add(hit.key())).toList();
    BitSet read = textColumns();
    conditions.forEach(condition -> read.or(Expressions.columns(condition)));
    List<Integer> fetched = read.stream().filter(column -> column != scope.key()).boxed().toList();
    List<Integer> layout = Stream.concat(Stream.of(scope.key()), fetched.stream()).toList();
    List<Hit> hits = new ArrayList<>();
    for (int start = 0; start < ranked.size() && hits.size() < count; ) {
      int end =
          (int)
              Math.min(
                  ranked.size(), start + Math.min(Batch.TARGET_ROWS, Math.max(count, 3L * start)));
      List<Hit> next = ranked.subList(start, end);
      PlanNode rows = index.table().fetchExisting(Hit.keyRows(next), 0, fetched);
      for (Expression condition : conditions) {
        rows = new FilterNode(rows, Expressions.mapColumns(condition, layout::indexOf));
      }
      MemoryIndex texts = MemoryIndex.of(texts(rows, layout), index.query(), 0, scope.context());
      Set<Long> matching =
          index.query().hits(texts).stream().map(Hit::key).collect(Collectors.toSet());
      next.stream().filter(hit -> matching.contains(hit.key())).forEach(hits::add);
      start = end;
    }
    return Hit.best(hits, count);
  }

  /** Returns all hits in some fragments, or in the whole table. */
  private List<Hit> exact(
      TextQuery query, @Nullable List<Integer> fragments, @Nullable Expression filter) {
    List<Tokenizer> tokenizers = query.analyzers().stream().map(TextAnalyzer::tokenizer).toList();
    Cached cached =
        scope.derived(
            new CacheKey(request.columns(), tokenizers, fragments == null),
            Cached.class,
            Cached::new);
    MemoryIndex index = cached.index.get();
    if (index == null) {
      BitSet read = textColumns();
      read.set(scope.key());
      List<Integer> layout = read.stream().boxed().toList();
      PlanNode rows = scope.scan(layout, fragments == null ? null : among(fragments), null);
      index = MemoryIndex.of(texts(rows, layout), query, MAX_KEPT_BYTES, scope.context());
      cached.index = new SoftReference<>(index.isComplete() ? index : null);
    }
    List<Hit> hits = query.hits(index);
    return filter == null ? hits : passing(scope, hits, filter);
  }

  /** Returns the hits whose rows exist and pass a filter. */
  public static List<Hit> passing(SearchScope scope, List<Hit> hits, @Nullable Expression filter) {
    if (hits.isEmpty()) {
      return hits;
    }
    long[] keys = hits.stream().mapToLong(Hit::key).sorted().distinct().toArray();
    BitSet passes = new BitSet();
    Streams.drain(
        scope.context(),
        scope.scan(List.of(scope.key()), filter, null).open(scope.context()),
        batch -> {
          long[] found = batch.column(0).longs().values();
          for (int row = 0; row < batch.size(); row++) {
            int position = Arrays.binarySearch(keys, found[row]);
            if (position >= 0) {
              passes.set(position);
            }
          }
        });
    return hits.stream().filter(hit -> passes.get(Arrays.binarySearch(keys, hit.key()))).toList();
  }

  private Set<Long> keys(PlanNode rows) {
    Set<Long> keys = new HashSet<>();
    for (Batch batch : scope.collect(rows)) {
      Arrays.stream(batch.column(0).longs().values(), 0, batch.size()).forEach(keys::add);
    }
    return keys;
  }

  private Expression among(List<Integer> fragments) {
    List<Expression> operands = new ArrayList<>(List.of(scope.column(scope.address() + 1)));
    fragments.forEach(fragment -> operands.add(Constant.of(fragment)));
    return Functions.call("in", operands);
  }

  private BitSet textColumns() {
    BitSet read = new BitSet();
    request.columns().forEach(column -> read.or(Expressions.columns(column)));
    return read;
  }

  /** Makes rows of the key and the texts, from rows of some of the table's columns. */
  private PlanNode texts(PlanNode rows, List<Integer> layout) {
    return new ProjectNode(
        rows,
        Stream.concat(Stream.of(scope.column(scope.key())), request.columns().stream())
            .map(value -> Expressions.mapColumns(value, layout::indexOf))
            .toList());
  }
}

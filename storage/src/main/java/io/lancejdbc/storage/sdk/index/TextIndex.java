package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.search.Hit;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextQuery;
import io.lancejdbc.storage.search.TextSearch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lance.ipc.ScanOptions;

/** Has stored text indexes propose rows, and checks each against the words and the filter. */
record TextIndex(SearchScope scope, SnapshotSearch table, TextIndexQuery lance) {
  /** Lance also returns hits among unindexed rows. They are unreliable, and must be dropped. */
  static final long MAX_UNINDEXED_ROWS = 200_000;

  private static final int SPARE_CANDIDATES = 8;
  private static final int GROWTH = 16;
  private static final int CANDIDATE_BYTES = 128;

  /** Returns the best hits among the indexed rows, or null if too many must be looked at. */
  @Nullable List<Hit> hits(@Nullable Expression filter, long count) {
    Set<Long> outside = new HashSet<>();
    List<Integer> unindexed = IndexState.unindexedFragments(lance.indexes());
    if (!unindexed.isEmpty()) {
      scope.forEachKey(scope.inFragments(unindexed), outside::add);
    }
    FilterSplit prefilter = table.split(filter, scope.pushdown());
    long rows = scope.table().rowCount();
    for (long asked = Math.min(count, rows) + outside.size() + SPARE_CANDIDATES;
        ;
        asked *= GROWTH) {
      try (MemoryBudget.Account memory = scope.context().memory().account(TextSearch.ACCOUNT)) {
        if (!memory.tryGrow(Math.min(asked, rows) * CANDIDATE_BYTES)) {
          return null;
        }
        ScanOptions.Builder options =
            new ScanOptions.Builder()
                .fullTextQuery(lance.query())
                .limit(Math.min(asked, Integer.MAX_VALUE));
        List<Batch> found =
            table.search(
                options, lance.indexes(), TextSearch.SCORE, prefilter, scope.cancellation());
        long candidates = found.stream().mapToLong(Batch::size).sum();

        Set<Long> seen = new HashSet<>(outside);
        List<Hit> ranked = new ArrayList<>(Hit.best(Hit.of(found), candidates));
        ranked.removeIf(hit -> !seen.add(hit.key()));
        if (!prefilter.residual().isEmpty() && ranked.size() > Batch.TARGET_ROWS) {
          // One scan is cheaper than fetching so many.
          ranked = Hit.passing(scope, ranked, filter);
        }
        List<Hit> hits = checked(ranked, prefilter.checked(), count);
        if (hits.size() == count || candidates < asked) {
          return hits;
        }
      }
    }
  }

  /**
   * Reads the best candidates until enough are found that exist, match and meet some conditions.
   */
  private List<Hit> checked(List<Hit> ranked, List<Expression> conditions, long count) {
    TextQuery query = lance.words();
    BitSet read = query.request().readColumns();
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
      PlanNode rows = table.fetch(Hit.keyRows(next), 0, fetched, true);
      for (Expression condition : conditions) {
        rows = new FilterNode(rows, Expressions.mapColumns(condition, layout::indexOf));
      }
      Set<Long> matching = query.matchingKeys(scope, rows, layout);
      next.stream().filter(hit -> matching.contains(hit.key())).forEach(hits::add);
      start = end;
    }
    return Hit.best(hits, count);
  }
}

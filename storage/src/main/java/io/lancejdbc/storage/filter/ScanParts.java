package io.lancejdbc.storage.filter;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.sort.TopNNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.ScanRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plan steps and EXPLAIN texts that direct and served scans share. */
public final class ScanParts {
  /** The limit of a read that wants every row. */
  public static final long NO_LIMIT = Long.MAX_VALUE;

  private ScanParts() {}

  /** Returns the conjunction of some conditions; null for none. */
  public static @Nullable Expression allOf(List<Expression> terms) {
    return terms.size() > 1 ? Functions.call("and", terms) : Iterables.getFirst(terms, null);
  }

  /** Returns a stream of one BIGINT row, which is computed when it is first read. */
  public static Operator countRow(LongSupplier count) {
    return Streams.lazy(
        () ->
            Streams.of(
                List.of(
                    Batch.ofRows(List.of(DataType.BIGINT), List.of(List.of(count.getAsLong()))))));
  }

  /** Returns an offset or a limit with its parameters bound, or null for none. */
  public static @Nullable Expression bindCount(
      @Nullable Expression count, ExecutionContext context) {
    Expression bound = count == null ? null : Evaluators.bind(count, context);
    return bound instanceof Constant constant && constant.value() == null ? null : bound;
  }

  public static long valueOf(@Nullable Expression count, long unknown) {
    return count instanceof Constant constant
            && constant.value() instanceof Long value
            && value >= 0
        ? value
        : unknown;
  }

  public static List<String> texts(List<Expression> conjuncts) {
    int shown = Math.min(conjuncts.size(), FilterText.MAX_TESTS);
    Stream<String> rest =
        Stream.of("... " + (conjuncts.size() - shown) + " more").limit(conjuncts.size() - shown);
    return Stream.concat(conjuncts.stream().limit(shown).map(ExpressionText::of), rest).toList();
  }

  /** Returns what EXPLAIN shows of a request's order, offset and limit, each after a prefix. */
  public static List<String> describeLimit(
      String prefix,
      List<SortKey> order,
      @Nullable Expression offset,
      @Nullable Expression limit,
      StoredSchema schema) {
    List<String> parts = new ArrayList<>();
    if (!order.isEmpty()) {
      parts.add(prefix + "order=" + order.stream().map(key -> text(key, schema)).toList());
    }
    if (offset != null) {
      parts.add(prefix + "offset=" + ExpressionText.of(offset));
    }
    if (limit != null) {
      parts.add(prefix + "limit=" + ExpressionText.of(limit));
    }
    return parts;
  }

  private static String text(SortKey key, StoredSchema schema) {
    return StoredPath.column(key.column(), schema)
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() ? " NULLS FIRST" : "");
  }

  /** Sorts with ties in stored order, which Lance's own sort would not keep. */
  public static PlanNode top(
      PlanNode rows,
      List<StoredPath> layout,
      ScanRequest request,
      @Nullable Expression offset,
      StoredSchema schema) {
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : request.order()) {
      int position = layout.indexOf(StoredPath.column(key.column(), schema));
      keys.add(new SortKey(position, key.descending(), key.nullsFirst()));
    }
    keys.add(new SortKey(layout.indexOf(StoredPath.ROW_ADDRESS), false, false));
    return new TopNNode(
        rows,
        keys,
        offset,
        Objects.requireNonNull(request.limit()),
        layout.stream().map(StoredPath::toString).toList());
  }
}

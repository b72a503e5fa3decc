package io.lancejdbc.storage.filter;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.sort.TopNNode;
import io.lancejdbc.storage.ScanRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps and the words that scans of storage and of a server have in common. */
public final class ScanParts {
  private ScanParts() {}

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

  public static String text(SortKey key, StoredSchema schema) {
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

package io.lancejdbc.storage.filter;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.sort.TopNNode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan with its parameters' values, and the steps that direct and served scans share. */
public abstract class ScanPlan {
  /** The limit of a read that wants every row. */
  public static final long NO_LIMIT = Long.MAX_VALUE;

  protected final ScanRequest request;
  protected final ExecutionContext context;
  protected final @Nullable Expression offset;
  protected final @Nullable Expression limit;
  private final TableSnapshot table;
  private final StoredSchema schema;

  protected ScanPlan(
      TableSnapshot table, StoredSchema schema, ScanRequest request, ExecutionContext context) {
    this.table = table;
    this.schema = schema;
    this.request = request;
    this.context = context;
    this.offset = bind(request.offset(), context);
    this.limit = bind(request.limit(), context);
  }

  /** Returns the words of the scan's line in EXPLAIN. */
  protected abstract List<String> describe();

  protected abstract PlanNode rows();

  protected abstract long count();

  public static QueryException closed(TableLocation table) {
    return SqlState.OBJECT_CLOSED.error("The scan of table " + table + " is closed");
  }

  public static QueryException unreadableName(Object column, TableLocation table) {
    return SqlState.NOT_SUPPORTED.error(
        "Lance cannot read column "
            + column
            + " of table "
            + table
            + ", since its name has a backtick; select the other columns");
  }

  private static @Nullable Expression bind(@Nullable Expression count, ExecutionContext context) {
    Expression bound = count == null ? null : Evaluators.bind(count, context);
    return bound instanceof Constant constant && constant.value() == null ? null : bound;
  }

  /** Returns the filter's conjuncts, with their parameters bound. */
  protected final List<Expression> conjuncts() {
    return request.filter() == null
        ? List.of()
        : Expressions.terms(Evaluators.bind(request.filter(), context), "and");
  }

  /** Returns the offset; -1 if it is not a valid constant. */
  protected final long skipped() {
    return offset == null ? 0 : valueOf(offset);
  }

  /** Returns the limit; -1 if it is not a valid constant. */
  protected final long wanted() {
    return limit == null ? NO_LIMIT : valueOf(limit);
  }

  private static long valueOf(Expression count) {
    return count instanceof Constant constant
            && constant.value() instanceof Long value
            && value >= 0
        ? value
        : -1;
  }

  /** Returns what some outputs, some conditions and the order read. */
  protected final ReadColumns columns(List<Expression> outputs, List<Expression> conditions) {
    List<Expression> all = new ArrayList<>(outputs);
    all.addAll(conditions);
    request.order().forEach(key -> all.add(table.column(key.column())));
    return new ReadColumns(all, schema);
  }

  /** Returns a new list of some columns, and of the address if the rows are sorted. */
  protected final List<StoredPath> layout(List<StoredPath> columns) {
    List<StoredPath> layout = new ArrayList<>(columns);
    if (!request.order().isEmpty() && !layout.contains(StoredPath.ROW_ADDRESS)) {
      layout.add(StoredPath.ROW_ADDRESS);
    }
    return layout;
  }

  /**
   * Applies the order, offset and limit in the engine. Ties keep their stored order, which Lance's
   * own sort would not.
   */
  protected final PlanNode limitedByEngine(PlanNode rows, List<StoredPath> layout) {
    if (request.order().isEmpty()) {
      return offset == null && limit == null ? rows : new LimitNode(rows, offset, limit);
    }
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : request.order()) {
      int position = layout.indexOf(StoredPath.column(key.column(), schema));
      keys.add(new SortKey(position, key.descending(), key.nullsFirst()));
    }
    keys.add(new SortKey(layout.indexOf(StoredPath.ROW_ADDRESS), false, false));
    List<String> names = layout.stream().map(StoredPath::toString).toList();
    return new TopNNode(rows, keys, offset, Objects.requireNonNull(request.limit()), names);
  }

  /** Adds some conjuncts to a description, if there are any. */
  protected static void describeTerms(List<String> parts, String name, List<Expression> terms) {
    if (!terms.isEmpty()) {
      parts.add(name + "=" + texts(terms));
    }
  }

  private static List<String> texts(List<Expression> conjuncts) {
    int shown = Math.min(conjuncts.size(), FilterText.MAX_TESTS);
    Stream<String> rest =
        Stream.of("... " + (conjuncts.size() - shown) + " more").limit(conjuncts.size() - shown);
    return Stream.concat(conjuncts.stream().limit(shown).map(ExpressionText::of), rest).toList();
  }

  /** Adds the order, the offset and the limit to a description. */
  protected final void describeLimit(List<String> parts, boolean pushed) {
    String prefix = pushed ? "" : "residual_";
    if (!request.order().isEmpty()) {
      parts.add(prefix + "order=" + request.order().stream().map(this::text).toList());
    }
    if (offset != null) {
      parts.add(prefix + "offset=" + ExpressionText.of(offset));
    }
    if (limit != null) {
      parts.add(prefix + "limit=" + ExpressionText.of(limit));
    }
  }

  private String text(SortKey key) {
    return StoredPath.column(key.column(), schema)
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() ? " NULLS FIRST" : "");
  }
}

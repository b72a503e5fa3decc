package io.lancejdbc.storage;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.sort.TopNNode;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a query needs from one table, applied in the order filter, order, offset, limit, output. The
 * scan gives Lance the parts that Lance can do, and does the rest itself.
 *
 * <p>Column references in {@code filter}, {@code order} and {@code outputs} count through the
 * table's columns and then {@link TableSnapshot#HIDDEN_COLUMNS}. Expressions may hold parameters.
 *
 * @param outputs column references, or chains of {@code field} calls over them; possibly none
 * @param order empty for stored order; given only together with a limit
 * @param offset a BIGINT without columns that is not negative; a NULL value means none
 * @param limit as {@code offset}
 */
public record ScanRequest(
    List<Expression> outputs,
    @Nullable Expression filter,
    List<SortKey> order,
    @Nullable Expression offset,
    @Nullable Expression limit) {

  /** Returns the request for some values of the rows that pass a filter, in stored order. */
  public static ScanRequest of(List<Expression> outputs, @Nullable Expression filter) {
    return new ScanRequest(outputs, filter, List.of(), null, null);
  }

  /** Returns the request for no column of the rows that pass a filter. */
  public static ScanRequest counting(@Nullable Expression filter) {
    return of(List.of(), filter);
  }

  /** Returns the expressions that may hold parameters. */
  public List<Expression> expressions() {
    return Stream.of(filter, offset, limit).filter(Objects::nonNull).toList();
  }

  /** Returns the columns that the filter, the order and the outputs read. */
  public BitSet columns() {
    BitSet used = filter == null ? new BitSet() : Expressions.columns(filter);
    outputs.forEach(output -> used.or(Expressions.columns(output)));
    order.forEach(key -> used.set(key.column()));
    return used;
  }

  /** Returns the order over rows that hold just some columns. */
  public List<SortKey> orderOver(List<Integer> read) {
    return order.stream()
        .map(key -> new SortKey(read.indexOf(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  /**
   * Applies the order, the offset and the limit in the engine.
   *
   * @param keys the order over the columns of these rows; unused if the request has none
   */
  public PlanNode limited(PlanNode rows, List<SortKey> keys, List<String> names) {
    if (!order.isEmpty()) {
      return new TopNNode(rows, keys, offset, Objects.requireNonNull(limit), names);
    }
    return offset == null && limit == null ? rows : new LimitNode(rows, offset, limit);
  }
}

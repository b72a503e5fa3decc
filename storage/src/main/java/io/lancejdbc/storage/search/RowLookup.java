package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.index.IndexState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds rows through an index, and reads them by key. Columns are numbered as in a scan. */
public interface RowLookup {

  /**
   * Divides a bound filter between Lance, which applies its part before it ranks, and the caller.
   */
  FilterSplit split(@Nullable Expression filter, PushdownMode mode);

  /** Returns about how many bytes one row of some columns takes. */
  long width(List<Integer> columns);

  /**
   * Appends columns to rows of which no two have one key.
   *
   * @param lenient whether to drop the rows that are gone, which the keys from an index may name
   */
  PlanNode fetch(PlanNode input, int keyPosition, List<Integer> columns, boolean lenient);

  /** Returns how many candidates {@link #nearest} adds, for entries of rows that have changed. */
  long outdatedEntries(List<IndexState> indexes);

  /** Returns candidates as rows of the key and Lance's distance. */
  List<Batch> nearest(
      VectorProbe probe, float[] query, int count, FilterSplit filter, Cancellation cancellation);

  /** Returns the keys of the rows that may be at distance NaN, which {@link #nearest} omits. */
  PlanNode undefined(NearestRequest request, ExecutionContext context);

  /** Returns null if the vectors that an expression reads cannot be sketched. */
  @Nullable Sketches sketches(Expression vector, ExecutionContext context);
}

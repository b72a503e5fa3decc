package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.storage.PushdownMode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds rows through an index, and reads them by key. Columns are numbered as in a scan. */
public interface RowLookup {
  /**
   * A filter divided between Lance, which applies its part before it ranks, and the caller.
   *
   * @param text in Lance's dialect
   * @param recheck the conditions that an index answers, which the caller tests again
   */
  record Prefilter(@Nullable String text, List<Expression> recheck, List<Expression> residual) {
    /** Returns all that the caller tests. */
    public List<Expression> checked() {
      return Stream.concat(recheck.stream(), residual.stream()).toList();
    }
  }

  /** Divides a filter whose parameters are bound. */
  Prefilter split(@Nullable Expression filter, PushdownMode mode);

  /** Returns about how many bytes one row of some columns takes. */
  long width(List<Integer> columns);

  /** Appends columns to rows of which no two have one key. */
  PlanNode fetch(PlanNode input, int keyPosition, List<Integer> columns);

  /** Is {@link #fetch} for keys from an index, and drops those of rows that are gone. */
  PlanNode fetchExisting(PlanNode input, int keyPosition, List<Integer> columns);

  /** Tells whether {@link #nearest} can return a column, or must leave it to {@link #fetch}. */
  boolean returns(int column);

  /** Returns candidates as rows of the key, some columns and Lance's distance. */
  List<Batch> nearest(
      VectorProbe probe,
      float[] query,
      int count,
      Prefilter filter,
      List<Integer> columns,
      Cancellation cancellation);
}

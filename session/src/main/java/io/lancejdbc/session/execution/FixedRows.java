package io.lancejdbc.session.execution;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives boxed rows as one batch. */
public final class FixedRows implements Operator {
  private @Nullable Batch remaining;

  public FixedRows(
      List<ResultColumn> columns, List<? extends List<? extends @Nullable Object>> rows) {
    remaining =
        rows.isEmpty()
            ? null
            : Batch.ofRows(columns.stream().map(ResultColumn::type).toList(), rows);
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = remaining;
    remaining = null;
    return batch;
  }

  @Override
  public void close() {
    remaining = null;
  }
}

package io.lancejdbc.command;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.rows.SpooledRows;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Result rows that are computed before anyone reads them, and need no table afterwards. They spill
 * beyond a share of {@code memory_limit}.
 */
public final class HeldRows implements AutoCloseable {
  /** Fewer bytes are not worth an open file. */
  private static final int MIN_SPILLED_BYTES = 16 << 10;

  private final List<ResultColumn> columns;
  private SpooledRows rows;

  public HeldRows(List<ResultColumn> columns, ExecutionSettings settings) {
    this.columns = columns;
    this.rows = SpooledRows.empty(columns.stream().map(ResultColumn::type).toList(), settings);
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  public SpooledRows rows() {
    return rows;
  }

  /** Keeps the last columns of a batch, as many as the result has. */
  public void add(Batch batch) {
    int width = batch.columns().size();
    Batch own = new Batch(batch.columns().subList(width - columns.size(), width), batch.size());
    for (Batch piece : SpooledRows.pieces(own)) {
      rows = rows.plus(piece, UnaryOperator.identity());
    }
  }

  /** Shares the heap with results that hold some bytes, and returns how many these rows hold. */
  public long makeRoomBeside(long otherBytes) {
    if (rows.heapBytes() >= MIN_SPILLED_BYTES) {
      rows = rows.beside(otherBytes);
    }
    return rows.heapBytes();
  }

  @Override
  public void close() {
    rows.release();
  }
}

package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions over slices of a batch that are small enough for their results. A batch of
 * narrow rows can give very wide ones, as with {@code repeat}.
 */
final class Portions implements Operator {
  /** The size of the first slice, from whose results the later slices are sized. */
  private static final int FIRST_ROWS = 64;

  private final Operator input;
  private final Cancellation cancellation;
  private final UnaryOperator<Batch> transform;
  private final int[] wideResults;
  private @Nullable Batch current;
  private int position;
  private int rows;
  private int maxRows = Integer.MAX_VALUE;

  private Portions(
      Operator input,
      Cancellation cancellation,
      UnaryOperator<Batch> transform,
      int[] wideResults) {
    this.input = input;
    this.cancellation = cancellation;
    this.transform = transform;
    this.wideResults = wideResults;
    rows = wideResults.length == 0 ? maxRows : FIRST_ROWS;
  }

  /**
   * Does what {@link Streams#map} does.
   *
   * @param expressions what the transformation evaluates; those of varying size are its columns
   */
  static Operator map(
      Operator input,
      List<Expression> expressions,
      Cancellation cancellation,
      UnaryOperator<Batch> transform) {
    int[] wideResults =
        IntStream.range(0, expressions.size()).filter(i -> mayBeWide(expressions.get(i))).toArray();
    return new Portions(input, cancellation, transform, wideResults);
  }

  private static boolean mayBeWide(Expression expression) {
    TypeKind.Storage storage = expression.type().storage();
    return expression instanceof Call
        && (storage == TypeKind.Storage.BYTES || storage == TypeKind.Storage.OBJECT)
        && expression.type().kind() != TypeKind.DECIMAL;
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      if (current == null || position == current.size()) {
        current = input.next();
        position = 0;
        if (current == null) {
          return null;
        }
      }
      cancellation.check();
      Batch portion = current.slice(position, Math.min(rows, current.size() - position));
      Batch result = attempt(portion);
      if (result != null) {
        position += portion.size();
        if (result.size() > 0) {
          adapt(result);
          return result;
        }
      }
    }
  }

  /** Returns null if the rows must be tried again, fewer at a time. */
  private @Nullable Batch attempt(Batch portion) {
    try {
      return transform.apply(portion);
    } catch (QueryException e) {
      if (!ResultSize.mayFitInParts(e) || portion.size() == 1) {
        throw e;
      }
      maxRows = Math.max(1, portion.size() / 4);
      rows = maxRows;
      return null;
    }
  }

  private void adapt(Batch result) {
    long bytes = 0;
    for (int column : wideResults) {
      bytes += result.column(column) instanceof HeapColumn values ? values.estimatedBytes() : 0;
    }
    int fitting = Batches.rowsPerBatch(result.size(), bytes);
    rows = fitting < Batch.TARGET_ROWS ? Math.min(maxRows, fitting) : maxRows;
  }

  @Override
  public void close() {
    current = null;
    input.close();
  }
}

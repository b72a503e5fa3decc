package io.lancejdbc.session.execution;

import com.google.common.base.Suppliers;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.ResultColumn;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Boxed rows in which a {@link Supplier} stands for a value that is computed only if it is read.
 */
public final class LazyRows {
  private LazyRows() {}

  /** Gives one row at a time, because a reader decodes a whole column of a batch. */
  public static Cursor cursor(
      List<ResultColumn> columns, List<List<@Nullable Object>> rows, ZoneId zone) {
    Iterator<List<@Nullable Object>> remaining = rows.iterator();
    Operator source =
        Streams.generate(() -> remaining.hasNext() ? batch(columns, remaining.next()) : null);
    return new Cursor(new Execution(Duration.ZERO), source, columns, zone);
  }

  private static Batch batch(List<ResultColumn> columns, List<@Nullable Object> row) {
    List<Column> cells = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      DataType type = columns.get(i).type();
      Object value = row.get(i);
      cells.add(new Cell(type, Suppliers.memoize(() -> evaluate(type, value))));
    }
    return new Batch(cells, 1);
  }

  private static HeapColumn evaluate(DataType type, @Nullable Object value) {
    ColumnBuilder builder = ColumnBuilder.of(type, 1);
    builder.appendValue(value instanceof Supplier<?> lazy ? lazy.get() : value);
    return builder.build();
  }

  private record Cell(DataType type, Supplier<HeapColumn> value) implements Column {
    @Override
    public int size() {
      return 1;
    }

    @Override
    public boolean isNull(int row) {
      return decode().isNull(row);
    }

    @Override
    public @Nullable Object get(int row) {
      return decode().get(row);
    }

    @Override
    public HeapColumn decode() {
      return value.get();
    }

    @Override
    public Column take(int[] rows, int count) {
      return decode().take(rows, count);
    }
  }
}

package io.lancejdbc.session.execution;

import com.google.common.base.Suppliers;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Operator;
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
public final class LazyRows implements Operator {
  private final List<ResultColumn> columns;
  private final Iterator<List<@Nullable Object>> rows;

  private LazyRows(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
    this.columns = columns;
    this.rows = rows.iterator();
  }

  public static Cursor cursor(
      List<ResultColumn> columns, List<List<@Nullable Object>> rows, ZoneId zone) {
    return new Cursor(new Execution(Duration.ZERO), new LazyRows(columns, rows), columns, zone);
  }

  /** Gives one row at a time, because a reader decodes a whole column of a batch. */
  @Override
  public @Nullable Batch next() {
    if (!rows.hasNext()) {
      return null;
    }
    List<@Nullable Object> row = rows.next();
    List<Column> cells = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      DataType type = columns.get(i).type();
      Object value = row.get(i);
      cells.add(new Cell(type, Suppliers.memoize(() -> evaluate(type, value))));
    }
    return new Batch(cells, 1);
  }

  @Override
  public void close() {}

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

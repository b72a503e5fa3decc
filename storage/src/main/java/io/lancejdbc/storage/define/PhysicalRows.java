package io.lancejdbc.storage.define;

import com.google.common.base.Preconditions;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.table.Fragment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of a fragment's rows into values for each of its positions. A deleted position
 * gets NULL or, where that is not allowed, the value of a row nearby.
 */
final class PhysicalRows {
  private final Operator source;
  private final List<Field> fields;
  private final long end;
  private long address;
  private long[] addresses = new long[0];
  private List<HeapColumn> values;
  private int size;
  private int next;

  private PhysicalRows(Fragment fragment, Operator source, List<Field> fields) throws IOException {
    this.source = source;
    this.fields = fields;
    address = RowAddress.of(fragment.id(), 0);
    end = address + fragment.physicalRows();
    values = fields.stream().map(field -> HeapColumn.of(ArrowTypes.of(field), List.of())).toList();
  }

  /** Takes a stream, in stored order, of row addresses and values. It stays the caller's. */
  static Operator of(Fragment fragment, Operator source, List<Field> fields) throws IOException {
    return Streams.generate(new PhysicalRows(fragment, source, fields)::take);
  }

  private @Nullable Batch take() {
    boolean more = hasValue();
    if (address == end) {
      Preconditions.checkState(!more, "a fragment was read out of order");
      return null;
    }
    int[] rows = new int[(int) Math.min(Batch.TARGET_ROWS, end - address)];
    int count = 0;
    while (count < rows.length && (!more || next < size)) {
      rows[count++] = more && addresses[next] == address ? next++ : -1;
      address++;
    }
    int[] filled = Arrays.stream(rows).map(row -> row < 0 ? size - 1 : row).toArray();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      columns.add(values.get(i).take(fields.get(i).isNullable() ? rows : filled, count));
    }
    return new Batch(columns, count);
  }

  private boolean hasValue() {
    if (next < size) {
      return true;
    }
    Batch batch = source.next();
    if (batch != null) {
      addresses = batch.column(0).longs().values();
      values = batch.columns().stream().skip(1).map(Column::decode).toList();
      size = batch.size();
      next = 0;
    }
    return batch != null;
  }
}

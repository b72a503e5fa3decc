package io.lancejdbc.storage.change;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.SpooledRows;
import io.lancejdbc.storage.table.RowDelta;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Inserted rows and deleted addresses that lie in memory, or in a spool once they are many. It is
 * immutable.
 *
 * @param firstFragment inserted rows are addressed as if they lay in fragments from this one on
 * @param inserted each row has its address as its last column; deleted ones may still be among them
 * @param insertedCount how many rows were ever inserted
 */
record Overlay(int firstFragment, SpooledRows inserted, long insertedCount, AddressSet deleted) {
  private static final int FRAGMENT_ROWS = 1 << 16;

  static Overlay empty(int firstFragment, List<TableColumn> columns, ExecutionSettings settings) {
    List<DataType> types =
        Stream.concat(columns.stream().map(TableColumn::type), Stream.of(DataType.BIGINT)).toList();
    return new Overlay(firstFragment, SpooledRows.empty(types, settings), 0, new AddressSet());
  }

  /** Reads and checks a change whose values are as they would be stored, and adds it. */
  Overlay with(RowDelta delta) {
    SpooledRows rows = inserted;
    long count = insertedCount;
    try (Operator source = delta.inserted()) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        rows =
            rows.plus(
                Batches.beside(batch, addresses(count, batch.size())),
                older -> delta.deleted().without(deleted.without(older)));
        count += batch.size();
      }
    }
    delta.check().run();
    return new Overlay(firstFragment, rows, count, deleted.plus(delta.deleted()));
  }

  /**
   * Returns how many rows were inserted before the one at an address; negative for a stored row.
   */
  long positionOf(long address) {
    long fragments = (long) RowAddress.fragment(address) - firstFragment;
    return fragments < 0 ? -1 : fragments * FRAGMENT_ROWS + RowAddress.offset(address);
  }

  /** Returns by how many rows the table beneath grows. */
  long netRows() {
    return insertedCount - deleted.size();
  }

  private Batch addresses(long first, int count) {
    long[] addresses = new long[count];
    Arrays.setAll(
        addresses,
        i ->
            RowAddress.of(
                firstFragment + (first + i) / FRAGMENT_ROWS, (first + i) % FRAGMENT_ROWS));
    return new Batch(List.of(new LongColumn(DataType.BIGINT, count, addresses, null)), count);
  }
}

package io.lancejdbc.storage.change;

import com.google.common.base.Preconditions;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.RowOrigins;
import io.lancejdbc.storage.rows.SourceNode;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives an {@link Overlay} as the rows of one {@link RowChanges} to a later version.
 *
 * @param origins null if it is not known which rows the inserted ones replace
 * @param moved gives a committed row's address in the later version
 */
record OverlayReplay(Overlay overlay, @Nullable RowOrigins origins, LongUnaryOperator moved) {
  Operator rows(Cancellation cancellation) {
    AddressSet replaced = new AddressSet();
    return Streams.concat(
        List.of(
            Streams.map(overlay.inserted().read(), cancellation, rows -> inserts(rows, replaced)),
            Streams.map(deletedRows(), cancellation, rows -> deletes(rows, replaced))));
  }

  private Batch inserts(Batch all, AddressSet replaced) {
    Batch rows = overlay.deleted().without(all);
    int width = rows.columns().size() - 1;
    long[] own = rows.column(width).longs().values();
    long[] addresses = new long[rows.size()];
    boolean[] isNew = new boolean[rows.size()];
    for (int row = 0; row < addresses.length; row++) {
      long origin = origins == null ? RowOrigins.NONE : origins.get(overlay.positionOf(own[row]));
      isNew[row] = origin == RowOrigins.NONE;
      addresses[row] = isNew[row] ? 0 : moved.applyAsLong(origin);
    }
    LongColumn column = new LongColumn(DataType.BIGINT, addresses.length, addresses, isNew);
    Preconditions.checkState(replaced.addAll(column), "two rows replace one");
    return Batches.beside(
        flagged(column, true), new Batch(rows.columns().subList(0, width), rows.size()));
  }

  private Operator deletedRows() {
    long[] addresses = overlay.deleted().below(overlay.firstFragment()).toArray();
    Arrays.setAll(addresses, row -> moved.applyAsLong(addresses[row]));
    return SourceNode.addresses(addresses);
  }

  private static Batch deletes(Batch addresses, AddressSet replaced) {
    return flagged(replaced.without(addresses).column(0), false);
  }

  private static Batch flagged(Column addresses, boolean inserts) {
    Column flags = HeapColumn.repeat(DataType.BOOLEAN, inserts, addresses.size());
    return new Batch(List.of(addresses, flags), addresses.size());
  }
}

package io.lancejdbc.storage.define;

import com.google.common.collect.ImmutableList;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.sort.SortNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.SpooledRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.roaringbitmap.RoaringBitmap;

/** The new values of some rows, in any number, to be read in the order of the rows' addresses. */
final class NewValues implements AutoCloseable {
  private final ExecutionContext context;
  private final AddressSet addresses = new AddressSet();
  private SpooledRows rows;
  private long last = -1;
  private boolean ascending = true;

  NewValues(List<DataType> types, ExecutionContext context) {
    this.context = context;
    List<DataType> all =
        ImmutableList.<DataType>builder().add(DataType.BIGINT).addAll(types).build();
    rows = SpooledRows.empty(all, context.settings());
  }

  /**
   * Takes the addresses and values of a stream; returns false at an address that it has already.
   */
  boolean addAll(Operator source) {
    for (Batch batch = source.next(); batch != null; batch = source.next()) {
      context.cancellation().check();
      LongColumn some = batch.column(0).longs();
      if (!addresses.addAll(some)) {
        return false;
      }
      for (int row = 0; row < some.size(); row++) {
        ascending &= last < some.values()[row];
        last = some.values()[row];
      }
      rows = rows.plus(batch.decode(), UnaryOperator.identity());
    }
    return true;
  }

  AddressSet addresses() {
    return addresses;
  }

  Cursor open() {
    List<SortKey> order = List.of(new SortKey(0, false, false));
    return new Cursor((ascending ? rows : new SortNode(rows, order, List.of())).open(context));
  }

  @Override
  public void close() {
    rows.release();
  }

  /** Gives each row's values once. */
  static final class Cursor implements AutoCloseable {
    private final Operator source;
    private Batch batch = new Batch(List.of(), 0);
    private int next;

    private Cursor(Operator source) {
      this.source = source;
    }

    void skip(int count) {
      for (int left = count; left > 0; ) {
        left -= take(left).size();
      }
    }

    /**
     * Returns rows of addresses and values, in which those at some offsets have the next values.
     */
    Batch patch(Batch old, RoaringBitmap offsets) {
      long[] addresses = old.column(0).longs().values();
      int[] picked = new int[old.size()];
      int size = old.size();
      for (int row = 0; row < picked.length; row++) {
        picked[row] = offsets.contains(RowAddress.offset(addresses[row])) ? size++ : row;
      }
      List<Batch> parts = new ArrayList<>(List.of(old));
      for (int left = size - old.size(); left > 0; ) {
        Batch part = take(left);
        parts.add(part);
        left -= part.size();
      }
      List<Column> columns =
          new ArrayList<>(SpooledRows.concat(parts).take(picked, picked.length).columns());
      columns.set(0, old.column(0));
      return new Batch(columns, picked.length);
    }

    private Batch take(int limit) {
      if (next == batch.size()) {
        batch = Objects.requireNonNull(source.next());
        next = 0;
      }
      int count = Math.min(limit, batch.size() - next);
      next += count;
      return batch.slice(next - count, count);
    }

    @Override
    public void close() {
      source.close();
    }
  }
}

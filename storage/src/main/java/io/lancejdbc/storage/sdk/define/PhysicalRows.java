package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.RowAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.lance.FragmentMetadata;

/**
 * Turns the values of a table's rows into one value for every position in each fragment. A deleted
 * position gets NULL or, where that is not allowed, the value of a row nearby.
 */
final class PhysicalRows {
  private final Operator source;
  private final boolean nullable;
  private long[] addresses = new long[0];
  private HeapColumn values;
  private int next;

  /** Takes a stream, in stored order, of row addresses and values. It stays the caller's. */
  PhysicalRows(Operator source, DataType type, boolean nullable) {
    this.source = source;
    this.nullable = nullable;
    this.values = HeapColumn.of(type, List.of());
  }

  /** Returns the values of the next fragment, which must be read to their end. */
  Operator of(FragmentMetadata fragment) {
    long first = RowAddress.of(fragment.getId(), 0);
    AtomicLong address = new AtomicLong(first);
    return Streams.generate(
        () -> {
          int count =
              (int) Math.min(Batch.TARGET_ROWS, first + fragment.getPhysicalRows() - address.get());
          if (count == 0) {
            return null;
          }
          Batch batch = take(address.get(), count);
          address.addAndGet(batch.size());
          return batch;
        });
  }

  /** Tells whether every value has found its position. */
  boolean isDrained() {
    return !hasValue();
  }

  /** Returns the values from an address on: at least one, and at most {@code limit}. */
  private Batch take(long address, int limit) {
    boolean more = hasValue();
    int filler = nullable ? -1 : values.size() - 1;
    int[] rows = new int[limit];
    int count = 0;
    while (count < limit && (!more || next < values.size())) {
      rows[count] = more && addresses[next] == address + count ? next++ : filler;
      count++;
    }
    return new Batch(List.of(values.take(rows, count)), count);
  }

  private boolean hasValue() {
    if (next < values.size()) {
      return true;
    }
    Batch batch = source.next();
    if (batch != null) {
      addresses = batch.column(0).longs().values();
      values = batch.column(1).decode();
      next = 0;
    }
    return batch != null;
  }
}

package io.lancejdbc.storage.change;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** A set of row addresses, whose copies share the fragments that neither has changed. */
public final class AddressSet {
  private final Map<Integer, BitSet> offsets;
  private final Set<Integer> owned = new HashSet<>();
  private long size;

  public AddressSet() {
    this(new HashMap<>(), 0);
  }

  private AddressSet(Map<Integer, BitSet> offsets, long size) {
    this.offsets = offsets;
    this.size = size;
  }

  /** Returns a set to add to. This one must not change afterwards. */
  AddressSet copy() {
    return new AddressSet(new HashMap<>(offsets), size);
  }

  long size() {
    return size;
  }

  public Set<Integer> fragments() {
    return offsets.keySet();
  }

  public int count(int fragment) {
    return Objects.requireNonNull(offsets.get(fragment)).cardinality();
  }

  public int[] offsets(int fragment) {
    return Objects.requireNonNull(offsets.get(fragment)).stream().toArray();
  }

  /** Returns the addresses of rows that are committed, in ascending order. */
  public long[] stored() {
    return fragments().stream()
        .filter(UncommittedTable::isStored)
        .sorted()
        .flatMapToLong(
            fragment ->
                IntStream.of(offsets(fragment))
                    .mapToLong(offset -> ((long) fragment << Integer.SIZE) | offset))
        .toArray();
  }

  /** Adds the values that are not NULL, and tells whether all of them were new. */
  public boolean addAll(LongColumn addresses) {
    long[] values = addresses.values();
    int fragment = 0;
    BitSet rows = null;
    for (int row = 0; row < addresses.size(); row++) {
      if (addresses.isNull(row)) {
        continue;
      }
      if (rows == null || fragment != fragmentOf(values[row])) {
        fragment = fragmentOf(values[row]);
        rows = writable(fragment);
      }
      if (rows.get((int) values[row])) {
        return false;
      }
      rows.set((int) values[row]);
      size++;
    }
    return true;
  }

  /** Returns the rows whose last column holds an address that is not in this set. */
  Batch without(Batch batch) {
    if (size == 0) {
      return batch;
    }
    long[] addresses = batch.column(batch.columns().size() - 1).longs().values();
    int[] kept = new int[batch.size()];
    int count = 0;
    int fragment = -1;
    BitSet rows = null;
    for (int row = 0; row < kept.length; row++) {
      if (row == 0 || fragment != fragmentOf(addresses[row])) {
        fragment = fragmentOf(addresses[row]);
        rows = offsets.get(fragment);
      }
      if (rows == null || !rows.get((int) addresses[row])) {
        kept[count++] = row;
      }
    }
    return count == kept.length ? batch : batch.take(kept, count);
  }

  static int fragmentOf(long address) {
    return (int) (address >>> Integer.SIZE);
  }

  private BitSet writable(int fragment) {
    if (owned.add(fragment)) {
      offsets.compute(
          fragment, (id, old) -> old == null ? new BitSet() : BitSet.valueOf(old.toLongArray()));
    }
    return Objects.requireNonNull(offsets.get(fragment));
  }
}

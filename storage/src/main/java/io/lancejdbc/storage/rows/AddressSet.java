package io.lancejdbc.storage.rows;

import com.google.common.collect.Maps;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.format.RowAddress;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** A set of row addresses, with a bitmap for each fragment. */
public final class AddressSet {
  private final Map<Integer, BitSet> offsets;

  private long size;

  public AddressSet() {
    this(new HashMap<>(), 0);
  }

  private AddressSet(Map<Integer, BitSet> offsets, long size) {
    this.offsets = offsets;
    this.size = size;
  }

  /** Returns the union with a disjoint set. It shares bitmaps, so neither may change afterwards. */
  public AddressSet plus(AddressSet other) {
    Map<Integer, BitSet> all = new HashMap<>(offsets);
    other.offsets.forEach((fragment, rows) -> all.merge(fragment, rows, AddressSet::union));
    return new AddressSet(all, size + other.size);
  }

  private static BitSet union(BitSet first, BitSet second) {
    BitSet both = new BitSet(Math.max(first.length(), second.length()));
    both.or(first);
    both.or(second);
    return both;
  }

  /** Returns the addresses in the fragments before one. */
  public AddressSet below(int fragment) {
    Map<Integer, BitSet> kept = new HashMap<>(Maps.filterKeys(offsets, id -> id < fragment));
    return new AddressSet(kept, kept.values().stream().mapToLong(BitSet::cardinality).sum());
  }

  public long size() {
    return size;
  }

  /** Returns the ids of the fragments, in ascending order. */
  public List<Integer> fragments() {
    return offsets.keySet().stream().sorted().toList();
  }

  public int count(int fragment) {
    return Objects.requireNonNull(offsets.get(fragment)).cardinality();
  }

  public int[] offsets(int fragment) {
    return Objects.requireNonNull(offsets.get(fragment)).stream().toArray();
  }

  /** Returns the addresses in ascending order. */
  public long[] toArray() {
    return fragments().stream()
        .flatMapToLong(
            fragment ->
                IntStream.of(offsets(fragment))
                    .mapToLong(offset -> RowAddress.of(fragment, offset)))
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
      if (rows == null || fragment != RowAddress.fragment(values[row])) {
        fragment = RowAddress.fragment(values[row]);
        rows = offsets.computeIfAbsent(fragment, id -> new BitSet());
      }
      if (rows.get(RowAddress.offset(values[row]))) {
        return false;
      }
      rows.set(RowAddress.offset(values[row]));
      size++;
    }
    return true;
  }

  /** Adds rows of a fragment that are not in the set yet. */
  public void addAll(int fragment, RoaringBitmap rows) {
    BitSet known = offsets.computeIfAbsent(fragment, id -> new BitSet());
    for (int offset : rows) {
      known.set(offset);
    }
    size += rows.getCardinality();
  }

  /** Returns the rows whose last column holds an address that is not in this set. */
  public Batch without(Batch batch) {
    if (size == 0) {
      return batch;
    }
    long[] addresses = batch.column(batch.columns().size() - 1).longs().values();
    int[] kept = new int[batch.size()];
    int count = 0;
    int fragment = -1;
    BitSet rows = null;
    for (int row = 0; row < kept.length; row++) {
      if (row == 0 || fragment != RowAddress.fragment(addresses[row])) {
        fragment = RowAddress.fragment(addresses[row]);
        rows = offsets.get(fragment);
      }
      if (rows == null || !rows.get(RowAddress.offset(addresses[row]))) {
        kept[count++] = row;
      }
    }
    return count == kept.length ? batch : batch.take(kept, count);
  }
}

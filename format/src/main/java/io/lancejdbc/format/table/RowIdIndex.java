package io.lancejdbc.format.table;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.RowAddress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the live row that has a stable id. An updated row keeps its id, so the same id may also
 * belong to deleted rows, and the segments' ranges overlap.
 */
public final class RowIdIndex {
  /** Stands for the address of an id that no live row has. */
  public static final long ABSENT = -1;

  /** Sorted by their lowest ids, and searched as a binary tree whose root is the middle one. */
  private final List<Placed> segments = new ArrayList<>();

  /** The highest id in the subtree of each segment. */
  private final long[] highest;

  private record Placed(Segment ids, Fragment fragment, int start) {}

  RowIdIndex(List<Fragment> fragments) throws IOException {
    for (Fragment fragment : fragments) {
      int start = 0;
      for (Segment ids : fragment.rowIds().segments()) {
        segments.add(new Placed(ids, fragment, start));
        start += ids.count();
      }
    }
    segments.sort(Comparator.comparingLong(placed -> placed.ids().min()));
    highest = new long[segments.size()];
    noteHighest(0, highest.length);
  }

  private long noteHighest(int from, int to) {
    if (from == to) {
      return -1;
    }
    int root = (from + to) >>> 1;
    long below = Math.max(noteHighest(from, root), noteHighest(root + 1, to));
    highest[root] = Math.max(below, segments.get(root).ids().max());
    return highest[root];
  }

  /** Returns the {@link RowAddress} of the live row with an id, or {@link #ABSENT}. */
  public long address(long id, Cancellation cancellation) throws IOException {
    return find(id, 0, highest.length, cancellation);
  }

  private long find(long id, int from, int to, Cancellation cancellation) throws IOException {
    int root = (from + to) >>> 1;
    if (from == to || highest[root] < id) {
      return ABSENT;
    }
    Placed placed = segments.get(root);
    long address = ABSENT;
    if (placed.ids().min() <= id) {
      address = id <= placed.ids().max() ? liveAddress(placed, id, cancellation) : ABSENT;
      if (address == ABSENT) {
        address = find(id, root + 1, to, cancellation);
      }
    }
    return address == ABSENT ? find(id, from, root, cancellation) : address;
  }

  private static long liveAddress(Placed placed, long id, Cancellation cancellation)
      throws IOException {
    int within = placed.ids().offsetOf(id);
    int offset = placed.start() + within;
    Fragment fragment = placed.fragment();
    return within < 0
            || (fragment.hasDeletions() && fragment.deletions(cancellation).contains(offset))
        ? ABSENT
        : RowAddress.of(fragment.id(), offset);
  }
}

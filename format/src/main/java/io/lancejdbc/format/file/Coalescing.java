package io.lancejdbc.format.file;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Joins neighbouring ranges of a file on an object store into few requests. */
final class Coalescing {
  /** Transferring this much takes no time beside a request. */
  private static final long FREE_GAP_BYTES = 64 << 10;

  /** Transferring this much takes about as long as a request. */
  private static final long MAX_GAP_BYTES = 2 << 20;

  /** So few requests run side by side in the time of one, and are not worth joining. */
  private static final int FEW_REQUESTS = 8;

  private static final long MAX_REQUEST_BYTES = 16 << 20;

  /** Bounds the memory that goes to bytes which nobody wants. */
  private static final long MAX_WASTED_BYTES =
      Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);

  private Coalescing() {}

  static List<ByteRange> of(List<ByteRange> wanted) {
    List<ByteRange> sorted = new ArrayList<>(wanted);
    sorted.sort(Comparator.comparingLong(ByteRange::position));
    List<ByteRange> apart = joined(sorted, 0);
    long[] gaps = new long[apart.size() - 1];
    Arrays.setAll(gaps, i -> Math.max(0, apart.get(i + 1).position() - apart.get(i).end()));
    Arrays.sort(gaps);
    long widest = 0;
    long wasted = 0;
    for (int i = 0; i < gaps.length && wasted + gaps[i] <= MAX_WASTED_BYTES; i++) {
      if (gaps[i] > (apart.size() - i > FEW_REQUESTS ? MAX_GAP_BYTES : FREE_GAP_BYTES)) {
        break;
      }
      wasted += gaps[i];
      widest = i + 1 < gaps.length && gaps[i + 1] == gaps[i] ? widest : gaps[i];
    }
    return joined(apart, widest);
  }

  private static List<ByteRange> joined(List<ByteRange> sorted, long maxGap) {
    List<ByteRange> joined = new ArrayList<>();
    ByteRange current = sorted.get(0);
    for (ByteRange next : sorted) {
      long size = Math.max(current.end(), next.end()) - current.position();
      boolean overlaps = next.position() < current.end();
      if (overlaps || (next.position() - current.end() <= maxGap && size <= MAX_REQUEST_BYTES)) {
        current = new ByteRange(current.position(), size);
      } else {
        joined.add(current);
        current = next;
      }
    }
    joined.add(current);
    return joined;
  }
}

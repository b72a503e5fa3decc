package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.hash.Hashes;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The offsets of some rows by the hash of their key. */
public final class KeyHashes {
  /** An entry for each row, and a bucket for every two to four. */
  public static final int MAX_ROW_BYTES = 6;

  /** Reading one row by its offset costs as much as scanning about this many. */
  private static final int FETCH_COST_ROWS = 16;

  private static final int MIN_COMMON_ROWS = 1_000;

  /** Where the entries of each bucket begin, and then their number. */
  private final int[] starts;

  /** Each holds an offset in its low bits, and more bits of the hash in the others. */
  private final int[] entries;

  private final int offsetMask;

  public KeyHashes(long[] hashes) {
    offsetMask = -1 >>> Integer.numberOfLeadingZeros(hashes.length | 1);
    starts = new int[Integer.highestOneBit(hashes.length / 2 | 1) + 1];
    entries = new int[hashes.length];
    for (long hash : hashes) {
      starts[bucket(hash)]++;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    for (int offset = hashes.length - 1; offset >= 0; offset--) {
      entries[--starts[bucket(hashes[offset])]] = ((int) hashes[offset] & ~offsetMask) | offset;
    }
  }

  public static long[] hashesOf(Batch keys) {
    long[] hashes = new long[keys.size()];
    Hashes.hash(keys.columns().stream().map(Column::decode).toList(), hashes.length, hashes);
    return hashes;
  }

  /** Tells whether so many rows may have one of some hashes that a scan finds them faster. */
  public boolean isCommon(long[] hashes) {
    long rows = 0;
    for (long hash : hashes) {
      rows += starts[bucket(hash) + 1] - starts[bucket(hash)];
    }
    return rows > Math.max(MIN_COMMON_ROWS, entries.length / FETCH_COST_ROWS);
  }

  private int bucket(long hash) {
    return (int) (hash >>> Integer.SIZE) & (starts.length - 2);
  }

  /** Returns the rows that have one of some hashes, and rarely another; null for none. */
  public @Nullable RoaringBitmap find(long[] hashes) {
    RoaringBitmap found = null;
    for (long hash : hashes) {
      int bucket = bucket(hash);
      for (int i = starts[bucket]; i < starts[bucket + 1]; i++) {
        if (((entries[i] ^ (int) hash) & ~offsetMask) == 0) {
          found = found == null ? new RoaringBitmap() : found;
          found.add(entries[i] & offsetMask);
        }
      }
    }
    return found;
  }

  public long bytes() {
    return (long) Integer.BYTES * (starts.length + entries.length);
  }
}

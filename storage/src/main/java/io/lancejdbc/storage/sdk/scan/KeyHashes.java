package io.lancejdbc.storage.sdk.scan;

import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The offsets of a fragment's rows, the deleted ones included, by the hash of their key. */
final class KeyHashes {
  /** An entry for each row, and a bucket for every two to four. */
  static final int MAX_ROW_BYTES = 6;

  /** Where the entries of each bucket begin, and then their number. */
  private final int[] starts;

  /** Each holds an offset in its low bits, and more bits of the hash in the others. */
  private final int[] entries;

  private final int offsetMask;

  KeyHashes(long[] hashes) {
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

  private int bucket(long hash) {
    return (int) (hash >>> Integer.SIZE) & (starts.length - 2);
  }

  /** Returns the rows that have one of some hashes, and rarely another; null for none. */
  @Nullable RoaringBitmap find(long[] hashes) {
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

  long bytes() {
    return (long) Integer.BYTES * (starts.length + entries.length);
  }
}

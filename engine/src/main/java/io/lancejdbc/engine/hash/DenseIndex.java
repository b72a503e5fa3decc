package io.lancejdbc.engine.hash;

/** The ids of one integer key in an array indexed by value, for values that lie close together. */
final class DenseIndex {
  private static final int MAX_SLOTS_PER_KEY = 12;
  private static final int MIN_SLOTS = 1024;
  private static final int MAX_SLOTS = 1 << 28;

  /** Keeps all differences of values far from overflow. */
  private static final long MAX_MAGNITUDE = 1L << 61;

  /** One more than the id of {@code base + index}, or 0. */
  private int[] slots = new int[0];

  private long base;
  private long lowest = Long.MAX_VALUE;
  private long highest = Long.MIN_VALUE;
  private int nullId = -1;

  /** Extends the array to cover these words, unless they are too sparse for the number of keys. */
  boolean cover(long[] words, int count, long keyCount) {
    long low = lowest;
    long high = highest;
    for (int row = 0; row < count; row++) {
      long word = words[row];
      if ((word < low || word > high) && word != KeyWords.NULL) {
        low = Math.min(low, word);
        high = Math.max(high, word);
      }
    }
    if (low == lowest && high == highest) {
      return true;
    }
    if (low < -MAX_MAGNITUDE
        || high > MAX_MAGNITUDE
        || high - low >= Math.min(MAX_SLOTS, MIN_SLOTS + MAX_SLOTS_PER_KEY * keyCount)
        || (low <= KeyWords.NULL + MAX_SLOTS && high >= KeyWords.NULL - MAX_SLOTS)) {
      return false;
    }
    if (low < base || high >= base + slots.length) {
      widen(low, high);
    }
    lowest = low;
    highest = high;
    return true;
  }

  /**
   * Finds covered words, and appends the new ones to {@code keys}, which has room for them.
   *
   * @return the new number of keys
   */
  int findOrAdd(long[] words, int count, int[] ids, long[] keys, int keyCount) {
    int[] table = slots;
    long first = base;
    int size = keyCount;
    for (int row = 0; row < count; row++) {
      long word = words[row];
      if (word == KeyWords.NULL) {
        if (nullId < 0) {
          nullId = size;
          keys[size++] = word;
        }
        ids[row] = nullId;
        continue;
      }
      int index = (int) (word - first);
      int entry = table[index];
      if (entry == 0) {
        keys[size++] = word;
        table[index] = size;
        entry = size;
      }
      ids[row] = entry - 1;
    }
    return size;
  }

  void find(long[] words, int count, int[] ids) {
    int[] table = slots;
    long first = base;
    for (int row = 0; row < count; row++) {
      long index = words[row] - first;
      if (index >= 0 && index < table.length) {
        ids[row] = table[(int) index] - 1;
      } else {
        ids[row] = words[row] == KeyWords.NULL ? nullId : -1;
      }
    }
  }

  long estimatedBytes() {
    return (long) Integer.BYTES * slots.length;
  }

  private void widen(long low, long high) {
    int span = (int) (high - low + 1);
    boolean first = slots.length == 0;
    int slack = first ? 0 : span / 2;
    long newBase = low < base ? low - slack : first ? low : base;
    long newEnd = high >= base + slots.length || first ? high + 1 + slack : base + slots.length;
    int[] wider = new int[(int) (newEnd - newBase)];
    if (!first) {
      System.arraycopy(slots, 0, wider, (int) (base - newBase), slots.length);
    }
    slots = wider;
    base = newBase;
  }
}

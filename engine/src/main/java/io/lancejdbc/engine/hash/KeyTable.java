package io.lancejdbc.engine.hash;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each distinct key an id, counting from 0 in order of first appearance. NULL equals NULL,
 * the two zeros are equal, and NaN equals NaN.
 *
 * <p>A key is one {@linkplain KeyWords word} for each column. The index is open addressing with
 * linear probing, or an array while a single integer key stays dense.
 */
public final class KeyTable {
  static final int UNSETTLED = -2;

  private static final int ABSENT = -1;
  private static final int MIN_SLOTS = 16;

  /** Up to this size a table is kept very sparse, so that almost no key needs a second probe. */
  private static final int ROOMY_SLOTS = 4096;

  private static final int MAX_SLOTS = 1 << 30;
  private static final int[] NO_COLUMNS = {};

  private final List<DataType> types;
  private final int width;
  private final @Nullable StoredKeys[] stored;

  /** The columns that have stored values. */
  private int[] inexactColumns = NO_COLUMNS;

  /** The words of each key, side by side. */
  private long[] keyWords = new long[0];

  /**
   * Each slot is 0 if empty. Otherwise its low bits are an id plus one, and its high bits a hash
   * tag.
   */
  private int[] slots = new int[MIN_SLOTS];

  private @Nullable DenseIndex dense;
  private int size;

  private KeyTable(List<DataType> types) {
    this.types = List.copyOf(types);
    width = types.size();
    stored = new StoredKeys[width];
    dense = mayBeDense() ? new DenseIndex() : null;
  }

  public static KeyTable create(List<DataType> keyTypes) {
    return new KeyTable(keyTypes);
  }

  /** Writes the id of each row's key, and adds the keys that are new. */
  public void findOrAdd(List<HeapColumn> keys, int count, int[] idsOut) {
    long[][] words = new long[width][];
    for (int column = 0; column < width; column++) {
      KeyWords encoded = KeyWords.of(keys.get(column), count);
      words[column] = encoded.words();
      if (!encoded.exact() && stored[column] == null) {
        storeValues(column);
      }
    }
    if (dense != null && !(mayBeDense() && dense.cover(words[0], count, (long) size + count))) {
      dense = null;
      rehash();
    }
    DenseIndex index = dense;
    if (index != null) {
      reserveKeys(count);
      size = index.findOrAdd(words[0], count, idsOut, keyWords, size);
      return;
    }
    int slotCount = slots.length;
    probe(keys, words, count, idsOut, true);
    if (isCrowded()) {
      OutOfLine.run(this::rehash);
    }
    if (slots.length > slotCount && mayBeDense()) {
      tryDense();
    }
  }

  /** Adds keys, and returns the positions of the rows that were new to the table. */
  public int[] addNew(List<HeapColumn> keys, int count) {
    int known = size;
    int[] ids = new int[count];
    findOrAdd(keys, count, ids);
    int[] rows = new int[size - known];
    for (int row = 0, found = 0; found < rows.length; row++) {
      if (ids[row] == known + found) {
        rows[found++] = row;
      }
    }
    return rows;
  }

  /** Writes the id of each row's key, or -1. Many threads may call this once adding has ended. */
  public void find(List<HeapColumn> keys, int count, int[] idsOut) {
    long[][] words = new long[width][];
    List<HeapColumn> unconfirmed = new ArrayList<>(0);
    for (int column = 0; column < width; column++) {
      KeyWords encoded = KeyWords.of(keys.get(column), count);
      words[column] = encoded.words();
      // The digest of a long string differs from every exact word.
      if (!encoded.exact()
          && stored[column] == null
          && !(keys.get(column) instanceof BytesColumn)) {
        unconfirmed.add(keys.get(column));
      }
    }
    if (dense != null) {
      dense.find(words[0], count, idsOut);
    } else {
      probe(keys, words, count, idsOut, false);
    }
    for (HeapColumn column : unconfirmed) {
      for (int row = 0; row < count; row++) {
        if (idsOut[row] >= 0 && !KeyWords.isExact(column, row)) {
          idsOut[row] = ABSENT;
        }
      }
    }
  }

  public int size() {
    return size;
  }

  /** Returns all keys in the order of their ids. */
  public List<HeapColumn> keys() {
    return keys(0, size);
  }

  /** Returns the keys of a range of ids. */
  public List<HeapColumn> keys(int start, int count) {
    List<HeapColumn> columns = new ArrayList<>(width);
    for (int column = 0; column < width; column++) {
      StoredKeys values = stored[column];
      columns.add(values != null ? values.slice(start, count) : decode(column, start, count));
    }
    return columns;
  }

  public long estimatedBytes() {
    long bytes = (long) Long.BYTES * keyWords.length + (long) Integer.BYTES * slots.length;
    for (int column : inexactColumns) {
      bytes += storedKeys(column).estimatedBytes();
    }
    return dense == null ? bytes : bytes + dense.estimatedBytes();
  }

  /**
   * Looks up keys. Most rows find theirs in the first slot, in branch-free loops whose cache misses
   * overlap. The other rows follow one by one, which keeps new ids in order.
   */
  private void probe(List<HeapColumn> keys, long[][] words, int count, int[] ids, boolean add) {
    long[] hashes = new long[count];
    for (long[] column : words) {
      OutOfLine.run(() -> Hashes.combineAll(hashes, column, count));
    }
    HeapColumn[] columns = keys.toArray(new HeapColumn[0]);
    OutOfLine.run(() -> guess(hashes, count, ids));
    for (int i = 0; i < width; i++) {
      int column = i;
      OutOfLine.run(() -> rejectOtherWords(column, words[column], count, ids));
    }
    for (int column : inexactColumns) {
      OutOfLine.run(() -> storedKeys(column).rejectUnconfirmed(columns[column], count, ids));
    }
    int[] unsettled = OutOfLine.get(() -> rowsUpTo(add ? ABSENT : UNSETTLED, ids, count));
    for (int done = 0; done < unsettled.length; ) {
      int start = done;
      int end = add ? done + makeRoom(unsettled.length - done) : unsettled.length;
      OutOfLine.run(
          () -> {
            for (int i = start; i < end; i++) {
              int row = unsettled[i];
              ids[row] = search(hashes[row], columns, words, row, add);
            }
          });
      done = end;
    }
  }

  private static int[] rowsUpTo(int highestId, int[] ids, int count) {
    int found = 0;
    for (int row = 0; row < count; row++) {
      found += (ids[row] - highestId - 1) >>> (Integer.SIZE - 1);
    }
    int[] rows = new int[found];
    for (int row = 0, next = 0; next < found; row++) {
      rows[next] = row;
      next += (ids[row] - highestId - 1) >>> (Integer.SIZE - 1);
    }
    return rows;
  }

  /** Writes the id in each row's first slot, or ABSENT, or UNSETTLED if its tag differs. */
  private void guess(long[] hashes, int count, int[] ids) {
    int[] table = slots;
    int mask = table.length - 1;
    int shift = Long.numberOfLeadingZeros(mask);
    for (int row = 0; row < count; row++) {
      int entry = table[(int) (hashes[row] >>> shift)];
      int taken = isNotZero(entry);
      int otherTag = taken & isNotZero((entry ^ (int) hashes[row]) & ~mask);
      ids[row] = ((entry & mask & ~otherTag) - 1) + otherTag;
    }
  }

  /** Returns -1 or 0. */
  private static int isNotZero(int value) {
    return (value | -value) >> (Integer.SIZE - 1);
  }

  private void rejectOtherWords(int column, long[] words, int count, int[] ids) {
    long[] known = keyWords;
    for (int row = 0; size > 0 && row < count; row++) {
      int id = ids[row];
      int guessed = ~(id >> (Integer.SIZE - 1));
      if (((known[(id & guessed) * width + column] ^ words[row]) & guessed) != 0) {
        ids[row] = UNSETTLED;
      }
    }
  }

  private int search(long hash, HeapColumn[] columns, long[][] words, int row, boolean add) {
    int[] table = slots;
    int mask = table.length - 1;
    int tag = (int) hash & ~mask;
    int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
    for (int entry = table[slot]; entry != 0; entry = table[slot]) {
      if ((entry & ~mask) == tag && matches((entry & mask) - 1, columns, words, row)) {
        return (entry & mask) - 1;
      }
      slot = (slot + 1) & mask;
    }
    if (!add) {
      return ABSENT;
    }
    append(columns, words, row);
    table[slot] = tag | size;
    return size - 1;
  }

  private boolean matches(int id, HeapColumn[] columns, long[][] words, int row) {
    int first = id * width;
    for (int column = 0; column < width; column++) {
      if (keyWords[first + column] != words[column][row]) {
        return false;
      }
    }
    for (int column : inexactColumns) {
      if (!storedKeys(column).confirms(id, columns[column], row)) {
        return false;
      }
    }
    return true;
  }

  private void append(HeapColumn[] columns, long[][] words, int row) {
    for (int column = 0; column < width; column++) {
      keyWords[size * width + column] = words[column][row];
    }
    for (int column : inexactColumns) {
      storedKeys(column).append(columns[column], row);
    }
    size++;
  }

  /** Returns how many of the wanted rows can be added before the table has to grow again. */
  private int makeRoom(int wanted) {
    if (isCrowded()) {
      OutOfLine.run(this::rehash);
    }
    // Allowing slightly more than half full avoids many short batches just before the table
    // grows.
    int room = Math.min(wanted, slots.length / 2 + slots.length / 8 - size);
    reserveKeys(room);
    return room;
  }

  private boolean isCrowded() {
    return size >= slots.length / (slots.length < ROOMY_SLOTS ? 16 : 2);
  }

  private void reserveKeys(int more) {
    long needed = ((long) size + more) * width;
    if (needed > keyWords.length) {
      if (needed > MAX_SLOTS) {
        throw tooManyKeys();
      }
      keyWords = Arrays.copyOf(keyWords, (int) Math.max(needed, keyWords.length * 3L / 2));
    }
  }

  private void rehash() {
    if (size >= MAX_SLOTS / 2) {
      throw tooManyKeys();
    }
    int keys = Integer.highestOneBit(Math.max(1, size));
    int[] table = new int[(int) Math.max(4L * keys, Math.min(ROOMY_SLOTS, 32L * keys))];
    int mask = table.length - 1;
    int shift = Long.numberOfLeadingZeros(mask);
    for (int id = 0; id < size; id++) {
      long hash = 0;
      for (int column = 0; column < width; column++) {
        hash = Hashes.combine(hash, keyWords[id * width + column]);
      }
      int slot = (int) (hash >>> shift);
      while (table[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      table[slot] = ((int) hash & ~mask) | (id + 1);
    }
    slots = table;
  }

  private boolean mayBeDense() {
    return width == 1 && types.get(0).storage() == TypeKind.Storage.LONG && stored[0] == null;
  }

  /** Keys that arrive in no order look sparse until enough of them have been seen. */
  private void tryDense() {
    DenseIndex index = new DenseIndex();
    if (index.cover(keyWords, size, size)) {
      index.findOrAdd(keyWords, size, new int[size], keyWords, 0);
      dense = index;
      slots = new int[MIN_SLOTS];
    }
  }

  private void storeValues(int column) {
    stored[column] = StoredKeys.of(decode(column, 0, size));
    inexactColumns = Arrays.copyOf(inexactColumns, inexactColumns.length + 1);
    inexactColumns[inexactColumns.length - 1] = column;
  }

  private StoredKeys storedKeys(int column) {
    return Objects.requireNonNull(stored[column]);
  }

  private HeapColumn decode(int column, int start, int count) {
    return KeyWords.decode(types.get(column), keyWords, start * width + column, width, count);
  }

  private static QueryException tooManyKeys() {
    return SqlState.MEMORY_LIMIT.error(
        "Too many distinct keys for one hash table; lower memory_limit so that the query spills");
  }
}

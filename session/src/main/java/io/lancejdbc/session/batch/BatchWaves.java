package io.lancejdbc.session.batch;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.hash.KeyTable;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups statements into waves. No two statements of a wave touch the same row, and each comes
 * after the earlier ones that touch its rows, so running the waves in turn equals running the
 * statements in turn.
 */
final class BatchWaves {
  private static final int MAX_TOUCHED_ROWS = 1 << 21;

  /**
   * Statements that can run as one.
   *
   * @param revisits whether earlier waves have changed every row that these touch
   */
  @SuppressWarnings("ArrayRecordComponent")
  // Waves are never compared.
  record Wave(int[] statements, boolean revisits) {}

  private BatchWaves() {}

  /**
   * Returns the waves, or null if the statements touch too many rows to tell.
   *
   * @param touched a row for each row that a statement touches, with its ordinal as the last column
   * @param identity the columns that tell which row that is
   * @param changesAll whether a statement changes every row that it touches
   * @param ordered whether no statement may pass another, as they may meet in a unique key
   */
  static @Nullable List<Wave> of(
      Operator touched,
      List<Integer> identity,
      int statements,
      boolean changesAll,
      boolean ordered) {
    LongStream.Builder touches = LongStream.builder();
    KeyTable rows = null;
    int count = 0;
    for (Batch batch = touched.next(); batch != null; batch = touched.next()) {
      count += batch.size();
      if (count > MAX_TOUCHED_ROWS) {
        return null;
      }
      List<HeapColumn> keys = Batches.heapColumns(Batches.select(batch, identity));
      rows = rows == null ? KeyTable.create(keys.stream().map(HeapColumn::type).toList()) : rows;
      int[] ids = new int[batch.size()];
      rows.findOrAdd(keys, ids.length, ids);
      long[] ordinals = batch.column(batch.columns().size() - 1).longs().values();
      for (int i = 0; i < ids.length; i++) {
        touches.add((ordinals[i] << Integer.SIZE) | ids[i]);
      }
    }
    BitSet firstVisits = new BitSet();
    int[] waves = assign(touches.build().sorted().toArray(), statements, ordered, firstVisits);
    return IntStream.range(0, statements)
        .boxed()
        .collect(
            Collectors.groupingBy(ordinal -> waves[ordinal], TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            wave ->
                new Wave(
                    Ints.toArray(wave.getValue()), changesAll && !firstVisits.get(wave.getKey())))
        .toList();
  }

  /**
   * Returns each statement's wave, from sorted pairs of an ordinal and a row's number.
   *
   * @param firstVisits gets the waves that are the first to touch some row
   */
  private static int[] assign(long[] touches, int statements, boolean ordered, BitSet firstVisits) {
    int[] waves = new int[statements];
    int[] firstFree = new int[touches.length];
    int start = 0;
    int earliest = 0;
    while (start < touches.length) {
      int ordinal = (int) (touches[start] >>> Integer.SIZE);
      int end = start;
      waves[ordinal] = earliest;
      while (end < touches.length && touches[end] >>> Integer.SIZE == ordinal) {
        waves[ordinal] = Math.max(waves[ordinal], firstFree[(int) touches[end++]]);
      }
      earliest = ordered ? waves[ordinal] : 0;
      while (start < end) {
        int row = (int) touches[start++];
        if (firstFree[row] == 0) {
          firstVisits.set(waves[ordinal]);
        }
        firstFree[row] = waves[ordinal] + 1;
      }
    }
    return waves;
  }
}

package io.lancejdbc.storage.sdk.scan;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.search.Sketches;
import io.lancejdbc.storage.search.VectorSketch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps sketches for the whole process, until the heap is needed for something else. */
record SketchCache(FragmentVectors column) implements Sketches {
  private static final long MAX_BYTES = Math.min(2L << 30, Runtime.getRuntime().maxMemory() / 8);

  /** Sketching a row costs about as much as comparing it so many times. */
  private static final int PRICE = 4;

  private static final int MAX_COLUMNS = 1_000;

  private static final Cache<Object, VectorSketch> SKETCHES =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .softValues()
          .maximumWeight(MAX_BYTES)
          .weigher((Object key, VectorSketch sketch) -> Ints.saturatedCast(sketch.bytes()))
          .build();

  /** For each column, the comparisons that no sketch has been paid with yet. */
  private static final Cache<Object, AtomicLong> CREDITS =
      CacheBuilder.newBuilder().maximumSize(MAX_COLUMNS).build();

  /** While one search sketches, the others go on without. */
  private static final Lock SKETCHING = new ReentrantLock();

  @Override
  public void compared(long rows) {
    credit().addAndGet(rows);
  }

  private AtomicLong credit() {
    return CREDITS.asMap().computeIfAbsent(column.key(), key -> new AtomicLong());
  }

  @Override
  public @Nullable Map<Integer, VectorSketch> all() {
    Map<Integer, VectorSketch> found = new HashMap<>();
    List<Fragment> missing = new ArrayList<>();
    long bytes = 0;
    long missingRows = 0;
    for (Fragment fragment : column.fragments()) {
      VectorSketch sketch = SKETCHES.getIfPresent(column.key(fragment));
      int rows = column.rows(fragment);
      bytes += VectorSketch.bytes(rows, column.dimension());
      if (sketch != null) {
        found.put(fragment.id(), sketch);
      } else if (rows > 0) {
        missing.add(fragment);
        missingRows += rows;
      }
    }
    if (missing.isEmpty()) {
      return found;
    }
    if (bytes > MAX_BYTES
        || credit().get() < PRICE * missingRows
        || !hasRoom(VectorSketch.bytes(missingRows, column.dimension()))
        || !SKETCHING.tryLock()) {
      return null;
    }
    try {
      for (Fragment fragment : missing) {
        VectorSketch sketch = sketch(fragment);
        SKETCHES.put(column.key(fragment), sketch);
        found.put(fragment.id(), sketch);
      }
      credit().addAndGet(-PRICE * missingRows);
      return found;
    } finally {
      SKETCHING.unlock();
    }
  }

  private static boolean hasRoom(long bytes) {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() > 2 * bytes;
  }

  private VectorSketch sketch(Fragment fragment) {
    List<VectorSketch> made = new ArrayList<>();
    column.read(
        fragment,
        (first, vectors) -> {
          if (made.isEmpty()) {
            List<VectorValue> sample = vectors.stream().flatMap(Stream::ofNullable).toList();
            made.add(new VectorSketch(column.rows(fragment), column.dimension(), sample));
          }
          for (int i = 0; i < vectors.size(); i++) {
            VectorValue vector = vectors.get(i);
            if (vector != null) {
              made.get(0).set(first + i, vector);
            }
          }
        });
    return made.get(0);
  }
}

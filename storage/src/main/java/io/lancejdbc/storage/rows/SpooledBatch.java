package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** One batch of {@link SpooledRows}, on the heap or in the spool, which can be searched by hash. */
final class SpooledBatch {
  /** Fewer rows are tested as fast as they are looked up. */
  private static final int MIN_HASHED_ROWS = 64;

  private final Supplier<Operator> rows;
  private final int size;

  /** By the positions of the key's columns. */
  private final Map<List<Integer>, KeyHashes> hashes = new ConcurrentHashMap<>(2);

  SpooledBatch(Supplier<Operator> rows, int size) {
    this.rows = rows;
    this.size = size;
  }

  Operator read() {
    return Streams.lazy(rows);
  }

  /** Returns at least the rows whose key has one of some hashes; null if there are none. */
  @Nullable Operator find(List<Integer> key, long[] wanted) {
    if (size < MIN_HASHED_ROWS) {
      return read();
    }
    RoaringBitmap found = hashes.computeIfAbsent(key, this::hash).find(wanted);
    if (found == null) {
      return null;
    }
    return Streams.lazy(
        () -> Streams.of(List.of(whole().take(found.toArray(), found.getCardinality()))));
  }

  private KeyHashes hash(List<Integer> key) {
    return new KeyHashes(KeyHashes.hashesOf(Batches.select(whole(), key)));
  }

  private Batch whole() {
    List<Batch> parts = new ArrayList<>();
    try (Operator stream = rows.get()) {
      for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
        parts.add(batch.decode());
      }
    }
    return SpooledRows.concat(parts);
  }
}

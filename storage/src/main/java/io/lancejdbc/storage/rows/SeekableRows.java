package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Rows that are found by their position: the first ones on the heap, and the rest in a spool. */
public final class SeekableRows implements AutoCloseable {
  private final Spool spool;
  private final NavigableMap<Long, Supplier<Batch>> byFirstRow = new TreeMap<>();
  private long size;
  private long bytes;

  /** A batch, and the position of its first row. */
  public record Page(long firstRow, Batch rows) {}

  public SeekableRows(List<DataType> types, ExecutionSettings settings) {
    this.spool = new Spool(types, settings, SpooledRows.SHARE_OF_LIMIT);
  }

  public long size() {
    return size;
  }

  public void add(Batch rows) {
    for (Batch piece : SpooledRows.pieces(rows)) {
      Batch compact = Batches.compact(piece);
      bytes += Batches.retainedBytes(compact);
      byFirstRow.put(size, bytes <= spool.maxHeapBytes() ? () -> compact : spill(compact));
      size += piece.size();
    }
  }

  private Supplier<Batch> spill(Batch rows) {
    Supplier<Operator> written = spool.write(List.of(rows)).get(0)::read;
    return () -> {
      try (Operator blocks = written.get()) {
        return SpooledRows.concat(
            Stream.generate(blocks::next).takeWhile(Objects::nonNull).toList());
      }
    };
  }

  /** Returns the page of a row, which counts from 0 and must exist. */
  public Page pageOf(long row) {
    Map.Entry<Long, Supplier<Batch>> page = Objects.requireNonNull(byFirstRow.floorEntry(row));
    return new Page(page.getKey(), page.getValue().get());
  }

  @Override
  public void close() {
    byFirstRow.clear();
    spool.close();
  }
}

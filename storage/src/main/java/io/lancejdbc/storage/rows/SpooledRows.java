package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.buffer.HeapColumns;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An immutable sequence of rows: the older ones in a spool, and the newer ones on the heap. */
public record SpooledRows(Spool spool, List<SpooledBatch> spilled, List<HeapBatch> onHeap)
    implements PlanNode {
  static final int SHARE_OF_LIMIT = 8;

  record HeapBatch(Batch rows, long bytes, SpooledBatch searchable) {
    static HeapBatch of(Batch rows) {
      Batch compact = Batches.compact(rows);
      return new HeapBatch(
          compact,
          RowEncoder.bytes(compact),
          new SpooledBatch(() -> Streams.of(List.of(compact)), compact.size()));
    }
  }

  /** Begins a sequence with a spool of its own. */
  public static SpooledRows empty(List<DataType> types, ExecutionSettings settings) {
    return empty(types, settings, SHARE_OF_LIMIT);
  }

  /** Begins a sequence whose heap takes at most one part in so many of the memory limit. */
  static SpooledRows empty(List<DataType> types, ExecutionSettings settings, int shareOfLimit) {
    return new SpooledRows(new Spool(types, settings, shareOfLimit), List.of(), List.of());
  }

  /** Releases the spool, which all sequences that came from the same empty one share. */
  public void release() {
    spool.close();
  }

  /**
   * Appends rows. Small batches are merged with others of their size, so that many small appends
   * stay cheap to make and to read.
   *
   * @param prune gives the rows of a batch that are still wanted
   */
  public SpooledRows plus(Batch rows, UnaryOperator<Batch> prune) {
    List<HeapBatch> parts = new ArrayList<>(onHeap);
    Batch last = withOwnBlobs(rows);
    while (!parts.isEmpty()) {
      Batch before = parts.get(parts.size() - 1).rows();
      if (before.size() > 2 * last.size() || before.size() + last.size() > Batch.TARGET_ROWS) {
        break;
      }
      parts.remove(parts.size() - 1);
      last = concat(List.of(prune.apply(before), last));
    }
    parts.add(HeapBatch.of(last));
    return new SpooledRows(spool, spilled, parts).beside(0);
  }

  public long heapBytes() {
    return onHeap.stream().mapToLong(HeapBatch::bytes).sum();
  }

  /** Spools the newer rows if they do not fit the share of heap of which others hold some bytes. */
  public SpooledRows beside(long otherBytes) {
    if (heapBytes() + otherBytes <= spool.maxHeapBytes()) {
      return this;
    }
    List<SpooledBatch> ranges = new ArrayList<>(spilled);
    ranges.addAll(spool.write(onHeap.stream().map(HeapBatch::rows).toList()));
    return new SpooledRows(spool, ranges, List.of());
  }

  /**
   * Loads blobs, since their table may be dropped before the commit. Those too large for the heap
   * are read straight afterwards, when they are spooled.
   */
  private Batch withOwnBlobs(Batch rows) {
    if (rows.columns().stream().noneMatch(column -> column.type().contains(TypeKind.BLOB))
        || RowEncoder.bytes(rows) > spool.maxHeapBytes()) {
      return rows;
    }
    return new Batch(rows.columns().stream().map(SpooledRows::loaded).toList(), rows.size());
  }

  private static Column loaded(Column column) {
    return column.type().contains(TypeKind.BLOB)
        ? NestedValues.replace(
            column.decode(),
            TypeKind.BLOB,
            DataType.BLOB,
            blob -> BlobValue.of(((BlobValue) blob).readAll()))
        : column;
  }

  /** Decodes rows, and cuts them into batches that are cheap to spill and to read back. */
  public static List<Batch> pieces(Batch rows) {
    Batch decoded = rows.decode();
    int step = Batches.rowsPerBatch(rows.size(), RowEncoder.bytes(decoded));
    List<Batch> pieces = new ArrayList<>();
    for (int start = 0; start < rows.size(); start += step) {
      pieces.add(decoded.slice(start, Math.min(step, rows.size() - start)).decode());
    }
    return pieces;
  }

  public static Batch concat(List<Batch> batches) {
    if (batches.size() == 1) {
      return batches.get(0);
    }
    List<Column> columns = new ArrayList<>();
    for (Column first : batches.get(0).columns()) {
      int i = columns.size();
      List<HeapColumn> parts = batches.stream().map(batch -> batch.column(i).decode()).toList();
      columns.add(HeapColumns.concat(first.type(), parts));
    }
    return new Batch(columns, batches.stream().mapToInt(Batch::size).sum());
  }

  public Operator read() {
    return Streams.concat(batches().map(SpooledBatch::read).toList());
  }

  /** Returns at least the rows that have one of some keys in some columns, in their order. */
  public Operator find(List<Integer> columns, ListedKeys keys) {
    long[] hashes = keys.hashes();
    return Streams.concat(
        batches().map(batch -> batch.find(columns, hashes)).filter(Objects::nonNull).toList());
  }

  private Stream<SpooledBatch> batches() {
    return Stream.concat(spilled.stream(), onHeap.stream().map(HeapBatch::searchable));
  }

  @Override
  public List<DataType> outputTypes() {
    return spool.types();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "UncommittedRows";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return read();
  }
}

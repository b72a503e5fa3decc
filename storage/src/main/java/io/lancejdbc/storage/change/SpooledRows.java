package io.lancejdbc.storage.change;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.buffer.HeapColumns;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** An immutable sequence of rows: the older ones in a spool, and the newer ones on the heap. */
public record SpooledRows(Spool spool, List<Supplier<Operator>> spilled, List<Held> held)
    implements PlanNode {
  record Held(Batch rows, long bytes) {
    static Held of(Batch rows) {
      Batch compact = Batches.compact(rows);
      return new Held(compact, RowEncoder.bytes(compact));
    }
  }

  SpooledRows(Spool spool) {
    this(spool, List.of(), List.of());
  }

  /**
   * Appends rows. Small batches are merged with others of their size, so that many small appends
   * stay cheap to make and to read.
   *
   * @param prune gives the rows of a batch that are still wanted
   */
  SpooledRows plus(Batch rows, UnaryOperator<Batch> prune) {
    List<Held> parts = new ArrayList<>(held);
    Batch last = withOwnBlobs(rows);
    while (!parts.isEmpty()) {
      Batch before = parts.get(parts.size() - 1).rows();
      if (before.size() > 2 * last.size() || before.size() + last.size() > Batch.TARGET_ROWS) {
        break;
      }
      parts.remove(parts.size() - 1);
      last = concat(List.of(prune.apply(before), last));
    }
    parts.add(Held.of(last));
    if (parts.stream().mapToLong(Held::bytes).sum() <= spool.mostHeldBytes()) {
      return new SpooledRows(spool, spilled, parts);
    }
    List<Supplier<Operator>> ranges = new ArrayList<>(spilled);
    ranges.add(spool.write(parts.stream().map(Held::rows).toList()));
    return new SpooledRows(spool, ranges, List.of());
  }

  /**
   * Reads blobs, whose table may be dropped before the commit. Those too large to hold are read
   * when they go to the spool, which is at once.
   */
  private Batch withOwnBlobs(Batch rows) {
    if (rows.columns().stream().noneMatch(column -> column.type().kind() == TypeKind.BLOB)
        || RowEncoder.bytes(rows) > spool.mostHeldBytes()) {
      return rows;
    }
    return new Batch(rows.columns().stream().map(SpooledRows::loaded).toList(), rows.size());
  }

  private static Column loaded(Column column) {
    if (column.type().kind() != TypeKind.BLOB) {
      return column;
    }
    ColumnBuilder copy = ColumnBuilder.of(column.type(), column.size());
    for (int row = 0; row < column.size(); row++) {
      copy.appendValue(
          column.get(row) instanceof BlobValue blob ? BlobValue.of(blob.readAll()) : null);
    }
    return copy.build();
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

  Operator read() {
    List<Operator> parts = new ArrayList<>();
    spilled.forEach(range -> parts.add(range.get()));
    parts.add(Streams.of(held.stream().map(Held::rows).toList()));
    return Streams.concat(parts);
  }

  @Override
  public List<DataType> outputTypes() {
    return spool.types();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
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

package io.lancejdbc.engine.buffer;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Boxed rows as a plan node that lends its batches and counts its open streams. */
public final class TestRows implements PlanNode {
  private final List<DataType> types;
  private final List<List<Object>> rows;
  private final int batchRows;
  private final AtomicInteger openStreams = new AtomicInteger();
  private final AtomicInteger batchesRead = new AtomicInteger();

  public TestRows(List<DataType> types, List<List<Object>> rows, int batchRows) {
    this.types = types;
    this.rows = rows;
    this.batchRows = batchRows;
  }

  public static ExecutionContext context(int threads, long memoryLimit, Path directory) {
    ExecutionSettings settings =
        new ExecutionSettings(ZoneOffset.UTC, "main", threads, memoryLimit, directory);
    return new ExecutionContext(settings, List.of(), new Cancellation(), Map.of());
  }

  /** Returns the rows of a plan's one ordered stream. */
  public static List<List<Object>> read(PlanNode plan, ExecutionContext context) {
    return read(List.of(plan.open(context)), context);
  }

  public static List<List<Object>> read(List<Operator> streams, ExecutionContext context) {
    List<List<Object>> result = Collections.synchronizedList(new ArrayList<>());
    Consumer<Batch> sink =
        batch -> IntStream.range(0, batch.size()).forEach(row -> result.add(batch.row(row)));
    Streams.drain(context, streams, Collections.nCopies(streams.size(), sink));
    return result;
  }

  public List<List<Object>> rows() {
    return rows;
  }

  public int openStreams() {
    return openStreams.get();
  }

  public int batchesRead() {
    return batchesRead.get();
  }

  @Override
  public List<DataType> outputTypes() {
    return types;
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "TestRows";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return new Lender(new AtomicInteger());
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    AtomicInteger next = new AtomicInteger();
    return Stream.<Operator>generate(() -> new Lender(next)).limit(limit).toList();
  }

  private final class Lender implements Operator {
    private final AtomicInteger next;
    private AtomicBoolean valid = new AtomicBoolean();
    private boolean closed;

    Lender(AtomicInteger next) {
      this.next = next;
      openStreams.incrementAndGet();
    }

    @Override
    public Batch next() {
      valid.set(false);
      int start = next.getAndAdd(batchRows);
      if (start >= rows.size()) {
        return null;
      }
      batchesRead.incrementAndGet();
      valid = new AtomicBoolean(true);
      Batch batch =
          Batch.ofRows(types, rows.subList(start, Math.min(rows.size(), start + batchRows)));
      return new Batch(
          batch.columns().stream().<Column>map(column -> new Lent(column, valid)).toList(),
          batch.size());
    }

    @Override
    public void close() {
      valid.set(false);
      if (!closed) {
        closed = true;
        openStreams.decrementAndGet();
      }
    }
  }

  private record Lent(Column column, AtomicBoolean valid) implements Column {
    private Column checked() {
      if (!valid.get()) {
        throw new AssertionError("A batch was used after its operator moved on");
      }
      return column;
    }

    @Override
    public DataType type() {
      return column.type();
    }

    @Override
    public int size() {
      return column.size();
    }

    @Override
    public boolean isNull(int row) {
      return checked().isNull(row);
    }

    @Override
    public Object get(int row) {
      return checked().get(row);
    }

    @Override
    public HeapColumn decode() {
      return checked().decode();
    }

    @Override
    public Column take(int[] positions, int count) {
      return new Lent(checked().take(positions, count), valid);
    }
  }
}

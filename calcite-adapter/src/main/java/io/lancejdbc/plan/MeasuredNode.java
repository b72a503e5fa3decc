package io.lancejdbc.plan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the rows, time and memory of an operator in the one execution of EXPLAIN ANALYZE. */
final class MeasuredNode implements PlanNode {
  private final PlanNode node;
  private final AtomicLong rows = new AtomicLong();
  private final AtomicLong nanos = new AtomicLong();
  private final AtomicLong runs = new AtomicLong();
  private final AtomicReference<@Nullable MemoryBudget> memory = new AtomicReference<>();

  MeasuredNode(PlanNode node) {
    this.node = node;
  }

  static PlanNode unwrap(PlanNode node) {
    return node instanceof MeasuredNode measured ? measured.node : node;
  }

  @Override
  public List<DataType> outputTypes() {
    return node.outputTypes();
  }

  @Override
  public List<PlanNode> inputs() {
    return node.inputs();
  }

  @Override
  public List<Expression> expressions() {
    return node.expressions();
  }

  @Override
  public String describe(ExecutionContext context) {
    MemoryBudget budget = memory.get();
    if (budget == null) {
      return node.describe(context) + " (never run)";
    }
    return String.format(
        Locale.ROOT,
        "%s (rows=%d time=%.3fms memory=%dkB%s%s)",
        node.describe(context),
        rows.get(),
        nanos.get() / 1e6,
        kilobytes(budget.peak()),
        budget.spilled() > 0 ? " spilled=" + kilobytes(budget.spilled()) + "kB" : "",
        runs.get() > 1 ? " runs=" + runs.get() : "");
  }

  private static long kilobytes(long bytes) {
    return (bytes + 1023) / 1024;
  }

  @Override
  public Operator open(ExecutionContext context) {
    return timed(() -> measure(node.open(begin(context))));
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return timed(() -> Streams.wrapAll(node.openParallel(begin(context), limit), this::measure));
  }

  private ExecutionContext begin(ExecutionContext context) {
    runs.incrementAndGet();
    memory.compareAndSet(null, context.memory().view());
    return context.withMemory(Objects.requireNonNull(memory.get()));
  }

  private <T> T timed(Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    nanos.addAndGet(System.nanoTime() - start);
    return result;
  }

  private Operator measure(Operator operator) {
    return new Operator() {
      @Override
      public @Nullable Batch next() {
        Optional<Batch> batch = timed(() -> Optional.ofNullable(operator.next()));
        rows.addAndGet(batch.map(Batch::size).orElse(0));
        return batch.orElse(null);
      }

      @Override
      public void close() {
        operator.close();
      }
    };
  }
}

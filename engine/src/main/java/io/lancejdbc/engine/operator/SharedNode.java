package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.spill.SpillFile;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An uncorrelated input that is computed once for an execution, however often nodes of its id are
 * opened. It is read only as far as a reader needs, and spills beyond the memory limit.
 *
 * @param outputTypes cached, because computing them through a chain of shared inputs takes
 *     exponential time
 */
public record SharedNode(Object id, PlanNode input, @Override List<DataType> outputTypes)
    implements UnaryNode {
  public SharedNode(Object id, PlanNode input) {
    this(id, input, input.outputTypes());
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Shared";
  }

  @Override
  public Operator open(ExecutionContext context) {
    Spool spool = context.shared(id, Spool.class, () -> new Spool(input, context.withAllThreads()));
    AtomicInteger next = new AtomicInteger();
    return Streams.chain(() -> spool.read(next.getAndIncrement()), () -> {});
  }

  private static final class Spool implements ExecutionContext.SharedState {
    private final ExecutionContext context;
    private final List<DataType> types;
    private final Operator source;
    private final RowBuffer buffer;
    private final List<Supplier<Operator>> parts = new ArrayList<>();
    private boolean hasRoom = true;
    private @Nullable SpillFile file;
    private @Nullable RuntimeException failure;

    Spool(PlanNode input, ExecutionContext context) {
      this.context = context;
      types = input.outputTypes();
      source = Streams.lazy(() -> input.open(context));
      buffer = new RowBuffer(types, context.memory(), "A shared subquery", 0);
    }

    /** Streams one batch of the input, or returns null if there are not that many. */
    synchronized @Nullable Operator read(int part) {
      context.cancellation().check();
      if (part == parts.size()) {
        fetch();
      }
      return part < parts.size() ? parts.get(part).get() : null;
    }

    private void fetch() {
      if (failure != null) {
        throw failure;
      }
      try {
        Batch batch = source.next();
        if (batch != null) {
          parts.add(hasRoom ? keep(batch) : spill(batch));
        }
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      }
    }

    private Supplier<Operator> keep(Batch batch) {
      hasRoom = buffer.addWithinShare(batch, 2);
      List<Batch> kept = List.of(buffer.batches().get(parts.size()));
      return () -> Streams.of(kept);
    }

    private Supplier<Operator> spill(Batch batch) {
      SpillFile target = file == null ? SpillFile.create(context, types) : file;
      file = target;
      long from = target.position();
      target.write(batch);
      long to = target.position();
      return () -> target.read(from, to);
    }

    @Override
    public synchronized void close() {
      try (source;
          buffer) {
        if (file != null) {
          file.close();
        }
      }
    }
  }
}

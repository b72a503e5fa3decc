package io.lancejdbc.engine.parallel;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Opens, combines, drains and closes operators so that none is left open on any path. */
public final class Streams {
  private Streams() {}

  /** Opens as many streams of a plan as the execution has threads for. */
  public static List<Operator> openUnordered(PlanNode plan, ExecutionContext context) {
    int threads = context.settings().threads();
    return threads > 1 ? plan.openParallel(context, threads) : List.of(plan.open(context));
  }

  /** Puts an operator on top of each stream. If that fails, the streams are closed. */
  public static List<Operator> wrapAll(List<Operator> streams, UnaryOperator<Operator> wrapper) {
    try {
      return streams.stream().map(wrapper).toList();
    } catch (RuntimeException | Error e) {
      closeAll(streams);
      throw e;
    }
  }

  /** Pulls every stream to its end into a sink of its own, in parallel, and closes them all. */
  public static void drain(
      ExecutionContext context, List<Operator> streams, List<? extends Consumer<Batch>> sinks) {
    AtomicBoolean failed = new AtomicBoolean();
    List<Runnable> tasks = new ArrayList<>(streams.size());
    for (int i = 0; i < streams.size(); i++) {
      Operator stream = streams.get(i);
      Consumer<Batch> sink = sinks.get(i);
      tasks.add(() -> pull(stream, sink, context.cancellation(), failed));
    }
    try {
      Workers.runAll(context, tasks);
    } finally {
      closeAll(streams);
    }
  }

  /** Pulls one stream to its end on this thread, and closes it. */
  public static void drain(ExecutionContext context, Operator stream, Consumer<Batch> sink) {
    pull(stream, sink, context.cancellation(), new AtomicBoolean());
  }

  private static void pull(
      Operator stream, Consumer<Batch> sink, Cancellation cancellation, AtomicBoolean failed) {
    try (stream) {
      for (Batch batch = stream.next(); batch != null && !failed.get(); batch = stream.next()) {
        cancellation.check();
        sink.accept(batch);
      }
    } catch (RuntimeException | Error e) {
      failed.set(true);
      throw e;
    }
  }

  /** Closes every stream, even if closing one of them fails. */
  public static void closeAll(List<? extends Operator> streams) {
    RuntimeException failure = null;
    for (Operator stream : streams) {
      try {
        stream.close();
      } catch (RuntimeException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Returns a stream of batches that hold no resources. */
  public static Operator of(List<Batch> batches) {
    Iterator<Batch> remaining = batches.iterator();
    return generate(() -> remaining.hasNext() ? remaining.next() : null);
  }

  /** Returns a stream of what a source, which holds no resources, gives before its first null. */
  public static Operator generate(Supplier<@Nullable Batch> source) {
    return new Operator() {
      private boolean ended;

      @Override
      public @Nullable Batch next() {
        Batch batch = ended ? null : source.get();
        ended = batch == null;
        return batch;
      }

      @Override
      public void close() {
        ended = true;
      }
    };
  }

  /** Returns a stream that transforms each batch, and drops those that end up without rows. */
  public static Operator map(
      Operator input, Cancellation cancellation, UnaryOperator<Batch> transform) {
    return new Operator() {
      @Override
      public @Nullable Batch next() {
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
          cancellation.check();
          Batch result = transform.apply(batch);
          if (result.size() > 0) {
            return result;
          }
        }
        return null;
      }

      @Override
      public void close() {
        input.close();
      }
    };
  }

  /** Returns a stream that turns each batch into a stream of its own. */
  public static Operator flatMap(Operator input, Function<Batch, Operator> expansion) {
    return chain(
        () -> {
          Batch batch = input.next();
          return batch == null ? null : expansion.apply(batch);
        },
        input::close);
  }

  /** Returns the rows of one stream after another. */
  public static Operator concat(List<Operator> streams) {
    Iterator<Operator> remaining = streams.iterator();
    return chain(() -> remaining.hasNext() ? remaining.next() : null, () -> closeAll(streams));
  }

  /** Returns a stream that is opened when it is first pulled. */
  public static Operator lazy(Supplier<Operator> opener) {
    return lazy(opener, () -> {});
  }

  /** As {@link #lazy(Supplier)}, with an action that runs once, at the end or on closing. */
  public static Operator lazy(Supplier<Operator> opener, Runnable cleanup) {
    AtomicBoolean opened = new AtomicBoolean();
    return chain(() -> opened.getAndSet(true) ? null : opener.get(), cleanup);
  }

  /**
   * Returns the rows of one stream after another. Each is closed before the next is asked for.
   *
   * @param parts gives the streams, then null
   * @param cleanup runs once, at the end or on closing
   */
  public static Operator chain(Supplier<@Nullable Operator> parts, Runnable cleanup) {
    return new Chain(parts, cleanup);
  }

  private static final class Chain implements Operator {
    private final Supplier<@Nullable Operator> parts;
    private final Runnable cleanup;
    private @Nullable Operator current;
    private boolean closed;

    Chain(Supplier<@Nullable Operator> parts, Runnable cleanup) {
      this.parts = parts;
      this.cleanup = cleanup;
    }

    @Override
    public @Nullable Batch next() {
      while (!closed) {
        Batch batch = current == null ? null : current.next();
        if (batch != null) {
          return batch;
        }
        closeCurrent();
        current = parts.get();
        if (current == null) {
          close();
        }
      }
      return null;
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        try {
          closeCurrent();
        } finally {
          cleanup.run();
        }
      }
    }

    private void closeCurrent() {
      Operator ended = current;
      current = null;
      if (ended != null) {
        ended.close();
      }
    }
  }
}

package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.operator.SharedNode;
import io.lancejdbc.engine.parallel.Once;
import io.lancejdbc.engine.parallel.Streams;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Caches the hash table of a join that runs repeatedly, in a recursion or a correlated subquery,
 * while one side never changes. That side is indexed once, so each run reads only the other side.
 */
final class CachedJoinTable implements ExecutionContext.SharedState {
  private final JoinLayout layout;
  private final RowBuffer buffer;
  private final Once<Optional<JoinTable>> table = new Once<>();
  private final AtomicBoolean hasRun = new AtomicBoolean();

  private CachedJoinTable(JoinLayout layout, ExecutionContext context) {
    this.layout = layout;
    buffer = JoinTable.newBuffer(layout, context);
  }

  /** Notes a run of a join, and returns its state if it has a fixed side and has run before. */
  static @Nullable CachedJoinTable forRerun(JoinNode join, ExecutionContext context) {
    boolean keepLeft = canKeep(join, true);
    if (!keepLeft && !canKeep(join, false)) {
      return null;
    }
    CachedJoinTable kept =
        context.shared(
            join,
            CachedJoinTable.class,
            () -> new CachedJoinTable(JoinLayout.of(join, keepLeft), context));
    return kept.hasRun.getAndSet(true) ? kept : null;
  }

  /** A table that tracks matched rows cannot be reused. */
  private static boolean canKeep(JoinNode join, boolean left) {
    return (left ? join.left() : join.right()) instanceof SharedNode
        && !join.keys().isEmpty()
        && !join.type().dependsOnAllMatches(left)
        && join.keys().stream()
            .map(left ? JoinKey::left : JoinKey::right)
            .allMatch(CachedJoinTable::isFixed);
  }

  private static boolean isFixed(Expression key) {
    return !Expressions.isVolatile(key) && !Expressions.contains(key, Parameter.class::isInstance);
  }

  /** Streams the join's rows, from the fallback if the fixed side does not fit in memory. */
  Operator open(ExecutionContext context, Supplier<Operator> fallback) {
    return Streams.lazy(
        () -> {
          Optional<JoinTable> loaded = table.get(() -> load(context));
          if (loaded.isEmpty()) {
            return fallback.get();
          }
          Prober prober = Prober.of(layout, context);
          return prober.probeAll(loaded.get(), layout.probe().plan().open(context));
        });
  }

  private Optional<JoinTable> load(ExecutionContext context) {
    return buffer.addAllWithinShare(layout.build().plan().open(context), context.cancellation())
        ? Optional.of(new JoinTable(layout, List.of(), buffer, context))
        : Optional.empty();
  }

  @Override
  public void close() {
    buffer.close();
  }
}

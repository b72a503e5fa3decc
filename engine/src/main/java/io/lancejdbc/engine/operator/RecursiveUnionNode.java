package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.DistinctRows;
import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the seed's rows, then runs the step over the rows of the last round until it finds none.
 * Rows are given as they are found, so a limit ends a recursion that would not end by itself.
 *
 * @param all whether to keep rows that have been given before
 */
public record RecursiveUnionNode(Object id, PlanNode seed, PlanNode step, boolean all)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return seed.outputTypes();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(seed, step);
  }

  @Override
  public String describe(ExecutionContext context) {
    return all ? "RecursiveUnionAll" : "RecursiveUnion";
  }

  @Override
  public Operator open(ExecutionContext context) {
    Recursion recursion = new Recursion(this, context);
    return Streams.chain(recursion::nextRound, recursion::release);
  }

  private static final class Recursion {
    private static final String HOLDER = "A recursive query";

    private final RecursiveUnionNode node;
    private final ExecutionContext context;
    private final @Nullable DistinctRows seen;
    private RowBuffer last;
    private RowBuffer current;
    private boolean seeded;

    Recursion(RecursiveUnionNode node, ExecutionContext context) {
      this.node = node;
      this.context = context;
      List<DataType> types = node.outputTypes();
      seen = node.all ? null : new DistinctRows(types, context.memory(), HOLDER);
      last = new RowBuffer(types, context.memory(), HOLDER, 0);
      current = new RowBuffer(types, context.memory(), HOLDER, 0);
    }

    @Nullable Operator nextRound() {
      context.cancellation().check();
      if (!seeded) {
        seeded = true;
        return collect(node.seed.open(context));
      }
      if (current.size() == 0) {
        return null;
      }
      RowBuffer spent = last;
      spent.close();
      last = current;
      current = spent;
      return collect(node.step.open(context.withBinding(node.id, last)));
    }

    private Operator collect(Operator rows) {
      return Streams.map(
          rows,
          context.cancellation(),
          batch -> {
            Batch found = (seen == null ? batch : seen.add(batch.decode())).decode();
            if (found.size() > 0) {
              current.add(found);
            }
            return found;
          });
    }

    void release() {
      last.close();
      current.close();
      if (seen != null) {
        seen.close();
      }
    }
  }
}

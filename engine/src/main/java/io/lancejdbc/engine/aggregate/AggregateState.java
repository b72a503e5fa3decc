package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.aggregate.AggregateFunction.Trait;
import io.lancejdbc.engine.aggregate.AggregateLayout.Strategy;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state of one aggregate for all groups of a table: an accumulator, buffered rows, or both. */
final class AggregateState {
  /** A result that contains all kept values exists in several forms while it is being built. */
  private static final int RESULT_COPIES = 3;

  private final AggregateLayout layout;
  private final boolean grouped;
  private final @Nullable Accumulator accumulator;
  private final @Nullable BufferedRows kept;

  AggregateState(AggregateLayout layout, boolean grouped) {
    this.layout = layout;
    this.grouped = grouped;
    accumulator = layout.strategy() == Strategy.COLLECT ? null : layout.function().newAccumulator();
    kept = layout.strategy() == Strategy.ACCUMULATE ? null : BufferedRows.of(layout, grouped);
  }

  void reserve(int groupCount) {
    if (accumulator != null) {
      accumulator.reserve(groupCount);
    }
  }

  /** Adds input rows. */
  void add(Batch batch, int[] groups) {
    int[] rows = layout.spec().selectRows(batch);
    if (rows != null && rows.length == 0) {
      return;
    }
    List<HeapColumn> columns = Columns.decode(batch, layout.columns());
    BufferedRows.Part part =
        rows == null
            ? new BufferedRows.Part(groups, columns, batch.size())
            : new BufferedRows.Part(
                lookUp(groups, rows), Columns.take(columns, rows, rows.length), rows.length);
    if (kept == null) {
      accumulate(part);
    } else {
      kept.add(part);
    }
  }

  /** Adds rows that were spilled. For a DISTINCT accumulator they are already distinct. */
  void restore(BufferedRows.Part rows) {
    if (accumulator == null) {
      Objects.requireNonNull(kept).add(rows);
    } else {
      accumulate(rows);
    }
  }

  /** Loads this aggregate's spilled state, if it has any, from the next columns. */
  void restoreState(Iterator<HeapColumn> columns, int[] groups) {
    if (accumulator != null) {
      Accumulator loaded = layout.function().newAccumulator();
      loaded.load(columns, groups.length);
      accumulator.merge(loaded, Columns.range(0, groups.length), groups, groups.length);
    }
  }

  /** Merges another state, whose group {@code from[i]} is group {@code to[i]} here. */
  void absorb(AggregateState other, int[] from, int[] to, Cancellation cancellation) {
    if (accumulator != null) {
      accumulator.merge(Objects.requireNonNull(other.accumulator), from, to, to.length);
    }
    other.forEachKeptPart(
        part -> {
          cancellation.check();
          Objects.requireNonNull(kept)
              .add(new BufferedRows.Part(lookUp(to, part.groups()), part.columns(), part.count()));
        });
  }

  List<HeapColumn> state(int start, int count) {
    return accumulator == null ? List.of() : accumulator.state(start, count);
  }

  boolean keepsRows() {
    return kept != null;
  }

  void forEachKeptPart(Consumer<BufferedRows.Part> action) {
    if (kept != null) {
      kept.forEachPart(action);
    }
  }

  /** Ends the input. */
  GroupResults finish(int groupCount, ExecutionContext context) {
    if (accumulator == null) {
      return new CollectedGroups(layout, Objects.requireNonNull(kept), groupCount, context)
          .results();
    }
    forEachKeptPart(
        part -> {
          context.cancellation().check();
          accumulate(part);
        });
    return accumulator::results;
  }

  long estimatedBytes() {
    return (accumulator == null ? 0 : accumulator.estimatedBytes())
        + (kept == null ? 0 : kept.estimatedBytes() * (isConcatenation() ? RESULT_COPIES : 1));
  }

  private boolean isConcatenation() {
    return !layout.function().accumulates() && layout.function().has(Trait.FOLLOWS_ORDER);
  }

  private void accumulate(BufferedRows.Part rows) {
    Accumulator target = Objects.requireNonNull(accumulator);
    if (grouped) {
      OutOfLine.run(() -> target.add(rows.groups(), rows.columns(), rows.count()));
    } else {
      target.addUngrouped(rows.columns(), rows.count());
    }
  }

  private static int[] lookUp(int[] values, int[] positions) {
    int[] found = new int[positions.length];
    for (int i = 0; i < found.length; i++) {
      found[i] = values[positions[i]];
    }
    return found;
  }
}

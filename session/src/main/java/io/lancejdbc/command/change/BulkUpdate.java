package io.lancejdbc.command.change;

import com.google.common.collect.Lists;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.function.sequence.SequenceFunctions;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.plan.PlainChange;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.rows.RowChecks;
import io.lancejdbc.storage.rows.RowEncoder;
import io.lancejdbc.storage.table.ColumnUpdate;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE that commits by itself, and may turn out to change most rows. A small one is read once;
 * for a larger one the table first gets the assigned columns alone.
 */
final class BulkUpdate {
  private static final long MAX_HELD_BYTES = 32L << 20;

  private final QueryPlan plan;
  private final CommandContext context;
  private final Table table;
  private final ColumnUpdate update;
  private final List<Constraint> checks;

  /** The positions of the assigned columns, and then of the others that their checks read. */
  private final List<Integer> read;

  private final int assigned;
  private final List<Integer> outputs = new ArrayList<>(List.of(0));

  BulkUpdate(
      QueryPlan plan,
      CommandContext context,
      Table table,
      ColumnUpdate update,
      List<Integer> columns) {
    this.plan = plan;
    this.context = context;
    this.table = table;
    this.update = update;
    this.assigned = columns.size();
    List<String> names = Lists.transform(table.columns(), TableColumn::name);
    List<String> set = Lists.transform(columns, names::get);
    checks =
        table.constraints().checkReadable(table.location()).declared().stream()
            .filter(Constraint.Check.class::isInstance)
            .filter(check -> !Collections.disjoint(check.columns(), set))
            .toList();
    read =
        Stream.concat(set.stream(), checks.stream().flatMap(check -> check.columns().stream()))
            .distinct()
            .map(names::indexOf)
            .toList();
    read.forEach(column -> outputs.add(PlainChange.FIRST_VALUE + column));
  }

  /**
   * Commits the change, and returns its number of rows.
   *
   * @param replace commits a stream of the plan's rows in the usual way
   */
  long run(ExecutionContext execution, ToLongFunction<Operator> replace) {
    if (SequenceFunctions.occursIn(plan.root())) {
      // The other ways may run the plan twice.
      return replace.applyAsLong(plan.root().open(execution));
    }
    List<Batch> all = readIfSmall(execution);
    if (all == null) {
      Long count = inPlace(plan.select(outputs).open(context.bind(plan)), execution);
      return count != null ? count : replace.applyAsLong(plan.root().open(context.bind(plan)));
    }
    Long count =
        update.suits(all.stream().mapToLong(Batch::size).sum())
            ? inPlace(
                Streams.of(Lists.transform(all, rows -> Batches.select(rows, outputs))), execution)
            : null;
    return count != null ? count : replace.applyAsLong(Streams.of(all));
  }

  private @Nullable List<Batch> readIfSmall(ExecutionContext execution) {
    List<Batch> all = new ArrayList<>();
    long room = Math.min(MAX_HELD_BYTES, execution.settings().memoryLimit() / 4);
    try (Operator rows = plan.root().open(execution)) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        execution.cancellation().check();
        Batch held = Batches.compact(batch.decode());
        room -= RowEncoder.bytes(held);
        if (room < 0) {
          return null;
        }
        all.add(held);
      }
    }
    return all;
  }

  private @Nullable Long inPlace(Operator rows, ExecutionContext execution) {
    AtomicLong count = new AtomicLong();
    try (PreparedChange change =
        update.prepare(
            ChangeRows.counting(checked(rows, execution), count, execution), execution)) {
      if (change == null) {
        return null;
      }
      change.publish();
      return count.get();
    }
  }

  /** Tests rows of the outputs, and leaves their addresses and assigned values. */
  private Operator checked(Operator rows, ExecutionContext execution) {
    if (checks.isEmpty()) {
      return rows;
    }
    RowChecks tests =
        new RowChecks(
            table.location(),
            read.stream().map(table.arrowFields()::get).toList(),
            read.stream().map(table.columns()::get).toList(),
            checks,
            execution);
    return Streams.map(
        rows,
        execution.cancellation(),
        batch -> {
          List<Column> columns = batch.decode().columns();
          tests.test(new Batch(columns.subList(1, columns.size()), batch.size()));
          return new Batch(columns.subList(0, 1 + assigned), batch.size());
        });
  }
}

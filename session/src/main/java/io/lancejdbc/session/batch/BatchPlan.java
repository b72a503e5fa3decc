package io.lancejdbc.session.batch;

import com.google.common.collect.Lists;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.change.ChangeRows;
import io.lancejdbc.command.change.ChangeShape;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.ConflictTarget;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.BatchParameters;
import io.lancejdbc.plan.PlainChange;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.QueryPlanner;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.session.CommandRunner;
import io.lancejdbc.session.OneTable;
import io.lancejdbc.session.ParsedSql;
import io.lancejdbc.session.StatementCall;
import io.lancejdbc.session.StatementScope;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one plan that runs any selection of the statements of a {@link BatchGroup}. */
record BatchPlan(SqlStatement.Change change, QueryPlan plan, BatchArguments arguments) {
  /** Finding rows through an index costs as much as reading about this many. */
  private static final long LOOKUP_COST_ROWS = 5_000;

  /** Takes what changed rows give back, with the ordinal of each row's statement in its wave. */
  interface KeySink {
    void add(Batch keys, long[] ordinals);
  }

  /** Returns null if the statements must run one by one, or are faster so. */
  static @Nullable BatchPlan of(BatchGroup group, ParsedSql statement, StatementCall call) {
    StatementScope scope = new StatementScope(call.with(statement, List.of(), 0));
    SqlStatement.Change change = Objects.requireNonNull(statement.change());
    Table table = scope.tables().resolve(change.table());
    if (!ChangeShape.of(change).onlyAppends()
        && !table.indexes().isEmpty()
        && group.rows().size() * LOOKUP_COST_ROWS < table.rowCount()) {
      return null;
    }
    if (ChangeShape.of(change).dependsOnOrder(table)) {
      return null;
    }
    List<DataType> expected = scope.describe(statement).parameterTypes();
    BatchArguments arguments = BatchArguments.of(group, expected, call.settings().config().zone());
    if (arguments == null) {
      return null;
    }
    QueryPlan plan = QueryPlanner.planBatch(change, scope.tables(), arguments.boundTypes());
    return plan == null ? null : new BatchPlan(change, plan, arguments);
  }

  /** Runs statements that touch no row in common, and returns the count of each. */
  long[] run(BatchWaves.Wave wave, KeySink keys, StatementCall call) {
    long[] counts = new long[wave.statements().length];
    Effect effect = Effect.change(change.table()).withoutRetry();
    CommandRunner.run(call, Command.of(effect, context -> write(wave, counts, keys, context)));
    return counts;
  }

  private Command.Count write(
      BatchWaves.Wave wave, long[] counts, KeySink keys, CommandContext context) {
    ChangeShape shape = ChangeShape.of(change);
    Table table = context.tables().resolve(change.table());
    // A changed row is stored as a new one, so a wave that only revisits skips committed rows.
    Table read = wave.revisits() ? table.onlyInserted() : table;
    ExecutionContext execution =
        context.newExecution(
            Map.of(
                BatchParameters.class,
                arguments.select(wave.statements()),
                TableResolver.class,
                new OneTable(read, context.tables().pushdown())));
    if (!shape.onlyAppends()) {
      context.tables().noteWholeRead(table, execution);
    }
    Operator rows =
        Streams.map(
            shape.open(plan, table, execution),
            execution.cancellation(),
            batch -> tally(batch, counts, keys));
    if (shape.onlyAppends()) {
      rows =
          ForwardReferences.refusing(
              rows, table, Objects.requireNonNull(context.transaction()).deferrals(), execution);
    }
    for (Constraint key : shape.reassignedKeys(table)) {
      rows = new KeyHandovers(rows, table, key, execution);
    }
    Table keyed = shape.upsertsByOnlyKey(table) ? read : table;
    return new Command.Count(
        ChangeRows.write(keyed, shape.changes(rows, table), context, execution), List.of());
  }

  private Batch tally(Batch rows, long[] counts, KeySink keys) {
    int last = rows.columns().size() - 1;
    long[] ordinals = rows.column(last).longs().values();
    for (int row = 0; row < rows.size(); row++) {
      counts[(int) ordinals[row]]++;
    }
    keys.add(
        new Batch(rows.columns().subList(last - plan.columns().size(), last), rows.size()),
        ordinals);
    return rows;
  }

  /** Returns {@link BatchWaves} of all statements, without changing anything; null if unknown. */
  @Nullable List<BatchWaves.Wave> waves(int[] all, StatementCall call) {
    StatementScope scope = new StatementScope(call);
    Table table = scope.tables().resolve(change.table());
    QueryPlan touching = plan;
    List<Integer> identity = List.of(0);
    if (change.syntax() instanceof ChangeSyntax.Insert insert) {
      // New rows have no address, so they are identified by their keys.
      touching =
          QueryPlanner.planBatch(
              change.with(
                  new ChangeSyntax.Insert(
                      insert.target(), insert.columns(), insert.overriding(), insert.rows(), null)),
              scope.tables(),
              arguments.boundTypes());
      identity = keyColumns(table);
    }
    if (touching == null || identity.isEmpty()) {
      return null;
    }
    ExecutionContext context =
        scope.newExecution(Map.of(BatchParameters.class, arguments.select(all)));
    try (Operator rows = touching.root().open(context)) {
      ChangeShape shape = ChangeShape.of(change);
      boolean ordered = !shape.reassignedKeys(table).isEmpty();
      return BatchWaves.of(rows, identity, all.length, shape.changesEveryMatch(), ordered);
    }
  }

  private List<Integer> keyColumns(Table table) {
    ConflictTarget target = ChangeShape.of(change).conflictTarget(table);
    List<String> names = Lists.transform(table.columns(), TableColumn::name);
    return target == null
        ? List.of()
        : target.columns().stream()
            .map(name -> PlainChange.FIRST_VALUE + names.indexOf(name))
            .toList();
  }
}

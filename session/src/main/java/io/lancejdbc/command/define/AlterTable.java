package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.Alteration;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.FoundObject;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.commit.CommitWatcher;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ALTER TABLE}. */
record AlterTable(Definition.AlterTable statement) implements Command {
  @Override
  public Effect effect() {
    Effect effect = Effect.definition("ALTER TABLE", statement.table());
    return statement.alterations().get(0) instanceof Alteration.RenameTable
        ? effect.withoutRetry()
        : effect;
  }

  @Override
  public Result run(CommandContext context) {
    try {
      return alter(context);
    } catch (QueryException e) {
      if (statement.ifExists() && Targets.isMissing(e) && !exists(context)) {
        return Count.NONE;
      }
      throw e;
    }
  }

  private boolean exists(CommandContext context) {
    try {
      context.tables().relation(statement.table());
      return true;
    } catch (QueryException e) {
      if (!Targets.isMissing(e)) {
        throw e;
      }
      return false;
    }
  }

  private Count alter(CommandContext context) {
    if (statement.alterations().get(0) instanceof Alteration.RenameTable rename) {
      LocalObject local = context.localObjects().find(statement.table(), context.names());
      return new Count(0, rename(local, rename.newName(), context));
    }
    Table table = Targets.table(statement.table(), context);
    IdentityColumns identities = new IdentityColumns(table, context);
    List<String> warnings = redefine(table, identities, context);
    try {
      identities.finish();
    } catch (QueryException e) {
      // After a conflict the statement would run again, and convert the values twice.
      throw e.state() != SqlState.CONFLICT
          ? e
          : SqlState.COMMIT_OUTCOME_UNKNOWN
              .error(
                  "Table "
                      + table.location()
                      + " is altered, but its sequences and views are not. "
                      + e.getMessage())
              .about(table.location().toString());
    }
    return new Count(0, warnings);
  }

  private List<String> redefine(Table table, IdentityColumns identities, CommandContext context) {
    ConstraintChanges changes = new ConstraintChanges(context);
    List<Alteration> steps = AlterSteps.of(statement.alterations(), table);
    if (steps.size() == 1 && !cascades(steps.get(0), table)) {
      return apply(steps.get(0), table, changes, identities, context);
    }
    List<String> warnings = new ArrayList<>();
    Runnable all =
        () ->
            steps.forEach(
                step ->
                    warnings.addAll(
                        apply(step, changes.latest(table), changes, identities, context)));
    changes.inOneCommit(table, AlterSteps.foreignKeys(steps), all);
    return warnings;
  }

  /** Tells whether an action may take foreign keys with it. */
  private static boolean cascades(Alteration step, Table table) {
    return !table.constraints().referrers().isEmpty()
        && ((step instanceof Alteration.DropColumn column && column.cascade())
            || (step instanceof Alteration.DropConstraint constraint && constraint.cascade()));
  }

  private static List<String> apply(
      Alteration step,
      Table table,
      ConstraintChanges changes,
      IdentityColumns identities,
      CommandContext context) {
    ExecutionContext execution = context.newExecution();
    Definitions definitions = table.definitions(execution);
    if (step instanceof Alteration.SetProperties set) {
      definitions.setProperties(set.properties());
      return List.of();
    }
    return new AlterConstraint(table, changes, context).apply(step)
        ? List.of()
        : new AlterColumn(table, definitions.columns(), changes, identities, context, execution)
            .apply(step);
  }

  private List<String> rename(
      @Nullable LocalObject local, List<String> newName, CommandContext context) {
    if (local != null && local.schema() == null) {
      String name = Targets.temporaryName(newName);
      References.rename(
          statement.table(),
          new TableName(null, name),
          () ->
              new TableSequences(context, new TableName(null, local.name()))
                  .rename(
                      new TableName(null, name),
                      () -> context.localObjects().put(local.renamed(null, name), local)),
          context);
      return List.of();
    }
    if (!(statement.table() instanceof TableReference.Named named)) {
      throw SqlState.WRONG_OBJECT_TYPE.error(
          "A dataset that is named by its path cannot be renamed");
    }
    StoredName old;
    try {
      old =
          local == null
              ? Targets.stored(named.parts(), context)
              : StoredName.ofTable(named.parts(), context);
    } catch (QueryException e) {
      // As in PostgreSQL, this also renames a view or a sequence.
      FoundObject found =
          e.state() == SqlState.WRONG_OBJECT_TYPE ? context.names().findObject(named) : null;
      if (found == null || newName.size() > 1) {
        throw e;
      }
      ObjectCommand.rename(found, newName.get(0), context);
      return List.of();
    }
    // As in PostgreSQL, a name without a qualifier stays in the table's schema.
    StoredName target =
        newName.size() == 1
            ? new StoredName(old.schema(), newName.get(0))
            : StoredName.ofTable(newName, context);
    List<String> warnings = target.checkFree(context);
    if (local != null) {
      context.localObjects().put(local.renamed(target.schema(), target.name()), local);
    } else {
      ExecutionContext execution = context.newExecution();
      CommitWatcher upkeep = execution.findService(CommitWatcher.class);
      boolean interrupts = upkeep != null && upkeep.isBusy();
      Runnable rename =
          () ->
              context
                  .catalogChanges()
                  .renameTable(old.schema(), old.name(), target.schema(), target.name());
      new TableSequences(context, old.tableName())
          .rename(
              target.tableName(),
              () -> References.rename(old.reference(), target.tableName(), rename, context));
      if (interrupts) {
        resumeUpkeep(target, execution, context);
      }
    }
    return old.name().equalsIgnoreCase(target.name()) ? List.of() : warnings;
  }

  private static void resumeUpkeep(
      StoredName table, ExecutionContext execution, CommandContext context) {
    try {
      context
          .latest(context.names().locate(table.reference()))
          .indexAccess()
          .resumeUpkeep(execution);
    } catch (QueryException ignored) {
      // The table has been renamed, and its next commit has the same effect.
    }
  }
}

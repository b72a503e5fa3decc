package io.lancejdbc.command.define;

import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.Alteration;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.table.ColumnChanges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ALTER TABLE}. */
record AlterTable(Definition.AlterTable statement) implements DefinitionCommand {
  @Override
  public Result run(CommandContext context) {
    try {
      LocalObject local = Targets.guard(statement.table(), "ALTER TABLE", context);

      return new Count(0, alter(local, context));
    } catch (QueryException e) {
      if (statement.ifExists() && Targets.isMissing(e) && !exists(context)) {
        return DefinitionCommand.done();
      }
      throw e;
    }
  }

  private boolean exists(CommandContext context) {
    try {
      context.tables().resolve(statement.table());
      return true;
    } catch (QueryException e) {
      if (!Targets.isMissing(e)) {
        throw e;
      }
      return false;
    }
  }

  private List<String> alter(@Nullable LocalObject local, CommandContext context) {
    if (statement.alteration() instanceof Alteration.RenameTable rename) {
      return rename(local, rename.newName(), context);
    }
    return Targets.change(
        statement.table(),
        context,
        table -> {
          try (ExecutionContext execution = context.newExecution()) {
            return new AlterColumn(table, ColumnChanges.of(table, execution), execution)
                .apply(statement.alteration());
          }
        });
  }

  private List<String> rename(
      @Nullable LocalObject local, List<String> newName, CommandContext context) {
    if (local != null && local.schema() == null) {
      context.localObjects().put(local.renamed(null, Targets.temporaryName(newName)), local);
      return List.of();
    }
    if (!(statement.table() instanceof TableReference.Named named)) {
      throw SqlState.WRONG_OBJECT_TYPE.error(
          "A dataset that is named by its path cannot be renamed");
    }
    StoredName old =
        local == null
            ? Targets.stored(named.parts(), context)
            : StoredName.ofTable(named.parts(), context);
    // As in PostgreSQL, a name without a qualifier stays in the table's schema.
    StoredName target =
        newName.size() == 1
            ? new StoredName(old.schema(), newName.get(0))
            : StoredName.ofTable(newName, context);
    List<String> warnings = target.checkFree(context);
    if (local != null) {
      context.localObjects().put(local.renamed(target.schema(), target.name()), local);
    } else {
      context
          .catalog()
          .changes()
          .renameTable(old.schema(), old.name(), target.schema(), target.name());
    }
    return old.name().equalsIgnoreCase(target.name()) ? List.of() : warnings;
  }
}

package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.Alteration;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import io.lancejdbc.storage.table.Definitions;
import io.lancejdbc.storage.table.Table;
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
  public void validate() {
    Clauses.refuse(statement.alterations().size() > 1, "ALTER TABLE makes one change");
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
    return Targets.redefine(statement.table(), context, this::redefine);
  }

  private List<String> redefine(Table table, ExecutionContext execution) {
    Definitions definitions = table.definitions(execution);
    if (statement.alterations().get(0) instanceof Alteration.SetProperties set) {
      definitions.setProperties(set.properties());
      return List.of();
    }
    return new AlterColumn(table, definitions.columns(), execution)
        .apply(statement.alterations().get(0));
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
          .catalogChanges()
          .renameTable(old.schema(), old.name(), target.schema(), target.name());
    }
    return old.name().equalsIgnoreCase(target.name()) ? List.of() : warnings;
  }
}

package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.schema.LocalObject;
import java.util.ArrayList;
import java.util.List;

/** {@code DROP TABLE} and {@code DROP VIEW}. */
record DropTable(Definition.DropTable statement) implements Command {
  @Override
  public Effect effect() {
    return statement.view()
        ? Effect.TEMPORARY
        : Effect.drop(
            statement.names().stream().<TableReference>map(TableReference.Named::new).toList());
  }

  @Override
  public Result run(CommandContext context) {
    List<Runnable> drops = new ArrayList<>();
    for (List<String> name : statement.names()) {
      allowingMissing(statement.ifExists(), () -> drops.add(find(name, context)));
    }
    // A table may be in the list twice.
    drops.forEach(drop -> allowingMissing(statement.ifExists() || drops.size() > 1, drop));
    return Count.NONE;
  }

  private static void allowingMissing(boolean allowed, Runnable step) {
    try {
      step.run();
    } catch (QueryException e) {
      if (!allowed || !Targets.isMissing(e)) {
        throw e;
      }
    }
  }

  static void dropStored(StoredName table, boolean ifExists, CommandContext context) {
    try {
      context.catalog().changes().dropTable(table.schema(), table.name());
    } catch (QueryException e) {
      if (!ifExists || e.state() != SqlState.NO_SUCH_TABLE) {
        throw e;
      }
    }
  }

  /** Checks a name, and returns what drops its object. */
  private Runnable find(List<String> name, CommandContext context) {
    LocalObject local =
        context.localObjects().find(new TableReference.Named(name), context.names());
    if (local != null) {
      checkKind(local.location().toString(), local.isView());
      return () -> context.localObjects().remove(local);
    }
    StoredName table = Targets.stored(name, context);
    checkKind(table.toString(), false);
    return () -> dropStored(table, false, context);
  }

  private void checkKind(String name, boolean isView) {
    if (isView != statement.view()) {
      throw SqlState.WRONG_OBJECT_TYPE.error(
          name + (isView ? " is a view; write DROP VIEW" : " is a table; write DROP TABLE"));
    }
  }
}

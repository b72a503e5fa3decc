package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.storage.table.VersionNames;

/** {@code ALTER TABLE ... DROP TAG} and {@code DROP BRANCH}. */
record DropVersionName(Maintenance.DropVersionName statement) implements Command {

  @Override
  public Effect effect() {
    return Effect.maintenance(statement.branch() ? "DROP BRANCH" : "DROP TAG", statement.table());
  }

  @Override
  public Result run(CommandContext context) {
    VersionNames.Kind kind = MaintenanceCommands.kind(statement.branch());
    return MaintenanceCommands.history(statement.table(), context)
        .changeNames(names -> drop(kind, names));
  }

  private Count drop(VersionNames.Kind kind, VersionNames names) {
    VersionNames.Entry entry = names.find(kind, statement.name());
    if (entry != null) {
      names.drop(entry);
    } else if (!statement.ifExists()) {
      throw names.missing(kind.toString(), statement.name());
    }
    return Count.NONE;
  }
}

package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.storage.table.Table;
import io.lancejdbc.storage.table.VersionNames;

/** {@code ALTER TABLE ... CREATE TAG} and {@code CREATE BRANCH}. */
record CreateVersionName(Maintenance.NameVersion statement) implements Command {

  @Override
  public Effect effect() {
    return Effect.maintenance(
        statement.branch() ? "CREATE BRANCH" : "CREATE TAG", statement.table());
  }

  @Override
  public Result run(CommandContext context) {
    VersionNames.Kind kind = MaintenanceCommands.kind(statement.branch());
    SqlStatement.Query point = statement.query();
    Table version =
        point == null
            ? context.tables().resolve(statement.table())
            : MaintenanceCommands.versionOf(point, context);
    return MaintenanceCommands.history(statement.table(), context)
        .changeNames(
            names -> {
              if (!statement.ifNotExists() || names.find(kind, statement.name()) == null) {
                names.create(kind, statement.name(), names.idOf(version), statement.orReplace());
              }
              return Count.NONE;
            });
  }
}

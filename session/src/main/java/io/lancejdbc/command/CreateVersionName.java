package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.table.VersionNames;
import java.util.List;

/** {@code ALTER TABLE ... CREATE TAG} and {@code CREATE BRANCH}. */
record CreateVersionName(Maintenance.NameVersion statement) implements Command {
  @Override
  public List<ResultColumn> columns() {
    return List.of();
  }

  @Override
  public Result run(CommandContext context) {
    VersionNames.Kind kind = HistoryCommands.kind(statement.branch());
    context.beforeDefinition("CREATE " + kind.name());
    context.checkUnambiguous(statement.table());
    return context.retrying(() -> create(kind, context));
  }

  private Count create(VersionNames.Kind kind, CommandContext context) {
    SqlStatement.Query point = statement.version();
    TableSnapshot version =
        point == null
            ? context.tables().resolve(statement.table())
            : HistoryCommands.versionOf(point, context);
    return HistoryCommands.history(statement.table(), context)
        .changeNames(
            names -> {
              if (!statement.ifNotExists() || names.find(kind, statement.name()) == null) {
                names.create(kind, statement.name(), names.idOf(version), statement.orReplace());
              }
              return Count.NONE;
            });
  }
}

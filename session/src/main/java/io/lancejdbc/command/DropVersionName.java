package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.parser.Maintenance;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.table.VersionNames;
import java.util.List;

/** {@code ALTER TABLE ... DROP TAG} and {@code DROP BRANCH}. */
record DropVersionName(Maintenance.DropVersionName statement) implements Command {
  @Override
  public List<ResultColumn> columns() {
    return List.of();
  }

  @Override
  public Result run(CommandContext context) {
    VersionNames.Kind kind = HistoryCommands.kind(statement.branch());
    context.beforeDefinition("DROP " + kind.name());
    context.checkUnambiguous(statement.table());
    return context.retrying(
        () ->
            HistoryCommands.history(statement.table(), context)
                .changeNames(names -> drop(kind, names)));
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

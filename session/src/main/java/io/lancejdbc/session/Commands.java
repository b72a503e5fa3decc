package io.lancejdbc.session;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.change.ChangeRows;
import io.lancejdbc.command.constraint.SetConstraints;
import io.lancejdbc.command.copy.CopyCommands;
import io.lancejdbc.command.define.DefinitionCommands;
import io.lancejdbc.command.maintain.MaintenanceCommands;
import io.lancejdbc.command.query.QueryCommands;
import io.lancejdbc.command.settings.SettingCommands;
import io.lancejdbc.command.show.ShowCommands;
import io.lancejdbc.command.transaction.TransactionCommands;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TransactionSyntax;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the command for a statement. */
final class Commands {
  private Commands() {}

  static Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.Query query) {
      return QueryCommands.select(query);
    }
    if (statement instanceof SqlStatement.Change change) {
      return new ChangeRows(change);
    }
    if (statement instanceof SqlStatement.Explain explain) {
      return QueryCommands.explain(explain.query(), explain.analyze());
    }
    if (statement instanceof SqlStatement.CopyFrom copy) {
      return CopyCommands.from(copy);
    }
    if (statement instanceof SqlStatement.CopyTo copy) {
      return CopyCommands.to(copy);
    }
    if (statement instanceof TransactionSyntax.SetConstraints set) {
      return new SetConstraints(set);
    }
    Command transactional = TransactionCommands.of(statement);
    if (transactional != null) {
      return transactional;
    }
    if (statement instanceof SqlStatement.Use use) {
      return SettingCommands.use(use.schema());
    }
    if (statement instanceof SqlStatement.SetProperty set) {
      return SettingCommands.set(set.name(), set.value(), false);
    }
    if (statement instanceof SqlStatement.SetLocal set) {
      return SettingCommands.set(set.setting().name(), set.setting().value(), true);
    }
    return Stream.of(
            DefinitionCommands.of(statement),
            MaintenanceCommands.of(statement),
            ShowCommands.of(statement))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(() -> SqlState.NOT_SUPPORTED.error("This kind of statement is not supported"));
  }
}

package io.lancejdbc.session;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.change.ChangeRows;
import io.lancejdbc.command.copy.CopyFrom;
import io.lancejdbc.command.copy.CopyTo;
import io.lancejdbc.command.define.DefinitionCommands;
import io.lancejdbc.command.maintain.MaintenanceCommands;
import io.lancejdbc.command.query.Explain;
import io.lancejdbc.command.query.Select;
import io.lancejdbc.command.settings.SetProperty;
import io.lancejdbc.command.settings.Use;
import io.lancejdbc.command.show.ShowCommand;
import io.lancejdbc.command.transaction.TransactionCommand;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.SqlStatement;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the command for a statement. */
final class Commands {
  private Commands() {}

  static Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.Query query) {
      return new Select(query);
    }
    if (statement instanceof SqlStatement.Change change) {
      return new ChangeRows(change);
    }
    if (statement instanceof SqlStatement.Explain explain) {
      return new Explain(explain.query(), explain.analyze());
    }
    if (statement instanceof SqlStatement.CopyFrom copy) {
      return new CopyFrom(copy);
    }
    if (statement instanceof SqlStatement.CopyTo copy) {
      return new CopyTo(copy);
    }
    if (statement instanceof SqlStatement.Use use) {
      return new Use(use.schema());
    }
    if (statement instanceof SqlStatement.SetProperty set) {
      return new SetProperty(set.name(), set.value());
    }
    return Stream.of(
            DefinitionCommands.of(statement),
            MaintenanceCommands.of(statement),
            ShowCommand.of(statement),
            TransactionCommand.of(statement))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(() -> SqlState.NOT_SUPPORTED.error("This kind of statement is not supported"));
  }
}

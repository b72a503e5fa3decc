package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.define.DefinitionCommands;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.SqlStatement;

/** Makes the command for any statement but a query. */
public final class Commands {
  private Commands() {}

  public static Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.Explain explain) {
      return new Explain(explain.query(), explain.analyze());
    }
    if (statement instanceof SqlStatement.Use use) {
      return new Use(use.schema());
    }
    if (statement instanceof SqlStatement.SetProperty set) {
      return new SetProperty(set.name(), set.value());
    }
    if (statement instanceof SqlStatement.ShowProperty show) {
      String name = show.name();
      return name == null ? new ShowAll() : new ShowProperty(name);
    }
    if (statement instanceof SqlStatement.ShowSchemas show) {
      return new ShowSchemas(show.parent());
    }
    if (statement instanceof SqlStatement.ShowTables show) {
      return new ShowTables(show.schema());
    }
    if (statement instanceof SqlStatement.DescribeTable describe) {
      return new DescribeTable(describe.table());
    }
    if (statement instanceof SqlStatement.DescribeQuery describe) {
      return new DescribeQuery(describe.query());
    }
    if (statement instanceof SqlStatement.ShowCreateTable show) {
      return new ShowCreateTable(show.table());
    }
    Command index = IndexCommands.of(statement);
    if (index != null) {
      return index;
    }
    Command history = HistoryCommands.of(statement);
    if (history != null) {
      return history;
    }
    Command copy = CopyCommands.of(statement);
    if (copy != null) {
      return copy;
    }
    Command write = WriteCommands.of(statement);
    if (write != null) {
      return write;
    }
    Command definition = DefinitionCommands.of(statement);
    if (definition != null) {
      return definition;
    }
    throw SqlState.NOT_SUPPORTED.error("This kind of statement is not supported");
  }
}

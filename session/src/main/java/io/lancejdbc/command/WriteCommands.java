package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The commands that change rows, and that begin and end transactions. */
final class WriteCommands {
  private WriteCommands() {}

  /** Returns null for a statement of another kind. */
  static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.Change change) {
      return new Counting(context -> new Command.Count(context.change(change), List.of()));
    }
    if (statement instanceof SqlStatement.Begin begin) {
      return control(context -> context.begin(begin.readOnly()), "A transaction is already open");
    }
    if (statement instanceof SqlStatement.Commit) {
      return control(CommandContext::commit, "There is no transaction to commit");
    }
    if (statement instanceof SqlStatement.Rollback) {
      return control(CommandContext::rollback, "There is no transaction to roll back");
    }
    return null;
  }

  private static Command control(Predicate<CommandContext> action, String warning) {
    return new Counting(
        context ->
            action.test(context) ? Command.Count.NONE : new Command.Count(0, List.of(warning)));
  }

  record Counting(Function<CommandContext, Count> action) implements Command {
    @Override
    public List<ResultColumn> columns() {
      return List.of();
    }

    @Override
    public Result run(CommandContext context) {
      return action.apply(context);
    }
  }
}

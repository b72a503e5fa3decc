package io.lancejdbc.command.transaction;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.Command.Count;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.SessionControl;
import io.lancejdbc.parser.SqlStatement;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code BEGIN}, {@code COMMIT} and {@code ROLLBACK}. */
public final class TransactionCommands {
  private TransactionCommands() {}

  /** Returns null for a statement of another kind. */
  public static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.Begin begin) {
      return command(session -> session.begin(begin.readOnly()), "A transaction is already open");
    }
    if (statement instanceof SqlStatement.Commit) {
      return command(SessionControl::commit, "There is no transaction to commit");
    }
    return statement instanceof SqlStatement.Rollback
        ? command(SessionControl::rollback, "There is no transaction to roll back")
        : null;
  }

  /** The action returns false if it has nothing to do, which gives the warning. */
  private static Command command(Predicate<SessionControl> action, String warning) {
    return Command.of(
        Effect.UTILITY,
        context -> action.test(context.session()) ? Count.NONE : new Count(0, List.of(warning)));
  }
}

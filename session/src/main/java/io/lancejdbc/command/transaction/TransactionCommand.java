package io.lancejdbc.command.transaction;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.SessionControl;
import io.lancejdbc.parser.SqlStatement;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * {@code BEGIN}, {@code COMMIT} or {@code ROLLBACK}.
 *
 * @param action returns false if it has nothing to do, which gives the warning
 */
public record TransactionCommand(Predicate<SessionControl> action, String warning)
    implements Command {
  /** Returns null for a statement of another kind. */
  public static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.Begin begin) {
      return new TransactionCommand(
          session -> session.begin(begin.readOnly()), "A transaction is already open");
    }
    if (statement instanceof SqlStatement.Commit) {
      return new TransactionCommand(SessionControl::commit, "There is no transaction to commit");
    }
    return statement instanceof SqlStatement.Rollback
        ? new TransactionCommand(SessionControl::rollback, "There is no transaction to roll back")
        : null;
  }

  @Override
  public Effect effect() {
    return Effect.UTILITY;
  }

  @Override
  public Result run(CommandContext context) {
    return action.test(context.session()) ? Count.NONE : new Count(0, List.of(warning));
  }
}

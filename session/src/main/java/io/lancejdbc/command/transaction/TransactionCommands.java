package io.lancejdbc.command.transaction;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.Command.Count;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.TransactionControl;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TransactionSyntax;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code BEGIN}, {@code COMMIT}, {@code ROLLBACK}, savepoints and the modes of transactions. */
public final class TransactionCommands {
  private TransactionCommands() {}

  /** Returns null for a statement of another kind. */
  public static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof TransactionSyntax.Begin begin) {
      return command(control -> control.begin(begin.modes()), "A transaction is already open");
    } else if (statement instanceof TransactionSyntax.Commit) {
      return command(TransactionControl::commit, "There is no transaction to commit");
    } else if (statement instanceof TransactionSyntax.Rollback) {
      return command(TransactionControl::rollback, "There is no transaction to roll back");
    } else if (statement instanceof TransactionSyntax.SetModes set) {
      return set.forSession()
          ? command(control -> control.setDefaults(set.modes()))
          : command(
              control -> control.setModes(set.modes()),
              "SET TRANSACTION has no effect outside a transaction");
    } else if (statement instanceof TransactionSyntax.Savepoint savepoint) {
      return command(control -> control.setSavepoint(savepoint.name()));
    } else if (statement instanceof TransactionSyntax.RollbackTo rollback) {
      return command(control -> control.rollbackTo(rollback.name()));
    } else if (statement instanceof TransactionSyntax.Release release) {
      return command(control -> control.release(release.name()));
    } else if (statement instanceof SqlStatement.SetProperty set) {
      ModeSetting setting = ModeSetting.named(set.name());
      return setting == null ? null : of(setting.assign(set.value()));
    } else if (statement instanceof SqlStatement.ShowProperty show && show.name() != null) {
      ModeSetting setting = ModeSetting.named(show.name());
      return setting == null ? null : show(show.name(), setting);
    }
    return null;
  }

  private static Command show(String name, ModeSetting setting) {
    return new Command.Simple(
        Effect.UTILITY,
        Columns.text(name),
        context -> Columns.lines(List.of(setting.show(context.session().transactions()))));
  }

  private static Command command(Consumer<TransactionControl> action) {
    return Command.of(
        Effect.UTILITY,
        context -> {
          action.accept(context.session().transactions());
          return Count.NONE;
        });
  }

  /** The action returns false if it has nothing to do, which gives the warning. */
  private static Command command(Predicate<TransactionControl> action, String warning) {
    return Command.of(
        Effect.UTILITY,
        context ->
            action.test(context.session().transactions())
                ? Count.NONE
                : new Count(0, List.of(warning)));
  }
}

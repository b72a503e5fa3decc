package io.lancejdbc.command;

import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.TableResolver;
import io.lancejdbc.storage.Relation;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one statement does. Creating a command has no effect. The session applies the guards and the
 * retry that its {@link Effect} calls for, and then runs it.
 */
public interface Command {
  Effect effect();

  /** Returns the columns of its {@link Rows}; none if it gives a count or a stream. */
  default List<ResultColumn> columns() {
    return List.of();
  }

  /** Rejects a statement whose text is wrong, before a guard can commit a transaction for it. */
  default void validate() {}

  /**
   * Tells whether a change depends on other tables than its own, so that even in auto-commit it
   * runs in a transaction. This default is that of a change which only inserts.
   */
  default boolean needsTransaction(Relation table) {
    return !table.constraints().foreignKeys().isEmpty();
  }

  /** Tells whether a definition that names no table changes nothing but temporary objects. */
  default boolean isTemporary(CommandContext context) {
    return false;
  }

  Result run(CommandContext context);

  /** Returns a command that gives a count or a stream. */
  static Command of(Effect effect, Function<CommandContext, Result> action) {
    return new Simple(effect, List.of(), action);
  }

  /** A command that is one function. */
  record Simple(
      @Override Effect effect,
      @Override List<ResultColumn> columns,
      Function<CommandContext, Result> action)
      implements Command {
    @Override
    public Result run(CommandContext context) {
      return action.apply(context);
    }
  }

  /** What a command gave. */
  sealed interface Result {}

  /** The rows of a query, which are computed as they are read. */
  record Stream(QueryPlan plan, TableResolver tables, Operator rows) implements Result {}

  /** Boxed rows of the command's columns. */
  record Rows(List<List<@Nullable Object>> rows) implements Result {}

  /** The number of rows that changed, and what the change gives back, for the caller to close. */
  record Returned(long count, HeldRows rows) implements Result {}

  /** The number of rows that changed, with any warnings. */
  record Count(long rows, List<String> warnings) implements Result {
    public static final Count NONE = new Count(0, List.of());
  }
}

package io.lancejdbc.command.core;

import io.lancejdbc.plan.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is not a query. Making one has no effect; running it has. */
public interface Command {
  /** Returns the columns of the rows that it gives; none if it gives a count. */
  List<ResultColumn> columns();

  Result run(CommandContext context);

  /** Tells whether its rows only say what it did, so that a caller may do without them. */
  default boolean onlyReports() {
    return false;
  }

  /** What a command gave. */
  sealed interface Result {}

  /** Boxed rows of the command's columns. */
  record Rows(List<List<@Nullable Object>> rows) implements Result {}

  /** The number of rows that changed, with what the user should know. */
  record Count(long rows, List<String> warnings) implements Result {
    public static final Count NONE = new Count(0, List.of());
  }
}

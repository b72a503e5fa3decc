package io.lancejdbc.session.execution;

import com.google.common.base.Throwables;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.util.List;

/** Gives every failure a SQLState. */
public final class Failures {
  private static final int MAX_MESSAGE_LENGTH = 300;

  private Failures() {}

  /** Returns the failure as the user should see it, looking through the wrappers of libraries. */
  public static QueryException classify(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof QueryException known) {
        return known;
      }
      if (cause instanceof StackOverflowError) {
        return SqlState.TOO_COMPLEX.error("The statement is nested too deeply; simplify it");
      }
      if (cause instanceof OutOfMemoryError) {
        return SqlState.MEMORY_LIMIT.error(
            "The JVM ran out of memory; read less at once, or raise -Xmx", cause);
      }
    }
    return SqlState.INTERNAL_ERROR.error("Internal error: " + rootCause(failure), failure);
  }

  /** Runs every step, and then throws the first failure. */
  public static void runAll(List<Runnable> steps) {
    Throwable first = null;
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (Throwable thrown) {
        first = first == null ? thrown : first;
      }
    }
    if (first != null) {
      throw classify(first);
    }
  }

  /** Returns one short line that names the innermost cause. */
  public static String rootCause(Throwable failure) {
    String line = Throwables.getRootCause(failure).toString().lines().findFirst().orElse("");
    return line.length() > MAX_MESSAGE_LENGTH
        ? line.substring(0, MAX_MESSAGE_LENGTH) + "..."
        : line;
  }
}

package io.lancejdbc.shell;

import io.lancejdbc.api.LanceError;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the shell says on standard error, apart from the data. */
final class Messages {
  private static final String CANCELLED = "57014";

  private final PrintWriter err;

  Messages(PrintWriter err) {
    this.err = err;
  }

  void error(SQLException failure) {
    String state = failure.getSQLState();

    String place =
        failure instanceof StatementFailure failed && failed.line() > 1
            ? " [in the statement that starts at line " + failed.line() + "]"
            : "";
    say("Error" + (state == null ? "" : " " + state) + ": " + failure.getMessage() + place);
    if (failure instanceof StatementFailure failed && !CANCELLED.equals(state)) {
      LanceError.of(failure)
          .flatMap(LanceError::position)
          .ifPresent(position -> Caret.lines(position, failed.sql()).forEach(err::println));
    }
  }

  void error(String message) {
    say("Error: " + message);
  }

  void warnings(@Nullable SQLWarning first) {
    for (SQLWarning warning = first; warning != null; warning = warning.getNextWarning()) {
      say("Warning: " + warning.getMessage());
    }
  }

  void time(long nanos) {
    say(String.format(Locale.ROOT, "Time: %.3f s", nanos / 1e9));
  }

  /** A message may quote stored text. */
  private void say(String text) {
    text.lines().map(TerminalText::escape).forEach(err::println);
  }
}

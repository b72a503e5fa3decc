package io.lancejdbc.shell;

import io.lancejdbc.api.LanceError;
import java.util.List;
import java.util.regex.Pattern;

/** Points at the position of an error in its statement. */
final class Caret {
  /**
   * A statement that may hold a secret is not echoed, since standard error often ends up in a log.
   */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)secret|password|token|credential|authorization|(api|access|account|sas).?key|header");

  private static final int SHOWN_BEFORE = 48;
  private static final int SHOWN_AFTER = 24;

  private Caret() {}

  /** Returns the line of SQL and a line with a caret under it; none if there is nothing to show. */
  static List<String> lines(LanceError.Position position, String sql) {
    if (SECRET.matcher(sql).find()) {
      return List.of();
    }
    int number = Math.max(1, position.line());
    String line = sql.lines().skip(number - 1).findFirst().orElse("").replace('\t', ' ');
    int at = Math.max(0, Math.min(position.column() - 1, line.length()));
    int start = Math.max(0, at - SHOWN_BEFORE);
    int end = Math.min(line.length(), start + SHOWN_BEFORE + SHOWN_AFTER);
    String before = (start > 0 ? "  ..." : "  ") + TerminalText.escape(line.substring(start, at));
    String after =
        TerminalText.escape(line.substring(at, end)) + (end < line.length() ? "..." : "");
    return List.of(before + after, " ".repeat(TerminalText.width(before)) + "^");
  }
}

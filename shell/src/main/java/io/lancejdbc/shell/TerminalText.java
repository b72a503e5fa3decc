package io.lancejdbc.shell;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
final class TerminalText {
  /** Control characters, line separators, and the marks that reorder the rest of a line. */
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private TerminalText() {}

  /** Keeps a value on one line, and escapes the characters that would control the terminal. */
  static String escape(String value) {
    return CONTROL
        .matcher(value)
        .replaceAll(match -> Matcher.quoteReplacement(escape(match.group().charAt(0))));
  }

  private static String escape(char c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          c <= 0xFF
              ? "\\x" + HexFormat.of().toHexDigits((byte) c)
              : "\\u" + HexFormat.of().toHexDigits(c);
    };
  }

  static int width(String text) {
    return text.codePoints().map(c -> Math.max(0, WCWidth.wcwidth(c))).sum();
  }
}

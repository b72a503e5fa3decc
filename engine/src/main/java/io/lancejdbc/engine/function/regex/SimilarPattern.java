package io.lancejdbc.engine.function.regex;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import java.util.function.Predicate;

/** Translates the patterns of SIMILAR TO. */
public final class SimilarPattern {
  private SimilarPattern() {}

  /** Returns the test of whether a whole text matches; an escape of -1 is none. */
  public static Predicate<String> compile(String pattern, int escape, Cancellation cancellation) {
    return Regex.compile(toRegex(pattern, escape), "", cancellation)::matchesWhole;
  }

  private static String toRegex(String pattern, int escape) {
    StringBuilder regex = new StringBuilder();
    boolean escaped = false;
    int brackets = 0;
    int previous = 0;
    for (int codePoint : pattern.codePoints().toArray()) {
      if (escaped) {
        // As in PostgreSQL, an escaped letter keeps its meaning in regular expressions.
        boolean plain = codePoint > 0x7F || (codePoint == escape && Character.isLetter(escape));
        regex.append(plain ? "" : "\\").appendCodePoint(codePoint);
        escaped = false;
      } else if (codePoint == escape) {
        escaped = true;
      } else if (codePoint == '\\') {
        regex.append("\\\\");
      } else if (brackets > 0 || codePoint == '[') {
        if ((codePoint == '[' && brackets == 0)
            || (codePoint == ':' && previous == '[' && brackets == 1)) {
          brackets++;
        } else if (codePoint == ']') {
          brackets--;
        }
        regex.appendCodePoint(codePoint);
      } else {
        regex.append(translate(codePoint));
      }
      previous = codePoint;
    }
    if (escaped) {
      throw SqlState.INVALID_ESCAPE_SEQUENCE.error(
          "A SIMILAR TO pattern must not end with its escape character");
    }
    return regex.toString();
  }

  private static String translate(int codePoint) {
    return switch (codePoint) {
      case '%' -> ".*";
      case '_' -> ".";
      case '.', '^', '$' -> "\\" + (char) codePoint;
      default -> Character.toString(codePoint);
    };
  }
}

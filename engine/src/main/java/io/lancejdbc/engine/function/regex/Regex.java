package io.lancejdbc.engine.function.regex;

import com.google.common.base.Ascii;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;

/**
 * A pattern with PostgreSQL's flags.
 *
 * @param global whether the flags ask for every match
 */
record Regex(Pattern pattern, boolean global, Cancellation cancellation) {
  private static final int SHOWN_CHARACTERS = 80;

  static Regex compile(String text, String flags, Cancellation cancellation) {
    int caseMode = 0;
    int newlineMode = Pattern.DOTALL;
    boolean literal = false;
    boolean global = false;
    for (int flag : flags.codePoints().toArray()) {
      switch (flag) {
        case 'c' -> caseMode = 0;
        case 'i' -> caseMode = Pattern.CASE_INSENSITIVE;
        case 'g' -> global = true;
        case 'm', 'n' -> newlineMode = Pattern.MULTILINE;
        case 'p' -> newlineMode = 0;
        case 's' -> newlineMode = Pattern.DOTALL;
        case 'w' -> newlineMode = Pattern.DOTALL | Pattern.MULTILINE;
        case 'l', 'q' -> literal = true;
        default ->
            throw SqlState.INVALID_ARGUMENT.error(
                "Unknown regular expression flag "
                    + SqlText.string(Character.toString(flag))
                    + "; the flags are c, g, i, l, m, n, p, q, s and w");
      }
    }
    String source = literal ? Pattern.quote(text) : withRe2Anchors(text);
    RegexSize.check(source);
    try {
      return new Regex(Pattern.compile(source, caseMode | newlineMode), global, cancellation);
    } catch (PatternSyntaxException e) {
      throw SqlState.INVALID_REGEX.error(
          "Invalid regular expression: "
              + e.getDescription()
              + " in "
              + SqlText.string(Ascii.truncate(text, SHOWN_CHARACTERS, "..."))
              + "; the syntax is RE2's, without back references and lookaround",
          e);
    }
  }

  /** Respells PostgreSQL's word boundaries and end of text. */
  private static String withRe2Anchors(String text) {
    char[] characters = text.toCharArray();
    for (int at = text.indexOf('\\');
        at >= 0 && at + 1 < characters.length;
        at = text.indexOf('\\', at + 2)) {
      if (characters[at + 1] == 'Q') {
        int end = text.indexOf("\\E", at);
        at = end < 0 ? characters.length : end;
      } else {
        int anchor = "yYZ".indexOf(characters[at + 1]);
        characters[at + 1] = anchor < 0 ? characters[at + 1] : "bBz".charAt(anchor);
      }
    }
    return new String(characters);
  }

  int groups() {
    return pattern.groupCount();
  }

  boolean occursIn(String text) {
    return matcher(text).find();
  }

  boolean matchesWhole(String text) {
    return matcher(text).matches();
  }

  private Matcher matcher(String text) {
    return pattern.matcher(WatchedText.of(text, pattern, cancellation));
  }

  /** Returns the matches that begin at or after a UTF-16 offset. */
  Matches matches(String text, int offset) {
    return new Matches(matcher(text), text, offset, cancellation);
  }

  /** Steps through matches that do not overlap, never stopping inside a surrogate pair. */
  static final class Matches {
    private final Matcher matcher;
    private final String text;
    private final Cancellation cancellation;
    private int offset;

    private Matches(Matcher matcher, String text, int offset, Cancellation cancellation) {
      this.cancellation = cancellation;
      this.matcher = matcher;
      this.text = text;
      this.offset = offset;
    }

    boolean next() {
      cancellation.check();
      if (offset > text.length() || !matcher.find(offset)) {
        return false;
      }
      offset = matcher.end();
      if (offset == matcher.start()) {
        offset += offset < text.length() ? Character.charCount(text.codePointAt(offset)) : 1;
      }
      return true;
    }

    /** Moves on by some matches, and tells whether there were that many. */
    boolean advance(long count) {
      for (long i = 0; i < count; i++) {
        if (!next()) {
          return false;
        }
      }
      return true;
    }

    Matcher match() {
      return matcher;
    }
  }
}

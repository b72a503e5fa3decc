package io.lancejdbc.api;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a script into statements as the driver does: at the semicolons that stand outside quotes and
 * comments. It reads no further than the statement it returns, so a piped statement can run as soon
 * as it has arrived.
 */
public final class LanceScript {
  private static final int END = -1;
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private static final String GAP = "(?:\\s|--[^\\r\\n]*+|/\\*(?s:.*?)\\*/)++";
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?i)(?:ALTER|COMMENT|DROP|OPTIMIZE|REINDEX|RESTORE|TRUNCATE|VACUUM|CREATE(?!"
              + "(?:_(?:OR|REPLACE|GLOBAL|LOCAL))*_TEMP(?:ORARY)?\\b".replace("_", GAP)
              + "))\\b");

  private final Reader input;
  private final StringBuilder buffer = new StringBuilder();

  /** A whole script, or the buffer, with what has been read since the last statement. */
  private final CharSequence text;

  private int next;
  private int line = 1;
  private int column = 1;
  private int previous = END;
  private boolean ended;

  /**
   * One statement, which may be malformed.
   *
   * @param sql its text, without leading comments and without its semicolon
   * @param start where that text starts in the script
   * @param terminated whether it has a semicolon
   */
  public record Part(String sql, LanceError.Position start, boolean terminated) {}

  /**
   * Begins to read a script.
   *
   * @param script stays the caller's to close
   */
  public LanceScript(Reader script) {
    this.input = script;
    this.text = buffer;
  }

  private LanceScript(String script) {
    this.input = Reader.nullReader();
    this.text = script;
    this.ended = true;
  }

  /**
   * Cuts a whole text.
   *
   * @param script any number of statements
   * @return the statements that are not empty
   */
  public static List<Part> split(String script) {
    LanceScript splitter = new LanceScript(script);
    List<Part> parts = new ArrayList<>();
    try {
      for (Part part = splitter.next(); part != null; part = splitter.next()) {
        parts.add(part);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return parts;
  }

  /**
   * Tells whether a text has a statement that a transaction refuses, since it cannot be rolled
   * back. Altering or dropping a temporary table counts too, as its words do not show the kind.
   *
   * @param script any number of statements
   * @return whether the text should run in auto-commit
   */
  public static boolean needsAutoCommit(String script) {
    return split(script).stream().anyMatch(part -> DEFINITION.matcher(part.sql()).lookingAt());
  }

  /**
   * Reads the next statement that is not empty.
   *
   * @return null at the end of the script
   * @throws IOException if the script cannot be read
   */
  public @Nullable Part next() throws IOException {
    while (true) {
      if (!buffer.isEmpty()) {
        buffer.delete(0, next);
        next = 0;
      }
      int start = next;
      LanceError.Position position = new LanceError.Position(line, column);
      if (peek() == END) {
        return null;
      }
      if (peek() == ';') {
        take();
      } else if (takeToken()) {
        while (peek() != END && peek() != ';') {
          takeToken();
        }
        String sql = text.subSequence(start, next).toString().stripTrailing();
        return new Part(sql, position, take() == ';');
      }
    }
  }

  /**
   * Takes a word, a quoted text, a comment or one character, and tells whether it says anything.
   */
  private boolean takeToken() throws IOException {
    int start = next;
    int c = take();
    if (c == '-' && peek() == c) {
      while (peek() != END && peek() != '\n' && peek() != '\r') {
        take();
      }
      return false;
    }
    if (c == '/' && peek() == '*') {
      take();
      // A comment without an end goes to the parser, which reports it.
      return !takeThrough("*/");
    }
    if ((c == 'E' || c == 'e') && peek() == '\'') {
      takeQuoted(take(), true);
    } else if (c == '\'' || c == '"' || c == '`') {
      takeQuoted(c, false);
    } else if (c == '$' && takeTag()) {
      takeThrough(text.subSequence(start, next).toString());
    } else if (c != BYTE_ORDER_MARK && Character.isJavaIdentifierPart(c)) {
      while (peek() != END && Character.isJavaIdentifierPart(peek())) {
        take();
      }
    }
    return !Character.isWhitespace(c) && c != BYTE_ORDER_MARK;
  }

  /** Takes the rest of {@code $$} or {@code $tag$}, and tells whether it is one of them. */
  private boolean takeTag() throws IOException {
    if (Character.isLetter(peek()) || peek() == '_') {
      while (Character.isLetterOrDigit(peek()) || peek() == '_') {
        take();
      }
    }
    return peek() == '$' && take() == '$';
  }

  /** Takes all up to the end of a closing mark, and tells whether there is one. */
  private boolean takeThrough(String mark) throws IOException {
    int matched = 0;
    // No mark repeats its first character, except as its last.
    for (int c = take(); c != END; c = take()) {
      matched = c == mark.charAt(matched) ? matched + 1 : c == mark.charAt(0) ? 1 : 0;
      if (matched == mark.length()) {
        return true;
      }
    }
    return false;
  }

  private void takeQuoted(int quote, boolean backslashEscapes) throws IOException {
    for (int c = take(); c != END; c = take()) {
      if ((c == '\\' && backslashEscapes) || (c == quote && peek() == quote)) {
        take();
      } else if (c == quote) {
        return;
      }
    }
  }

  private int peek() throws IOException {
    if (next == text.length() && !ended) {
      int c = input.read();
      ended = c == END;
      if (!ended) {
        buffer.append((char) c);
      }
    }
    return next < text.length() ? text.charAt(next) : END;
  }

  private int take() throws IOException {
    int c = peek();
    if (c != END) {
      next++;
      line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
      column = c == '\r' || c == '\n' ? 1 : column + 1;
      previous = c;
    }
    return c;
  }
}

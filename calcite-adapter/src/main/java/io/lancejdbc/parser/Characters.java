package io.lancejdbc.parser;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.impl.SimpleCharStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the lexer a string's characters. JavaCC's own stream would hold ten bytes for each. */
final class Characters extends SimpleCharStream {
  private static final Pattern DOLLAR_TAG =
      Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{Nd}_]*+)?\\$");

  private final Positions positions;
  private final String sql;
  private int tokenStart;
  private int next;

  Characters(Positions positions) {
    super(Reader.nullReader(), 1, 1, 1);
    this.positions = positions;
    this.sql = positions.sql();
  }

  @Override
  public char BeginToken() throws IOException {
    tokenStart = Math.min(next, sql.length() - 1);
    return readChar();
  }

  @Override
  public char readChar() throws IOException {
    if (next == sql.length()) {
      throw new EOFException();
    }
    return sql.charAt(next++);
  }

  /**
   * Makes a token that starts with {@code $tag$} end with the same, which no regular expression of
   * the lexer can say. Tells whether it is such a token.
   */
  boolean extendToDollarQuote() {
    if (sql.charAt(tokenStart) != '$') {
      return false;
    }
    Matcher tag = DOLLAR_TAG.matcher(sql).region(tokenStart, sql.length());
    if (!tag.lookingAt()) {
      return false;
    }
    int end = sql.indexOf(tag.group(), tag.end());
    if (end < 0) {
      throw SqlState.SYNTAX_ERROR
          .error("Syntax error: this quote is never closed")
          .at(new QueryException.Position(getBeginLine(), getBeginColumn()));
    }
    next = end + tag.group().length();
    return true;
  }

  @Override
  public void backup(int amount) {
    next -= amount;
  }

  @Override
  public String GetImage() {
    return sql.substring(Math.max(0, tokenStart), next);
  }

  @Override
  public char[] GetSuffix(int length) {
    return sql.substring(next - length, next).toCharArray();
  }

  @Override
  public int getBeginLine() {
    return positions.line(tokenStart);
  }

  @Override
  public int getBeginColumn() {
    return positions.column(tokenStart);
  }

  @Override
  public int getEndLine() {
    return positions.line(next - 1);
  }

  @Override
  public int getEndColumn() {
    return positions.column(next - 1);
  }
}

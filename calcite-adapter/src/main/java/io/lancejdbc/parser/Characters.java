package io.lancejdbc.parser;

import io.lancejdbc.parser.impl.SimpleCharStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;

/** Gives the lexer a string's characters. JavaCC's own stream would hold ten bytes for each. */
final class Characters extends SimpleCharStream {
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

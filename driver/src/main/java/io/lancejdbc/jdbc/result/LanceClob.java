package io.lancejdbc.jdbc.result;

import io.lancejdbc.jdbc.common.SqlExceptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;

/** Text in memory, for applications that ask for a CLOB. Writing never changes a table. */
public final class LanceClob implements NClob {
  private final StringBuilder text;

  public LanceClob(String text) {
    this.text = new StringBuilder(text);
  }

  @Override
  public long length() {
    return text.length();
  }

  @Override
  public String getSubString(long position, int length) throws SQLException {
    int available = Ranges.length(position, length, length());
    return text.substring((int) position - 1, (int) position - 1 + available);
  }

  @Override
  public Reader getCharacterStream() {
    return new StringReader(text.toString());
  }

  @Override
  public Reader getCharacterStream(long position, long length) throws SQLException {
    Ranges.check(position, length, length());
    return new StringReader(getSubString(position, (int) length));
  }

  @Override
  public InputStream getAsciiStream() {
    return new ByteArrayInputStream(text.toString().getBytes(StandardCharsets.US_ASCII));
  }

  @Override
  public long position(String pattern, long start) throws SQLException {
    SqlExceptions.checkNotNull("pattern", pattern);
    Ranges.check(start, 0, length());
    int found = text.indexOf(pattern, (int) start - 1);
    return found < 0 ? -1 : found + 1L;
  }

  @Override
  public long position(Clob pattern, long start) throws SQLException {
    SqlExceptions.checkNotNull("pattern", pattern);
    return position(
        SqlExceptions.call(() -> pattern.getSubString(1, Math.toIntExact(pattern.length()))),
        start);
  }

  @Override
  public int setString(long position, String value) throws SQLException {
    SqlExceptions.checkNotNull("value", value);
    Ranges.check(position, 0, length());
    SqlExceptions.run(
        () -> text.replace((int) position - 1, (int) position - 1 + value.length(), value));
    return value.length();
  }

  @Override
  public int setString(long position, String value, int offset, int length) throws SQLException {
    SqlExceptions.checkNotNull("value", value);
    Ranges.check(offset + 1L, length, value.length());
    return setString(position, value.substring(offset, offset + length));
  }

  @Override
  public OutputStream setAsciiStream(long position) throws SQLException {
    Writer writer = setCharacterStream(position);
    return new OutputStream() {
      @Override
      public void write(int octet) throws IOException {
        writer.write(octet & 0xFF);
      }
    };
  }

  @Override
  public Writer setCharacterStream(long position) throws SQLException {
    Ranges.check(position, 0, length());
    return new Writer() {
      private long next = position;

      @Override
      public void write(char[] characters, int offset, int length) throws IOException {
        try {
          next += setString(next, new String(characters, offset, length));
        } catch (SQLException e) {
          throw new IOException(e.getMessage(), e);
        }
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  @Override
  public void truncate(long length) throws SQLException {
    Ranges.check(1, length, length());
    text.setLength((int) length);
  }

  @Override
  public void free() {}

  @Override
  public String toString() {
    return text.toString();
  }
}

package io.lancejdbc.files.csv;

import com.google.common.base.Utf8;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.Records;
import io.lancejdbc.files.text.TextRow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.MalformedInputException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Splits a delimited file into rows, in place in its UTF-8. An empty cell without quotes is null.
 */
final class CsvLexer implements Records {
  private static final int BUFFER_BYTES = 1 << 18;

  /** A quote that is never closed must not fill the heap with the rest of the file. */
  private static final int MAX_ROW_BYTES = 64 << 20;

  private static final int MAX_CHARACTER_BYTES = 4;
  private static final int NO_BYTE = 0x100;
  private static final int INCOMPLETE = -1;
  private static final String ESCAPED_LETTERS = "nrtbf\n\r\t\b\f";
  private static final String ESCAPED_CONTROLS = "\n\r\t\b\f\n\r\t\b\f";

  private final SourceFile file;
  private final InputStream in;
  private final Symbol delimiter;
  private final Symbol quote;
  private final Symbol escape;
  private final boolean trim;
  private final byte[] nullText;
  private final TextRow row = new TextRow();
  private final BitSet escapedCells = new BitSet();
  private byte[] data = new byte[BUFFER_BYTES];
  private int position;
  private int limit;
  private boolean drained;
  private long linesToSkip;
  private long line;
  private long nextLine = 1;
  private int innerLines;
  private boolean blank;
  private boolean carriageReturns;

  /** The bitwise OR of the row's bytes, which is negative unless the row is ASCII. */
  private int bits;

  /** A character with a meaning in the dialect, or none. */
  private static final class Symbol {
    private final byte[] bytes;
    private final int first;

    Symbol(@Nullable Character character) {
      bytes = Objects.toString(character, "").getBytes(StandardCharsets.UTF_8);
      first = bytes.length == 0 ? NO_BYTE : bytes[0];
    }
  }

  CsvLexer(CsvDialect dialect, long skippedLines, LongConsumer meter) throws IOException {
    if (!dialect.isDistinct()) {
      throw SqlState.INVALID_ARGUMENT.error("The options delimiter, quote and escape must differ");
    }
    file = dialect.encoding().file();
    delimiter = new Symbol(dialect.delimiter());
    quote = new Symbol(dialect.quote());
    escape = new Symbol(dialect.escape());
    trim = dialect.options().flag("trim", true);
    nullText = dialect.options().values().getOrDefault("null", "").getBytes(StandardCharsets.UTF_8);
    linesToSkip = skippedLines;
    in = dialect.encoding().utf8(meter);
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    while (position < limit || !drained) {
      line = nextLine;
      innerLines = 0;
      bits = 0;
      int end = linesToSkip > 0 ? skipLine() : split();
      if (end == INCOMPLETE) {
        refill();
        continue;
      }
      if (bits < 0 && !Utf8.isWellFormed(data, position, end - position)) {
        throw new MalformedInputException(end - position);
      }
      position = end;
      nextLine += 1 + innerLines;
      if (linesToSkip-- <= 0) {
        for (int i = escapedCells.nextSetBit(0); i >= 0; i = escapedCells.nextSetBit(i + 1)) {
          unescape(i);
        }
        return row;
      }
    }
    return null;
  }

  @Override
  public long line() {
    return line;
  }

  /** Tells whether the last row has nothing but delimiters and spaces. */
  boolean isBlank() {
    return blank;
  }

  boolean isQuoted(int cell) {
    int before = row.start(cell) - quote.bytes.length;
    return !row.isNull(cell) && before >= 0 && isAt(quote, before);
  }

  /** Tells whether any line so far has ended in CR or CRLF. */
  boolean sawCarriageReturn() {
    return carriageReturns;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void refill() throws IOException {
    limit -= position;
    if (limit >= MAX_ROW_BYTES) {
      throw misquoted(
          "the row exceeds "
              + (MAX_ROW_BYTES >> 20)
              + " MB, perhaps because a quote is never closed");
    }
    byte[] room = limit == data.length ? new byte[2 * limit] : data;
    System.arraycopy(data, position, room, 0, limit);
    data = room;
    position = 0;
    limit += in.readNBytes(data, limit, data.length - limit);
    drained = limit < data.length;
  }

  private int skipLine() {
    int at = position;
    while (at < limit && data[at] != '\n' && data[at] != '\r') {
      at++;
    }
    return afterLineEnd(at);
  }

  /** Returns where the next row begins. */
  private int split() {
    row.reset(data);
    escapedCells.clear();
    blank = true;
    int at = position;
    while (true) {
      at = trim ? afterSpaces(at) : at;
      at = isAt(quote, at) ? quoted(at + quote.bytes.length) : unquoted(at);
      if (!isAt(delimiter, at)) {
        return afterLineEnd(at);
      }
      at += delimiter.bytes.length;
    }
  }

  private int afterLineEnd(int at) {
    if (!drained && limit - at < MAX_CHARACTER_BYTES) {
      return INCOMPLETE;
    }
    if (at == limit) {
      return at;
    }
    if (data[at] == '\n') {
      return at + 1;
    }
    if (data[at] != '\r') {
      throw misquoted("text follows a closing quote");
    }
    carriageReturns = true;
    return at + 1 < limit && data[at + 1] == '\n' ? at + 2 : at + 1;
  }

  private int unquoted(int start) {
    int kept = start;
    int at = scan(start, delimiter.first);
    while (at < limit && data[at] != '\n' && data[at] != '\r' && !isAt(delimiter, at)) {
      if (isAt(escape, at)) {
        at = escaped(at);
        kept = at + 1;
      }
      at = scan(at + 1, delimiter.first);
    }
    int end = trim ? beforeSpaces(kept, at) : at;
    blank &= end == start;
    if (end - start == nullText.length
        && Arrays.equals(data, start, end, nullText, 0, nullText.length)) {
      escapedCells.clear(row.size());
      row.addNull();
    } else {
      row.add(start, end - start);
    }
    return at;
  }

  private int quoted(int start) {
    blank = false;
    for (int at = scan(start, quote.first); at < limit; at = scan(at + 1, quote.first)) {
      int c = data[at];
      if (isAt(quote, at)) {
        int after = at + quote.bytes.length;
        if (!isAt(quote, after)) {
          row.add(start, at - start);
          return afterSpaces(after);
        }
        escapedCells.set(row.size());
        at = after;
      } else if (isAt(escape, at)) {
        at = escaped(at);
      } else if (c == '\r' || (c == '\n' && data[at - 1] != '\r')) {
        innerLines++;
      }
    }
    if (drained) {
      throw misquoted("a quote is never closed");
    }
    return limit;
  }

  /** Returns the place of the next line break, escape or given byte, or else the limit. */
  private int scan(int start, int stop) {
    int escaper = escape.first;
    int seen = 0;
    int at = start;
    for (; at < limit; at++) {
      int c = data[at];
      seen |= c;
      if (c == stop || c == escaper || (c <= '\r' && (c == '\n' || c == '\r'))) {
        break;
      }
    }
    bits |= seen;
    return at;
  }

  /** Notes an escape, and returns the place of the byte that it protects. */
  private int escaped(int start) {
    int at = Math.min(start + escape.bytes.length, limit - 1);
    escapedCells.set(row.size());
    bits |= data[at];
    innerLines += data[at] == '\n' || data[at] == '\r' ? 1 : 0;
    return at;
  }

  /** Drops one quote of each pair, and each escape that stands before a character it applies to. */
  private void unescape(int cell) {
    boolean quoted = isQuoted(cell);
    int end = row.start(cell) + row.length(cell);
    int kept = row.start(cell);
    for (int at = kept; at < end; at++) {
      int next = at + escape.bytes.length;
      if (quoted && isAt(quote, at)) {
        at += quote.bytes.length;
      } else if (next < end && isAt(escape, at)) {
        int letter = ESCAPED_LETTERS.indexOf(data[next]);
        if (letter >= 0) {
          at = next;
          data[at] = (byte) ESCAPED_CONTROLS.charAt(letter);
        } else if (isAt(quote, next) || isAt(escape, next) || isAt(delimiter, next)) {
          at = next;
        }
      }
      data[kept++] = data[at];
    }
    row.shorten(cell, kept - row.start(cell));
  }

  private boolean isAt(Symbol symbol, int at) {
    if (at >= limit || data[at] != symbol.first) {
      return false;
    }
    int length = symbol.bytes.length;
    return length == 1
        || Arrays.equals(data, at, Math.min(limit, at + length), symbol.bytes, 0, length);
  }

  private int afterSpaces(int start) {
    int at = start;
    while (at < limit && data[at] <= ' ' && (isSpace(at) || isWideSpace(at))) {
      at += data[at] < 0 ? 3 : 1;
    }
    return at;
  }

  private int beforeSpaces(int start, int end) {
    int at = end;
    while (at > start
        && data[at - 1] <= ' '
        && (isSpace(at - 1) || (data[at - 1] < 0 && at - start >= 3 && isWideSpace(at - 3)))) {
      at -= data[at - 1] < 0 ? 3 : 1;
    }
    return at;
  }

  private boolean isSpace(int at) {
    int c = data[at];
    return c <= ' '
        && c > 0
        && c != delimiter.first
        && c != '\n'
        && c != '\r'
        && Character.isWhitespace(c);
  }

  /** Every space beyond ASCII has three bytes. */
  private boolean isWideSpace(int at) {
    return (data[at] & 0xF0) == 0xE0
        && at + 2 < limit
        && (data[at + 1] & data[at + 2]) < 0
        && Character.isWhitespace(
            ((data[at] & 0x0F) << 12) | ((data[at + 1] & 0x3F) << 6) | (data[at + 2] & 0x3F))
        && !isAt(delimiter, at);
  }

  private QueryException misquoted(String problem) {
    return file.badLine(
        line,
        problem,
        "if quotes are ordinary text in this file, set the option quote to '',"
            + " and if a backslash escapes them, set escape to '\\'");
  }
}

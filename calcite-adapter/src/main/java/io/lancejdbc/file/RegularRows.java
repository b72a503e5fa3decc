package io.lancejdbc.file;

import com.google.common.base.Utf8;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Splits UTF-8 rows in place, as Commons CSV would, for as long as they follow RFC 4180. It stops
 * before the first row that is malformed, very long or otherwise unusual.
 */
final class RegularRows implements Closeable {
  private static final int BUFFER_BYTES = 1 << 18;
  private static final int NO_QUOTE = 0x100;
  private static final int IRREGULAR = -1;

  private final InputStream in;
  private final boolean suitable;
  private final int delimiter;
  private final int quote;
  private final boolean trim;
  private final byte[] nullText;
  private final byte[] data = new byte[BUFFER_BYTES];
  private final TextRow row = new TextRow();
  private final BitSet doubledQuotes = new BitSet();
  private int position;
  private int limit;
  private boolean drained;
  private long lines;
  private int quotedLines;

  /** Every byte of the row, combined: negative unless the row is ASCII. */
  private int bits;

  RegularRows(InputStream in, CSVFormat format) {
    this.in = in;
    Character quoteCharacter = format.getQuoteCharacter();
    delimiter = format.getDelimiterString().charAt(0);
    quote = quoteCharacter == null ? NO_QUOTE : quoteCharacter;
    trim = format.getIgnoreSurroundingSpaces();
    nullText =
        Objects.requireNonNullElse(format.getNullString(), "").getBytes(StandardCharsets.UTF_8);
    suitable =
        format.getEscapeCharacter() == null
            && delimiter <= Byte.MAX_VALUE
            && (quoteCharacter == null || (quote > ' ' && quote <= Byte.MAX_VALUE));
  }

  /** Returns null at the end of the file, and before a row that is not regular. */
  @Nullable TextRow next() throws IOException {
    if (!suitable) {
      return null;
    }
    int end = split();
    if (end == IRREGULAR && !drained) {
      refill();
      end = split();
    }
    if (end == IRREGULAR || (bits < 0 && !Utf8.isWellFormed(data, position, end - position))) {
      return null;
    }
    for (int i = doubledQuotes.nextSetBit(0); i >= 0; i = doubledQuotes.nextSetBit(i + 1)) {
      row.undouble(i, quote);
    }
    position = end;
    lines += 1 + quotedLines;
    return row;
  }

  /** Returns the number of lines in the rows that were given. */
  long lines() {
    return lines;
  }

  /** Returns the text after the rows that were given. */
  InputStream rest() {
    return new SequenceInputStream(new ByteArrayInputStream(data, position, limit - position), in);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void refill() throws IOException {
    limit -= position;
    System.arraycopy(data, position, data, 0, limit);
    position = 0;
    limit += in.readNBytes(data, limit, data.length - limit);
    drained = limit < data.length;
  }

  /** Returns where the next row begins. */
  private int split() {
    row.reset(data);
    doubledQuotes.clear();
    quotedLines = 0;
    bits = 0;
    if (position == limit) {
      return IRREGULAR;
    }
    int at = position;
    do {
      at = trim ? afterSpaces(at) : at;
      at = at < limit && data[at] == quote ? quoted(at + 1) : unquoted(at);
      if (at == IRREGULAR || at == limit) {
        return drained ? at : IRREGULAR;
      }
    } while (data[at++] == delimiter);
    if (data[at - 1] != '\r') {
      return data[at - 1] == '\n' ? at : IRREGULAR;
    }
    if (at == limit) {
      return drained ? at : IRREGULAR;
    }
    return data[at] == '\n' ? at + 1 : at;
  }

  private int unquoted(int start) {
    int at = start;
    int seen = 0;
    for (; at < limit; at++) {
      int c = data[at];
      if (c == delimiter || c == '\n' || c == '\r') {
        break;
      }
      seen |= c;
    }
    bits |= seen;
    int end = at;
    if (trim) {
      while (end > start && isSpace(data[end - 1])) {
        end--;
      }
      if (seen < 0 && end - start >= 3 && (isWideSpace(start) || isWideSpace(end - 3))) {
        return IRREGULAR;
      }
    }
    if (end - start == nullText.length
        && Arrays.equals(data, start, end, nullText, 0, nullText.length)) {
      row.addNull();
    } else {
      row.add(start, end - start);
    }
    return at;
  }

  private int quoted(int start) {
    for (int at = start; at < limit; at++) {
      int c = data[at];
      bits |= c;
      if (c == quote) {
        if (at + 1 == limit || data[at + 1] != quote) {
          row.add(start, at - start);
          return afterSpaces(at + 1);
        }
        doubledQuotes.set(row.size());
        at++;
      } else if (c == '\r' || (c == '\n' && data[at - 1] != '\r')) {
        quotedLines++;
      }
    }
    return IRREGULAR;
  }

  private int afterSpaces(int start) {
    int at = start;
    while (at < limit && isSpace(data[at])) {
      at++;
    }
    return at;
  }

  private boolean isSpace(int c) {
    return c <= ' '
        && c > 0
        && c != delimiter
        && c != '\n'
        && c != '\r'
        && Character.isWhitespace(c);
  }

  /** Every space beyond ASCII has three bytes. */
  private boolean isWideSpace(int at) {
    return (data[at] & 0xF0) == 0xE0
        && Character.isWhitespace(
            ((data[at] & 0x0F) << 12) | ((data[at + 1] & 0x3F) << 6) | (data[at + 2] & 0x3F));
  }
}

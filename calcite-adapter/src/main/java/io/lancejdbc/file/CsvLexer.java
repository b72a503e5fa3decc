package io.lancejdbc.file;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a delimited file into rows. An empty cell without quotes is null. Commons CSV takes over
 * from {@link RegularRows} at the first row that needs it.
 */
final class CsvLexer implements Records {
  /** A quote that is never closed must not fill the heap with the rest of the file. */
  private static final int LONGEST_ROW = 64 << 20;

  private final SourceFile file;
  private final CSVFormat format;
  private final RegularRows regular;
  private final TextRow parsed = new TextRow();
  private @Nullable CSVParser parser;
  private final long skippedLines;
  private long line;
  private long rowLength;

  /** How a file is spelled. */
  record Dialect(Charset charset, char delimiter, FileOptions options) {
    CSVFormat format() {
      Character quote = options.has("quote") ? options.character("quote") : Character.valueOf('"');
      Character escape = options.character("escape");
      try {
        return CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setQuote(quote)
            .setEscape(Objects.equals(escape, quote) ? null : escape)
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .setNullString(options.text("null"))
            .setIgnoreSurroundingSpaces(options.flag("trim", true))
            .get();
      } catch (IllegalArgumentException e) {
        throw SqlState.INVALID_ARGUMENT.error(
            "The options delimiter, quote and escape must differ", e);
      }
    }
  }

  CsvLexer(SourceFile file, Dialect dialect, long skippedLines, LongConsumer meter)
      throws IOException {
    this.file = file;
    this.skippedLines = skippedLines;
    format = dialect.format();
    regular = new RegularRows(utf8(file, dialect.charset(), skippedLines, meter), format);
  }

  /** Returns one line as it is written, or the empty string if there is none. */
  static String lineAfter(SourceFile file, Charset charset, long skippedLines) throws IOException {
    try (Reader text = open(file, charset, skippedLines, SourceFile.UNMETERED)) {
      StringBuilder line = new StringBuilder();
      for (int c = text.read();
          c >= 0 && c != '\n' && c != '\r' && line.length() < SourceFile.BUFFER_SIZE;
          c = text.read()) {
        line.append((char) c);
      }
      return line.toString();
    }
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    line = skippedLines + regular.lines() + 1;
    if (parser == null) {
      TextRow row = regular.next();
      if (row != null) {
        return row;
      }
      parser =
          format.parse(
              new Bounded(
                  new InputStreamReader(regular.rest(), StandardCharsets.UTF_8.newDecoder())));
    }
    line += parser.getCurrentLineNumber();
    rowLength = 0;
    try {
      Iterator<CSVRecord> rows = parser.iterator();
      return rows.hasNext() ? parsed.fill(rows.next().values()) : null;
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException malformed) {
        throw misquoted(
            String.valueOf(malformed.getMessage()).contains("EOF")
                ? "a quote is never closed"
                : "text follows a closing quote");
      }
      throw e.getCause();
    }
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public void close() throws IOException {
    regular.close();
  }

  private static InputStream utf8(
      SourceFile file, Charset charset, long skippedLines, LongConsumer meter) throws IOException {
    return charset.equals(StandardCharsets.UTF_8) && skippedLines == 0
        ? BOMInputStream.builder().setInputStream(file.open(meter)).get()
        : ReaderInputStream.builder()
            .setReader(open(file, charset, skippedLines, meter))
            .setCharset(StandardCharsets.UTF_8)
            .get();
  }

  private static Reader open(
      SourceFile file, Charset charset, long skippedLines, LongConsumer meter) throws IOException {
    BufferedReader text = TextEncoding.open(file, charset, meter);
    try {
      long left = skippedLines;
      while (left > 0 && text.readLine() != null) {
        left--;
      }
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  private QueryException misquoted(String problem) {
    return SqlState.BAD_VALUE.error(
        file.at(line)
            + ": "
            + problem
            + "; if quotes are ordinary text in this file, set the option quote to '',"
            + " and if a backslash escapes them, set escape to '\\'");
  }

  private final class Bounded extends FilterReader {
    Bounded(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      rowLength += count;
      if (rowLength > LONGEST_ROW) {
        throw misquoted(
            "the row exceeds "
                + (LONGEST_ROW >> 20)
                + " MB, perhaps because a quote is never closed");
      }
      return count;
    }
  }
}

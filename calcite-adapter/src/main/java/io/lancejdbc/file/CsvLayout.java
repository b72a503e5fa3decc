package io.lancejdbc.file;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.file.FileContents.Naming;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the table of a delimited file begins, and how it is split.
 *
 * @param skippedLines the lines above the header, or above the data if there is none
 * @param header a name for each cell of a row, which may be empty
 */
record CsvLayout(
    CsvLexer.Dialect dialect,
    long skippedLines,
    List<String> header,
    Naming naming,
    boolean keepsBlankRows) {
  /** In the order of preference. A comma is likelier than a tab or a semicolon to be in a value. */
  static final String DELIMITERS = "\t;,|";

  private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t]*");

  static CsvLayout of(
      SourceFile file, FileFormat format, FileOptions options, Cancellation cancellation)
      throws IOException {
    Charset charset = TextEncoding.of(file, options, cancellation);
    long skipped = options.count("skip");
    Character delimiter = options.character("delimiter");
    Matcher announced = SEPARATOR_LINE.matcher(CsvLexer.lineAfter(file, charset, 0));
    if (announced.matches()) {
      skipped = Math.max(1, skipped);
      delimiter = delimiter == null ? announced.group(1).charAt(0) : delimiter;
    }
    if (delimiter == null) {
      delimiter =
          findDelimiter(
              file, new CsvLexer.Dialect(charset, format.usualDelimiter(), options), skipped);
    }
    CsvLexer.Dialect dialect = new CsvLexer.Dialect(charset, delimiter, options);
    CsvSample sample = CsvSample.read(file, dialect, skipped);
    boolean keepBlank = options.flag("keep_blank_rows", false);
    if (sample.rows().isEmpty()) {
      return new CsvLayout(dialect, skipped, List.of(), Naming.NONE, keepBlank);
    }
    int start = tableStart(sample, options);
    CsvSample.Row first = sample.rows().get(start);
    int later = options.has("skip") || options.has("header") ? -1 : sample.laterHeader(start);
    if (later >= 0) {
      long line = sample.rows().get(later).line();
      throw SqlState.BAD_VALUE.error(
          file.at(line)
              + ": the row looks like a header, but other rows stand above it; set the option skip"
              + " to "
              + (line - 1)
              + " to begin there, or to "
              + (first.line() - 1)
              + " to read them all");
    }
    // Spreadsheets do not quote plain names, and programs do not write rows as spacing.
    boolean quotedHeader =
        CsvLexer.lineAfter(file, charset, first.line() - 1)
            .equals(CsvWriter.quotedHeader(first.cells(), delimiter));
    Naming naming =
        options.has("header")
            ? (options.flag("header", true) ? Naming.HEADER : Naming.NONE)
            : sample.naming(start);
    if (naming == Naming.NONE) {
      if (!options.has("header") && sample.typedHeader(start) == TypedHeader.PERHAPS) {
        throw SqlState.BAD_VALUE.error(
            file.at(first.line())
                + ": the numbers in the row may be the names of the columns; set the option header"
                + " to true if they are, or to false if they are data");
      }
      List<String> unnamed = Collections.nCopies(first.cells().size(), "");
      return new CsvLayout(
          dialect, start == 0 ? skipped : first.line() - 1, unnamed, naming, keepBlank);
    }
    if (!options.has("skip_after_header") && sample.holdsUnits(start + 1)) {
      throw SqlState.BAD_VALUE.error(
          file.at(sample.rows().get(start + 1).line())
              + ": the row has text where the others have numbers, as units, a rule or a second header"
              + " would; set the option skip_after_header to 1 to drop it, or to 0 to read it as"
              + " data");
    }
    return new CsvLayout(
        dialect,
        first.line() - 1,
        first.cells(),
        naming,
        options.flag("keep_blank_rows", quotedHeader));
  }

  private static int tableStart(CsvSample sample, FileOptions options) {
    return options.has("skip") || !options.flag("header", true) ? 0 : sample.tableStart();
  }

  /** Returns the delimiter under which most rows have as many cells as the header. */
  private static char findDelimiter(SourceFile file, CsvLexer.Dialect usual, long skipped)
      throws IOException {
    char best = usual.delimiter();
    long mostRows = 0;
    int mostCells = 0;
    for (int i = 0; i < DELIMITERS.length(); i++) {
      char candidate = DELIMITERS.charAt(i);
      CsvSample sample =
          CsvSample.read(
              file, new CsvLexer.Dialect(usual.charset(), candidate, usual.options()), skipped);
      if (sample.rows().isEmpty()) {
        continue;
      }
      int start = tableStart(sample, usual.options());
      int cells = sample.rows().get(start).cells().size();
      long rows = sample.agreeing(start);
      // Decimal commas double the cells of a row, but not those of a header.
      boolean wider = cells > mostCells && sample.naming(start) == Naming.HEADER;
      if (cells > 1 && (rows > mostRows || (rows == mostRows && wider))) {
        best = candidate;
        mostRows = rows;
        mostCells = cells;
      }
    }
    return best;
  }
}

package io.lancejdbc.files.csv;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.files.source.FileContents.Naming;
import io.lancejdbc.files.source.FileFormat;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.ImportTarget;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.TextEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the table of a delimited file begins, and how it is split.
 *
 * @param skippedLines the lines above the header, or above the data if there is none
 * @param header a name for each cell of a row, which may be empty
 * @param literal whether COPY FROM reads a file that COPY TO could have written, so that each of
 *     its rows must count as data
 */
record CsvLayout(
    CsvDialect dialect,
    long skippedLines,
    List<String> header,
    Naming naming,
    boolean literal,
    boolean keepsBlankRows) {
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?im)sep=([^\"\r\n])[,;\t]*$|\"sep=([\t;,|])\"$");
  private static final int MAX_SEPARATOR_LINE = 1 << 12;

  static CsvLayout of(
      TextEncoding encoding, FileFormat format, FileOptions options, ImportTarget target)
      throws IOException {
    long skipped = options.count("skip");
    Character chosen = options.character("delimiter");
    CsvDialect dialect =
        new CsvDialect(
            encoding, Objects.requireNonNullElse(chosen, format.usualDelimiter()), options);
    Character announced = announcedDelimiter(dialect);
    if (announced != null && (chosen == null || chosen.equals(announced))) {
      skipped = Math.max(1, skipped);
      dialect = dialect.with(announced);
    } else if (chosen == null) {
      dialect = dialect.with(findDelimiter(dialect, skipped, target));
    }
    CsvSample sample = CsvSample.read(dialect, skipped);
    if (sample.rows().isEmpty()) {
      return new CsvLayout(dialect, skipped, List.of(), Naming.NONE, false, false);
    }
    int start = tableStart(sample, options, target);
    CsvSample.Row first = sample.rows().get(start);
    boolean named = target.isNamedBy(first.cells());
    if (!named && !sample.isTitleCertain(start)) {
      throw doubtfulHeader(encoding.file(), first, sample.rows().get(0));
    }
    int later =
        named || options.has("skip") || options.has("header") ? -1 : sample.laterHeader(start);
    if (later >= 0) {
      throw doubtfulHeader(encoding.file(), sample.rows().get(later), first);
    }
    Naming naming =
        options.flag("header", named)
            ? Naming.HEADER
            : options.has("header") ? Naming.NONE : sample.naming(start);
    if (naming == null) {
      throw encoding
          .file()
          .badLine(
              first.line(),
              "the row may name the columns, or be data",
              "set the option header to true if it names them, or else to false");
    }
    long above = naming == Naming.NONE && start == 0 ? skipped : first.line() - 1;
    boolean literal = target.exists() && above == 0 && !sample.carriageReturns();
    if (naming != Naming.NONE
        && !(literal && (named || options.has("header")))
        && !options.has("skip_after_header")
        && sample.holdsUnits(start + 1)) {
      throw encoding
          .file()
          .badLine(
              sample.rows().get(start + 1).line(),
              "the row has text where the others have numbers, as units, a rule or a second header"
                  + " would",
              "set the option skip_after_header to 1 to drop it, or to 0 to read it as data");
    }
    int width = first.cells().size();
    // In a file of one column, NULL can only be written as an empty line.
    boolean blankIsNull = (literal || width == 1) && target.takesRowOfNulls();
    return new CsvLayout(
        dialect,
        above,
        naming == Naming.NONE ? Collections.nCopies(width, "") : first.cells(),
        naming,
        literal,
        options.flag("keep_blank_rows", blankIsNull));
  }

  SourceFile file() {
    return dialect.encoding().file();
  }

  private static QueryException doubtfulHeader(
      SourceFile file, CsvSample.Row header, CsvSample.Row top) {
    return file.badLine(
        header.line(),
        "the row looks like a header, but other rows stand above it",
        "set the option skip to "
            + (header.line() - 1)
            + " to begin there, or to "
            + (top.line() - 1)
            + " to read them all");
  }

  private static int tableStart(CsvSample sample, FileOptions options, ImportTarget target) {
    return options.has("skip") || !options.flag("header", true) ? 0 : sample.tableStart(target);
  }

  /**
   * Reads Excel's {@code sep=} line. An unusual or quoted delimiter counts only if it splits the
   * next row.
   */
  private static @Nullable Character announcedDelimiter(CsvDialect dialect) throws IOException {
    Matcher line;
    try (InputStream in = dialect.encoding().utf8(SourceFile.UNMETERED)) {
      line =
          SEPARATOR_LINE.matcher(
              new String(in.readNBytes(MAX_SEPARATOR_LINE), StandardCharsets.UTF_8));
    }
    if (!line.lookingAt()) {
      return null;
    }
    boolean quoted = line.group(1) == null;
    char announced = line.group(quoted ? 2 : 1).charAt(0);
    if (!quoted && CsvDialect.DELIMITERS.indexOf(announced) >= 0) {
      return announced;
    }
    boolean splits =
        !Character.isLetterOrDigit(announced)
            && CsvSample.read(dialect.with(announced), 1).rows().stream()
                .limit(1)
                .anyMatch(row -> row.cells().size() > 1);
    return splits ? announced : null;
  }

  /** Returns the delimiter under which most rows have as many cells as the header. */
  private static char findDelimiter(CsvDialect usual, long skipped, ImportTarget target)
      throws IOException {
    char best = usual.delimiter();
    if (usual.isDistinct() && CsvSample.read(usual, skipped).leavesNoOtherDelimiter()) {
      return best;
    }
    long maxRows = 0;
    int maxCells = 0;
    for (int i = 0; i < CsvDialect.DELIMITERS.length(); i++) {
      CsvDialect candidate = usual.with(CsvDialect.DELIMITERS.charAt(i));
      CsvSample sample = candidate.isDistinct() ? CsvSample.read(candidate, skipped) : null;
      if (sample == null || sample.rows().isEmpty()) {
        continue;
      }
      int start = tableStart(sample, usual.options(), target);
      int cells = sample.rows().get(start).cells().size();
      long rows = sample.agreeing(start);
      if (cells > 1 && target.isNamedBy(sample.rows().get(start).cells())) {
        return candidate.delimiter();
      }
      // Decimal commas double the cells of a row, but not those of a header.
      boolean wider = cells > maxCells && sample.naming(start) == Naming.HEADER;
      if (cells > 1 && (rows > maxRows || (rows == maxRows && wider))) {
        best = candidate.delimiter();
        maxRows = rows;
        maxCells = cells;
      }
    }
    return best;
  }
}

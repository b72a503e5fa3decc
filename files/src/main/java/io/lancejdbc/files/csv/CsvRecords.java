package io.lancejdbc.files.csv;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.source.ColumnNames;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.Cell;
import io.lancejdbc.files.text.Records;
import io.lancejdbc.files.text.TextRow;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The data rows of a delimited file: without its headers, blank rows and footer. */
final class CsvRecords implements Records {
  private static final String DOS_END_OF_FILE = "\u001A";

  private final SourceFile file;
  private final CsvLayout layout;
  private final CsvLexer lexer;
  private final RepeatedHeader repeatedHeader;
  private final int footerRows;
  private final int minCells;
  private final boolean dropsRepeatedHeader;
  private final Deque<Row> ahead = new ArrayDeque<>();
  private long leadingRows;
  private long line;
  private long repeatedHeaderLine;
  private long nullRowLine;
  private boolean afterBlank;

  private record Row(TextRow cells, long line) {}

  CsvRecords(CsvLayout layout, LongConsumer meter) throws IOException {
    this.file = layout.file();
    this.layout = layout;
    FileOptions options = layout.dialect().options();
    boolean named = layout.naming() != FileContents.Naming.NONE;
    int namedCells = named ? CsvSample.extent(layout.header()) : layout.header().size();
    footerRows = options.count("skip_footer");
    minCells = options.flag("null_padding", false) ? 0 : namedCells;
    leadingRows = (named ? 1L : 0L) + options.count("skip_after_header");
    dropsRepeatedHeader = options.flag(RepeatedHeader.OPTION, false);
    repeatedHeader = new RepeatedHeader(layout);
    lexer = new CsvLexer(layout.dialect(), layout.skippedLines(), meter);
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    afterBlank = false;
    for (TextRow cells = lexer.next(); cells != null; cells = lexer.next()) {
      if (isSpacing(cells)) {
        afterBlank = true;
        continue;
      }
      if (leadingRows-- > 0) {
        continue;
      }
      if (repeatedHeader.matches(cells, lexer.line())) {
        if (dropsRepeatedHeader) {
          leadingRows = layout.dialect().options().count("skip_after_header");
          continue;
        }
        repeatedHeaderLine = repeatedHeaderLine == 0 ? lexer.line() : repeatedHeaderLine;
      }
      if (nullRowLine == 0 && lexer.isBlank()) {
        nullRowLine = lexer.line();
      }
      if (footerRows == 0) {
        return checked(cells, lexer.line());
      }
      ahead.add(new Row(new TextRow().fill(cells.texts()), lexer.line()));
      if (ahead.size() > footerRows) {
        Row row = ahead.remove();
        return checked(row.cells(), row.line());
      }
    }
    return null;
  }

  @Override
  public long line() {
    return line;
  }

  /** Tells whether a blank row stands above the current one. */
  boolean isAfterBlank() {
    return afterBlank;
  }

  /** Returns the first line that repeats the header and was kept, or 0. */
  long repeatedHeaderLine() {
    return repeatedHeaderLine;
  }

  /** Returns the first line that is blank and was kept, or 0. */
  long nullRowLine() {
    return nullRowLine;
  }

  @Override
  public void close() throws IOException {
    lexer.close();
  }

  private boolean isSpacing(TextRow cells) {
    if (cells.size() == 1 && minCells > 1 && DOS_END_OF_FILE.equals(cells.text(0))) {
      return true;
    }
    return lexer.isBlank()
        && (!layout.keepsBlankRows() || cells.size() != layout.header().size() || leadingRows > 0);
  }

  private TextRow checked(TextRow cells, long firstLine) {
    line = firstLine;
    int width = layout.header().size();
    if (cells.size() < minCells) {
      String name = layout.header().get(cells.size());
      throw new Cell(file, line, name.isEmpty() ? ColumnNames.unnamed(cells.size()) : name, null)
          .error(
              SqlState.BAD_VALUE,
              "the row ends after "
                  + cells.size()
                  + " of "
                  + width
                  + " values; the option null_padding fills short rows, and skip_footer drops the"
                  + " last ones");
    }
    for (int i = width; i < cells.size(); i++) {
      if (cells.isFilled(i)) {
        throw file.at(
            line,
            String.valueOf(i + 1),
            SqlState.BAD_VALUE.error(
                "the row has "
                    + cells.size()
                    + " values, but the table that begins on line "
                    + (layout.skippedLines() + 1)
                    + " has "
                    + width
                    + "; quote a value that holds "
                    + SqlText.string(String.valueOf(layout.dialect().delimiter()))
                    + ", or set the option delimiter or skip"));
      }
    }
    return cells;
  }
}

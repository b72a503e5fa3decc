package io.lancejdbc.shell;

import static io.lancejdbc.shell.TerminalText.escape;
import static io.lancejdbc.shell.TerminalText.width;

import java.io.IOException;
import java.io.Writer;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints aligned columns for people. It holds one page of rows at a time. */
final class TablePrinter {
  private static final int PAGE_ROWS = 1000;
  private static final int MAX_SHOWN_DIMENSIONS = 8;
  private static final int SHOWN_ELEMENTS = 3;
  private static final int MAX_SHOWN_BYTES = 32;
  private static final int SHOWN_BYTES = 8;
  private static final Set<Integer> BINARY_TYPES = Set.of(Types.VARBINARY, Types.BLOB);
  private static final Set<Integer> NUMBER_TYPES =
      Set.of(
          Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE,
          Types.DECIMAL,
          Types.NUMERIC);

  private final ResultSet rows;
  private final Writer out;
  private final String[] labels;
  private final boolean[] isNumber;
  private final boolean[] isVector;
  private final boolean[] isBinary;
  private final int[] widths;
  private @Nullable String multiline;

  TablePrinter(ResultSet rows, Writer out) throws SQLException {
    this.rows = rows;
    this.out = out;
    ResultSetMetaData columns = rows.getMetaData();
    labels = new String[columns.getColumnCount()];
    isNumber = new boolean[labels.length];
    isVector = new boolean[labels.length];
    isBinary = new boolean[labels.length];
    widths = new int[labels.length];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = escape(columns.getColumnLabel(i + 1));
      isNumber[i] = NUMBER_TYPES.contains(columns.getColumnType(i + 1));
      isVector[i] =
          columns.getColumnTypeName(i + 1).matches("VECTOR(\\([^)]*\\))?|(REAL|DOUBLE)\\[]");
      isBinary[i] = BINARY_TYPES.contains(columns.getColumnType(i + 1));
      widths[i] = width(labels[i]);
    }
  }

  static String rowCount(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  void print() throws SQLException, IOException {
    List<String[]> page = readPage();
    if (page.size() == 1 && labels.length == 1 && multiline != null) {
      printLines(multiline);
      return;
    }
    writeHeader();
    long count = 0;
    while (!page.isEmpty()) {
      for (String[] row : page) {
        writeRow(row);
      }
      count += page.size();
      page = page.size() < PAGE_ROWS ? List.of() : readPage();
    }
    out.write("(" + rowCount(count) + ")\n");
  }

  /** A value that stands alone, such as that of SHOW CREATE TABLE, keeps its line breaks. */
  private void printLines(String text) throws IOException {
    List<String> lines = Stream.of(text.split("\n", -1)).map(TerminalText::escape).toList();
    widths[0] = width(labels[0]);
    lines.forEach(line -> widths[0] = Math.max(widths[0], width(line)));
    writeHeader();
    out.write(String.join("\n", lines) + "\n(" + rowCount(1) + ")\n");
  }

  private void writeHeader() throws IOException {
    writeRow(labels);
    for (int i = 0; i < widths.length; i++) {
      out.write((i == 0 ? "" : "-+-") + "-".repeat(widths[i]));
    }
    out.write('\n');
  }

  private List<String[]> readPage() throws SQLException {
    List<String[]> page = new ArrayList<>();
    while (page.size() < PAGE_ROWS && rows.next()) {
      String[] row = new String[labels.length];
      for (int i = 0; i < row.length; i++) {
        row[i] = Objects.requireNonNullElse(cell(i), "NULL");
        widths[i] = Math.max(widths[i], width(row[i]));
      }
      page.add(row);
    }
    return page;
  }

  private @Nullable String cell(int i) throws SQLException {
    if (isBinary[i]) {
      Blob bytes = rows.getBlob(i + 1);
      return bytes == null ? null : shorten(bytes);
    }
    String value = rows.getString(i + 1);
    multiline = value != null && value.indexOf('\n') >= 0 ? value : null;
    return value == null ? null : isVector[i] ? shorten(value) : escape(value);
  }

  private void writeRow(String[] cells) throws IOException {
    for (int i = 0; i < cells.length; i++) {
      String padding = " ".repeat(widths[i] - width(cells[i]));
      out.write(i == 0 ? "" : " | ");
      if (isNumber[i]) {
        out.write(padding + cells[i]);
      } else {
        out.write(i == cells.length - 1 ? cells[i] : cells[i] + padding);
      }
    }
    out.write('\n');
  }

  private static String shorten(String vector) {
    List<String> elements = List.of(vector.split(",", -1));
    if (elements.size() <= MAX_SHOWN_DIMENSIONS) {
      return vector;
    }
    return String.join(",", elements.subList(0, SHOWN_ELEMENTS))
        + ", ... "
        + (elements.size() - SHOWN_ELEMENTS)
        + " more]";
  }

  /** Fetches no more of a value than it shows. */
  private static String shorten(Blob bytes) throws SQLException {
    long length = bytes.length();
    boolean whole = length <= MAX_SHOWN_BYTES;
    String start = HexFormat.of().formatHex(bytes.getBytes(1, whole ? (int) length : SHOWN_BYTES));
    return "\\x" + start + (whole ? "" : "... (" + length + " bytes)");
  }
}

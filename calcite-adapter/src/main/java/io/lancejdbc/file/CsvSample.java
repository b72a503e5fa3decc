package io.lancejdbc.file;

import io.lancejdbc.engine.error.QueryException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first rows of a delimited file that are not blank, from which its header is found. */
record CsvSample(List<Row> rows) {
  private static final int ROWS = 100;
  private static final int CHARS = 1 << 20;
  private static final int LONGEST_PREAMBLE = 30;
  private static final Pattern RULE = Pattern.compile("[-=]*");
  private static final Pattern DASHES = Pattern.compile("[\\p{Pd}?.]+");
  private static final Pattern UNIT = Pattern.compile("\\[\\D.*]|\\(\\D.*\\)");

  /** Cells without their spaces; an empty one stands for NULL too. */
  record Row(List<String> cells, long line, boolean afterBlank) {
    String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }

    /** PowerShell begins its files with a line of the second kind. */
    boolean isComment() {
      return cell(0).startsWith("# ") || cell(0).startsWith("#TYPE ");
    }

    int filled() {
      return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** Returns the number of cells up to the last that is filled. */
    int extent() {
      int extent = cells.size();
      while (extent > 0 && cell(extent - 1).isEmpty()) {
        extent--;
      }
      return extent;
    }
  }

  static CsvSample read(SourceFile file, CsvLexer.Dialect dialect, long skippedLines)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    try (CsvLexer lexer = new CsvLexer(file, dialect, skippedLines, SourceFile.UNMETERED)) {
      boolean afterBlank = false;
      long chars = 0;
      while (rows.size() < ROWS && (chars < CHARS || rows.size() < 2)) {
        TextRow cells;
        try {
          cells = lexer.next();
        } catch (QueryException misquoted) {
          // Under a wrong delimiter this is no fault; under the right one, the full pass finds it.
          break;
        }
        if (cells == null) {
          break;
        }
        Row row =
            new Row(
                Stream.of(cells.texts()).map(cell -> cell == null ? "" : cell.strip()).toList(),
                lexer.line(),
                afterBlank);
        afterBlank = row.filled() == 0;
        if (!afterBlank) {
          rows.add(row);
          chars += row.cells().stream().mapToLong(String::length).sum();
        }
      }
    }
    return new CsvSample(rows);
  }

  /** Returns the index of the table's first row, below any title. */
  int tableStart() {
    int width = usualWidth();
    int extent =
        rows.stream()
            .filter(row -> row.cells().size() == width)
            .mapToInt(Row::extent)
            .max()
            .orElse(0);
    int start = 0;
    int fullest = 0;
    for (int index = 0; index < Math.min(rows.size(), LONGEST_PREAMBLE); index++) {
      Row row = rows.get(index);
      if (row.isComment()) {
        continue;
      }
      boolean belowTitles = fullest == 1 && (row.afterBlank() || row.filled() > 2);
      boolean belowNotes =
          index > 0
              && (row.afterBlank() || rows.get(index - 1).isComment())
              && rows.get(index - 1).cells().size() < width;
      if (row.filled() > fullest
          && row.cells().size() == width
          && row.cells().stream()
              .noneMatch(
                  cell ->
                      ColumnProfile.isTyped(cell)
                          && !TypedHeader.isYear(cell)
                          && !TypedHeader.isDate(cell))
          && ((belowTitles || belowNotes || !untypedAboveTyped(index).isEmpty())
              && !isData(index))) {
        start = index;
      }
      // The first column is often an index without a name.
      boolean complete =
          row.cells().size() >= width
              && IntStream.range(1, extent).noneMatch(cell -> row.cell(cell).isEmpty());
      if (complete || (index == start && isTableHeader(index, width))) {
        break;
      }
      fullest = Math.max(fullest, row.filled());
    }
    // A title can be as wide as a narrow table, and then only the gap below it tells.
    boolean title = laterHeader(start) == start + 1 && rows.get(start + 1).afterBlank();
    return title ? start + 1 : start;
  }

  /** Returns the index of a row below the table's start that looks like a header itself, or -1. */
  int laterHeader(int start) {
    for (int index = start + 1; index < Math.min(rows.size() - 1, LONGEST_PREAMBLE); index++) {
      Row row = rows.get(index);
      List<Row> below = rows.subList(index + 1, rows.size());
      boolean apart =
          row.afterBlank() ? !below.get(0).afterBlank() : index == start + 1 && isData(start);
      if (apart
          && !row.cells().equals(rows.get(start).cells())
          && row.cells().stream().allMatch(CsvSample::isText)
          && IntStream.range(0, row.cells().size())
              .anyMatch(
                  cell ->
                      below.stream().allMatch(other -> ColumnProfile.isTyped(other.cell(cell))))) {
        return index;
      }
    }
    return -1;
  }

  /** Returns how many rows have as many cells as the row at an index. */
  long agreeing(int index) {
    return rows.stream()
        .filter(row -> row.cells().size() == rows.get(index).cells().size())
        .count();
  }

  /** Judges whether a row names the columns. */
  FileContents.Naming naming(int index) {
    if (!untypedAboveTyped(index).isEmpty() || typedHeader(index) == TypedHeader.YES) {
      return FileContents.Naming.HEADER;
    }
    return isData(index) ? FileContents.Naming.NONE : FileContents.Naming.PRESUMED;
  }

  TypedHeader typedHeader(int index) {
    return TypedHeader.of(rows.get(index), rows.subList(index + 1, rows.size()));
  }

  /**
   * Tells whether a row has a rule, or text such as {@code kg}, where the rows below have numbers.
   */
  boolean holdsUnits(int index) {
    if (index >= rows.size() || rows.get(index).cells().stream().anyMatch(ColumnProfile::isTyped)) {
      return false;
    }
    List<String> units =
        untypedAboveTyped(index).stream().filter(DASHES.asMatchPredicate().negate()).toList();
    Row row = rows.get(index);
    boolean rule =
        row.cells().stream().allMatch(RULE.asMatchPredicate())
            && row.cells().stream().anyMatch(cell -> cell.length() != 1);
    return (rule && !untypedAboveTyped(index).isEmpty())
        || units.size() > 1
        || units.stream().anyMatch(UNIT.asMatchPredicate())
        || (!units.isEmpty()
            && IntStream.range(0, row.cells().size())
                .anyMatch(cell -> row.cell(cell).isEmpty() && isTypedBelow(index, cell)));
  }

  /** A header may leave a few columns unnamed, if data follows it at once. */
  private boolean isTableHeader(int index, int width) {
    return rows.get(index).cells().size() == width
        && rows.get(index).filled() > 1
        && index + 1 < rows.size()
        && !rows.get(index + 1).afterBlank()
        && !untypedAboveTyped(index).isEmpty()
        && untypedAboveTyped(index + 1).isEmpty();
  }

  /** Tells whether a row has values, other than those that head a pivot table. */
  private boolean isData(int index) {
    return rows.get(index).cells().stream().anyMatch(ColumnProfile::isTyped)
        && typedHeader(index) != TypedHeader.YES;
  }

  /** Returns a row's cells of text in columns where the rows below mostly have other types. */
  private List<String> untypedAboveTyped(int index) {
    Row row = rows.get(index);
    return IntStream.range(0, row.cells().size())
        .filter(cell -> isText(row.cell(cell)) && isTypedBelow(index, cell))
        .mapToObj(row::cell)
        .toList();
  }

  private boolean isTypedBelow(int index, int cell) {
    int balance = 0;
    for (Row row : rows.subList(index + 1, rows.size())) {
      if (row.cells().equals(rows.get(index).cells())) {
        continue;
      }
      balance += ColumnProfile.isTyped(row.cell(cell)) ? 1 : isText(row.cell(cell)) ? -1 : 0;
    }
    return balance > 0;
  }

  static boolean isText(String cell) {
    return ColumnProfile.value(cell) != null
        && !ColumnProfile.isTyped(cell)
        && WrittenNumber.parse(cell, '.') == null;
  }

  private int usualWidth() {
    return IntStream.range(0, rows.size())
        .boxed()
        .max(
            Comparator.comparingLong(this::agreeing)
                .thenComparing(index -> rows.get(index).cells().size()))
        .map(index -> rows.get(index).cells().size())
        .orElse(0);
  }
}

package io.lancejdbc.files.csv;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.files.source.FileContents.Naming;
import io.lancejdbc.files.source.ImportTarget;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.ColumnProfile;
import io.lancejdbc.files.text.TextRow;
import io.lancejdbc.files.text.WrittenDate;
import io.lancejdbc.files.text.WrittenNumber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first rows of a delimited file that are not blank, from which its header is found. */
record CsvSample(List<Row> rows, boolean carriageReturns) {
  private static final int MAX_ROWS = 100;
  private static final int MAX_CHARS = 1 << 20;
  private static final int MAX_TITLE_ROWS = 30;
  private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])[0-9]{2}");
  private static final Pattern RULE = Pattern.compile("[-=]*");
  private static final Pattern DASHES = Pattern.compile("[\\p{Pd}?.]+");
  private static final Pattern UNIT = Pattern.compile("\\[\\D.*]|\\(\\D.*\\)");

  /**
   * One row of the sample.
   *
   * @param cells without their spaces; an empty one stands for NULL too
   * @param splitsFurther whether a cell without quotes holds one of the usual delimiters
   */
  record Row(List<String> cells, long line, boolean afterBlank, boolean splitsFurther) {
    String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }

    /** Tells whether the row is a comment. PowerShell begins its files with {@code #TYPE}. */
    boolean isComment() {
      return cell(0).startsWith("# ") || cell(0).startsWith("#TYPE ");
    }

    int filled() {
      return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    boolean hasTypedValue() {
      return cells.stream().anyMatch(ColumnProfile::isTyped);
    }
  }

  static CsvSample read(CsvDialect dialect, long skippedLines) throws IOException {
    List<Row> rows = new ArrayList<>();
    try (CsvLexer lexer = new CsvLexer(dialect, skippedLines, SourceFile.UNMETERED)) {
      Row blank = null;
      boolean afterBlank = false;
      long chars = 0;
      while (rows.size() < MAX_ROWS && (chars < MAX_CHARS || rows.size() < 2)) {
        TextRow cells;
        try {
          cells = lexer.next();
        } catch (QueryException misquoted) {
          // The delimiter may be wrong. If it is right, the full pass reports this error.
          break;
        }
        if (cells == null) {
          break;
        }
        List<String> texts =
            Stream.of(cells.texts()).map(cell -> cell == null ? "" : cell.strip()).toList();
        boolean splits =
            IntStream.range(0, texts.size())
                .anyMatch(i -> !lexer.isQuoted(i) && CsvDialect.holdsDelimiter(texts.get(i)));
        Row row = new Row(texts, lexer.line(), afterBlank, splits);
        afterBlank = row.filled() == 0;
        if (afterBlank) {
          blank = row;
        } else {
          rows.add(row);
          chars += texts.stream().mapToLong(String::length).sum();
        }
      }
      // Without a header, only blank rows show the width of a table of NULLs.
      boolean nulls = rows.isEmpty() && !dialect.options().flag("header", true);
      return new CsvSample(
          nulls && blank != null ? List.of(blank) : rows, lexer.sawCarriageReturn());
    }
  }

  /** Returns the number of cells up to the last that is filled. */
  static int extent(List<String> cells) {
    int extent = cells.size();
    while (extent > 0 && cells.get(extent - 1).isEmpty()) {
      extent--;
    }
    return extent;
  }

  /** Tells whether the rows are all as wide, and no other delimiter could split the table. */
  boolean leavesNoOtherDelimiter() {
    if (rows.isEmpty() || agreeing(0) < rows.size()) {
      return false;
    }
    // A lone cell may be a title, above rows that another delimiter splits.
    boolean lone = rows.get(0).cells().size() == 1;
    return rows.stream().limit(lone ? rows.size() : 1).noneMatch(Row::splitsFurther)
        && (!lone || rows.size() > 1);
  }

  /** Returns the index of the likeliest header below a title, or 0. See {@link #isTitleCertain}. */
  int tableStart(ImportTarget target) {
    int width = usualWidth();
    int extent =
        rows.stream()
            .filter(row -> row.cells().size() == width)
            .mapToInt(row -> extent(row.cells()))
            .max()
            .orElse(0);
    int start = 0;
    int maxFilled = 0;
    for (int index = 0; index < Math.min(rows.size(), MAX_TITLE_ROWS); index++) {
      Row row = rows.get(index);
      boolean widest = row.cells().size() == width && row.filled() > maxFilled;
      if (widest && target.isNamedBy(row.cells())) {
        return index;
      }
      if (row.isComment()) {
        continue;
      }
      if (index > 0 && widest && standsBelowTitle(index)) {
        start = index;
      }
      // The first column is often an index without a name.
      boolean complete =
          row.cells().size() >= width
              && IntStream.range(1, extent).noneMatch(cell -> row.cell(cell).isEmpty());
      if (complete || (index == start && isTableHeader(index, width))) {
        break;
      }
      maxFilled = Math.max(maxFilled, row.filled());
    }
    return start;
  }

  /** Tells whether a row looks like a header, and the rows above it like a title. */
  private boolean standsBelowTitle(int index) {
    Row row = rows.get(index);
    if ((row.hasTypedValue() && naming(index) == Naming.NONE) || sharesAValue(index)) {
      return false;
    }
    List<Row> above = rows.subList(0, index);
    int width = row.cells().size();
    boolean narrow = above.stream().allMatch(other -> other.cells().size() < width);
    boolean lone = above.stream().allMatch(other -> other.filled() == 1);
    boolean apart = row.afterBlank() || above.stream().allMatch(Row::isComment);
    int proofs = provenNames(index).length;
    if (proofs > 0) {
      return proofs > 1 || narrow || lone || (apart && index > 1);
    }
    // No column proves a header, so the layout of the rows above must suggest a title.
    return narrow
        ? apart || !untypedAboveTyped(index).isEmpty() || (lone && width > 2)
        : lone && row.afterBlank() && below(index).limit(1).noneMatch(Row::afterBlank);
  }

  /** Tells whether the rows above the table's start can be neither its header nor its data. */
  boolean isTitleCertain(int start) {
    List<Row> above = rows.subList(0, start).stream().filter(row -> !row.isComment()).toList();
    Row header = rows.get(start);
    if (above.isEmpty()) {
      return true;
    }
    int[] names = provenNames(start);
    boolean lone = above.stream().allMatch(row -> row.filled() == 1);
    if (above.stream().allMatch(row -> row.cells().size() < header.cells().size())) {
      boolean ownTable =
          above.size() > 1 && above.get(0).filled() > 1 && !above.get(0).hasTypedValue();
      return lone
          ? header.afterBlank() || header.hasTypedValue() || !untypedAboveTyped(start).isEmpty()
          : !ownTable && names.length > 0;
    }
    // A column that the first row leaves unnamed may hold notes of any type, so it proves nothing.
    return (header.afterBlank() && above.get(0).filled() == 1)
        || (names.length > 1
            && IntStream.of(names).anyMatch(cell -> !above.get(0).cell(cell).isEmpty()));
  }

  /** Returns the columns in which a row has text, and the rows below only numbers or dates. */
  private int[] provenNames(int index) {
    Row row = rows.get(index);
    return IntStream.range(0, row.cells().size())
        .filter(cell -> isText(row.cell(cell)) && !DASHES.matcher(row.cell(cell)).matches())
        .filter(cell -> hasNoTextBelow(index, cell))
        .toArray();
  }

  private boolean hasNoTextBelow(int index, int cell) {
    return isTypedBelow(index, cell) && below(index).noneMatch(other -> isText(other.cell(cell)));
  }

  /** Tells whether a cell that is not a name may be a missing value of a typed column. */
  private boolean mayBeMissing(int index, int cell) {
    if (!rows.get(index).cell(cell).isEmpty()) {
      return isTypedBelow(index, cell);
    }
    // pandas and R leave the column of row numbers unnamed.
    return hasNoTextBelow(index, cell)
        && !(cell == 0 && List.of("0", "1").contains(rows.get(index + 1).cell(0)));
  }

  /** Names do not recur in their columns, other than in a repeated header. */
  private boolean sharesAValue(int index) {
    Row row = rows.get(index);
    return below(index)
        .filter(other -> !other.cells().equals(row.cells()))
        .anyMatch(
            other ->
                IntStream.range(0, row.cells().size())
                    .anyMatch(i -> isText(row.cell(i)) && row.cell(i).equals(other.cell(i))));
  }

  /** Returns the index of a row below the table's start that looks like a header itself, or -1. */
  int laterHeader(int start) {
    for (int index = start + 1; index < Math.min(rows.size() - 1, MAX_TITLE_ROWS); index++) {
      Row row = rows.get(index);
      List<Row> below = rows.subList(index + 1, rows.size());
      boolean apart =
          row.afterBlank()
              ? !below.get(0).afterBlank()
              : index == start + 1 && rows.get(start).hasTypedValue();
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

  /** Judges whether a row names the columns, and returns null if it may as well be data. */
  @Nullable Naming naming(int index) {
    Row row = rows.get(index);
    boolean names = !untypedAboveTyped(index).isEmpty();
    int[] typed =
        IntStream.range(0, row.cells().size())
            .filter(cell -> ColumnProfile.isTyped(row.cell(cell)))
            .toArray();
    if (typed.length == 0) {
      boolean missing =
          IntStream.range(0, row.cells().size()).anyMatch(cell -> mayBeMissing(index, cell));
      return names ? Naming.HEADER : missing ? null : Naming.PRESUMED;
    }
    // Dates and years head the columns of a pivot table.
    List<String> labels = IntStream.of(typed).mapToObj(row::cell).toList();
    List<String> values =
        below(index)
            .flatMap(other -> IntStream.of(typed).mapToObj(other::cell))
            .filter(ColumnProfile::isTyped)
            .toList();
    Predicate<String> date = cell -> WrittenDate.parse(cell) != null;
    if (labels.stream().allMatch(date) && !values.isEmpty() && values.stream().noneMatch(date)) {
      return Naming.HEADER;
    }
    Predicate<String> year = YEAR.asMatchPredicate();
    if (labels.stream().allMatch(year)
        && (names || 2 * values.stream().filter(year).count() < values.size())) {
      return names ? Naming.HEADER : null;
    }
    // pandas numbers the columns that have no names, and leaves the index's name empty.
    boolean numbered =
        row.cells().size() > 1
            && row.filled() == typed.length
            && IntStream.range(0, typed.length)
                .allMatch(i -> labels.get(i).equals(String.valueOf(i)));
    return names || numbered ? null : Naming.NONE;
  }

  /**
   * Tells whether a row has a rule, or text such as {@code kg}, where the rows below have numbers.
   */
  boolean holdsUnits(int index) {
    if (index >= rows.size() || rows.get(index).hasTypedValue()) {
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

  private Stream<Row> below(int index) {
    return rows.stream().skip(index + 1L);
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

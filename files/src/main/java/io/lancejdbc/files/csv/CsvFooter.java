package io.lancejdbc.files.csv;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.ColumnProfile;
import io.lancejdbc.files.text.TextRow;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Watches for totals and notes at the end of a table, which would pass for data. */
final class CsvFooter {
  private static final int MAX_ROWS = 30;
  private static final Pattern TOTAL =
      Pattern.compile("(?i)\\s*((grand )?totals?|sum|summe|gesamt|totale|totaal)\\s*:?\\s*");
  private static final Pattern ROW_COUNT = Pattern.compile("\\([0-9]+ rows?( affected)?\\)");

  private final List<ColumnProfile> above;
  private long rowsAbove;
  private boolean totalsAbove;
  private long firstLine;
  private long rows;
  private boolean total;

  /** Starts before the first row. Add each row here before adding it to the profiles. */
  CsvFooter(List<ColumnProfile> above) {
    this.above = above;
  }

  void add(TextRow row, long line, boolean afterBlank) {
    int label = totalLabel(row);
    boolean isTotal = label >= 0 && isUnlikeAbove(row, label);
    if (rowsAbove > 0 && (isTotal || isNote(row, afterBlank))) {
      if (rows++ == 0) {
        firstLine = line;
        total = isTotal;
      }
    } else {
      rows = 0;
    }
    totalsAbove |= label >= 0;
    rowsAbove++;
  }

  /** Returns an error that names the option if the last rows look like a footer, or else null. */
  @Nullable QueryException doubt(SourceFile file) {
    if (rows == 0 || rows > MAX_ROWS) {
      return null;
    }
    return file.badLine(
        firstLine,
        "the table seems to end here, with a " + (total ? "total" : "note"),
        "set the option skip_footer to " + rows + " to drop the rest, or to 0 to read it as data");
  }

  /** Returns the first filled cell if it is a word such as Total, or else -1. */
  private int totalLabel(TextRow row) {
    for (int i = 0; i < Math.min(row.size(), above.size()); i++) {
      if (row.isFilled(i)) {
        byte first = row.data()[row.start(i)];
        boolean possible = first <= ' ' || "GSTgst".indexOf(first) >= 0;
        return possible && TOTAL.matcher(Objects.requireNonNull(row.text(i))).matches() ? i : -1;
      }
    }
    return -1;
  }

  /**
   * A row is a total if it breaks a pattern of the rows above, or is the only such label beside
   * numbers.
   */
  private boolean isUnlikeAbove(TextRow row, int label) {
    for (int i = 0; i < Math.min(row.size(), above.size()); i++) {
      ColumnProfile column = above.get(i);
      boolean unlike =
          i == label
              ? column.family() != TypeKind.VARCHAR
              : row.isFilled(i)
                  ? !totalsAbove && column.family() == TypeKind.DOUBLE
                  : column.isFull();
      if (unlike) {
        return true;
      }
    }
    return false;
  }

  /** A note is text alone in its row, below a gap or where the other rows have another type. */
  private boolean isNote(TextRow row, boolean afterBlank) {
    for (int i = 1; i < row.size(); i++) {
      if (row.isFilled(i)) {
        return false;
      }
    }
    if (!row.isFilled(0) || (above.size() == 1 && row.data()[row.start(0)] != '(')) {
      return false;
    }
    String text = Objects.requireNonNull(row.text(0));
    if (above.size() == 1) {
      return ROW_COUNT.matcher(text).matches();
    }
    boolean apart =
        rows > 0
            || above.get(0).family() != TypeKind.VARCHAR
            || (afterBlank && above.stream().skip(1).anyMatch(ColumnProfile::isFull));
    return apart && CsvSample.isText(text);
  }
}

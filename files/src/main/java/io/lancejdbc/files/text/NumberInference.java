package io.lancejdbc.files.text;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Infers the decimal mark and the type of a column from its numbers. */
final class NumberInference {
  private final Reading point = new Reading();
  private final Reading comma = new Reading();
  private long count;
  private @Nullable Character provenMark;
  private @Nullable Cell ambiguous;
  private boolean ambiguousPoint;
  private boolean ambiguousComma;

  /** The column under one decimal mark. */
  private static final class Reading {
    private final NumberRange range = new NumberRange(false);
    private boolean text;
    private boolean certain;

    void add(@Nullable WrittenNumber number) {
      if (number == null || number.identifier()) {
        text = true;
      } else {
        certain |= !number.doubtful();
        range.add(number);
      }
    }
  }

  /** Returns whether the text is a number. */
  boolean add(String text, Cell cell) {
    boolean hasComma = text.indexOf(',') >= 0;
    boolean marked = hasComma || text.indexOf('.') >= 0;
    WrittenNumber withPoint = WrittenNumber.parse(text, '.');
    WrittenNumber withComma = marked ? WrittenNumber.parse(text, ',') : withPoint;
    if (withPoint == null && withComma == null) {
      return false;
    }
    count++;
    point.add(withPoint);
    comma.add(withComma);
    if (withPoint == null || withComma == null) {
      if (provenMark == null) {
        provenMark = withPoint == null ? ',' : '.';
      }
    } else if (marked) {
      ambiguous = ambiguous == null ? cell : ambiguous;
      ambiguousComma |= hasComma;
      ambiguousPoint |= !hasComma;
    }
    return true;
  }

  long count() {
    return count;
  }

  /** Tells whether the values are quantities under some decimal mark. */
  boolean areQuantities() {
    return (!point.text && point.certain) || (!comma.text && comma.certain);
  }

  @Nullable Character provenMark() {
    return provenMark;
  }

  /**
   * Returns the column's decimal mark.
   *
   * @param others the marks that the file's other columns prove
   * @param semicolons whether the file's separator suggests a decimal comma
   * @param whole whether the values go into an integer column
   */
  char mark(Set<Character> others, boolean semicolons, boolean whole) {
    if (provenMark != null || ambiguous == null) {
      return provenMark == null ? '.' : provenMark;
    }
    if (others.contains(',')) {
      if (others.size() == 1 && (semicolons || !ambiguousPoint)) {
        return ',';
      }
    } else if (others.contains('.') || (!semicolons && (whole || !ambiguousComma))) {
      return '.';
    }
    throw ambiguous.ambiguous(
        SqlState.INVALID_CAST_VALUE,
        "its separator may mark decimals or thousands",
        "decimal_separator to '.' or ','");
  }

  /** Returns the type under a decimal mark. */
  DataType type(char mark) {
    Reading reading = mark == '.' ? point : comma;
    return reading.text || !reading.certain ? DataType.VARCHAR : reading.range.type();
  }
}

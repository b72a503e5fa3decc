package io.lancejdbc.files.text;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Infers the day and month order and the type of a column from its dates. */
final class DateInference {
  private long count;
  private @Nullable Boolean provenDayFirst;
  private boolean contradictory;
  private @Nullable Cell ambiguous;
  private boolean dotted;
  private boolean timed;
  private boolean zoned;
  private boolean distant;
  private int fractionDigits;

  /** Tells whether a timestamp with nanoseconds can hold all of a year. */
  static boolean isNearYear(int year) {
    return year > 1677 && year < 2262;
  }

  /** Returns whether the text is a date. */
  boolean add(String text, Cell cell) {
    WrittenDate date = WrittenDate.parse(text);
    if (date == null) {
      return false;
    }
    count++;
    String day =
        Objects.requireNonNull(date.dayFirst() == null ? date.monthFirst() : date.dayFirst());
    distant |= !isNearYear(Integer.parseInt(day, 0, 4, 10));
    timed |= date.timed();
    zoned |= date.zoned();
    fractionDigits = Math.max(fractionDigits, date.fractionDigits());
    if (date.dayFirst() == null || date.monthFirst() == null) {
      boolean dayFirst = date.dayFirst() != null;
      provenDayFirst = provenDayFirst == null ? dayFirst : provenDayFirst;
      contradictory |= provenDayFirst != dayFirst;
    } else if (ambiguous == null && !date.dayFirst().equals(date.monthFirst())) {
      dotted |= date.dotted();
      ambiguous = date.dotted() ? null : cell;
    }
    return true;
  }

  long count() {
    return count;
  }

  /** Tells whether the values agree in their order, and one type holds all their digits. */
  boolean haveOneType() {
    return !contradictory && !(distant && fractionDigits > DataType.DEFAULT_SECOND_PRECISION);
  }

  boolean isDayFirst() {
    if (provenDayFirst == null && ambiguous != null) {
      throw ambiguous.ambiguous(
          SqlState.INVALID_DATETIME,
          "the day or the month may come first",
          "date_order to 'dmy' or 'mdy'");
    }
    // Dotted dates put the day first, unless a value proves otherwise.
    return provenDayFirst == null ? dotted : provenDayFirst;
  }

  DataType type() {
    int precision =
        fractionDigits > DataType.DEFAULT_SECOND_PRECISION
            ? DataType.MAX_SECOND_PRECISION
            : DataType.DEFAULT_SECOND_PRECISION;
    return zoned
        ? DataType.timestampTz(precision)
        : timed ? DataType.timestamp(precision) : DataType.DATE;
  }
}

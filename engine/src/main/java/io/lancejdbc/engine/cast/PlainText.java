package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.text.DateText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;

/** Reads the usual forms of exact numbers, dates and timestamps straight from their bytes. */
final class PlainText {
  /** The result for any other text, which the full parser then reads or refuses. */
  static final long NOT_PLAIN = Long.MIN_VALUE;

  private static final int EXACT_DOUBLE_DIGITS = 15;

  private PlainText() {}

  static boolean reads(DataType to) {
    return (Numbers.isExact(to) && to.scale() >= 0)
        || to.kind() == TypeKind.DATE
        || to.kind() == TypeKind.TIMESTAMP;
  }

  /** Returns the stored form of a row's text. */
  static long read(BytesColumn column, int row, DataType to) {
    int start = column.starts()[row];
    int end = start + column.lengths()[row];
    return Numbers.isExact(to)
        ? number(column.data(), start, end, to)
        : temporal(column.data(), start, end, to);
  }

  /**
   * Returns the double that is nearest to a short decimal number, or NaN for any other text. The
   * digits and the power of ten are exact doubles, so that their quotient is rounded only once.
   */
  static double readDouble(BytesColumn column, int row) {
    byte[] data = column.data();
    int start = column.starts()[row];
    int end = start + column.lengths()[row];
    boolean negative = start < end && data[start] == '-';
    long value = 0;
    int digits = 0;
    int point = -1;
    for (int i = negative ? start + 1 : start; i < end; i++) {
      if (data[i] >= '0' && data[i] <= '9' && ++digits <= EXACT_DOUBLE_DIGITS) {
        value = 10 * value + data[i] - '0';
      } else if (data[i] == '.' && point < 0) {
        point = digits;
      } else {
        return Double.NaN;
      }
    }
    double magnitude = value / (double) Numbers.powerOfTen(point < 0 ? 0 : digits - point);
    return digits == 0 ? Double.NaN : negative ? -magnitude : magnitude;
  }

  private static long number(byte[] data, int start, int end, DataType to) {
    boolean negative = start < end && data[start] == '-';
    long value = 0;
    int digits = 0;
    int point = -1;
    for (int i = negative ? start + 1 : start; i < end; i++) {
      if (data[i] >= '0' && data[i] <= '9') {
        value = 10 * value + data[i] - '0';
        digits++;
      } else if (data[i] == '.' && point < 0 && !to.isInteger()) {
        point = digits;
      } else {
        return NOT_PLAIN;
      }
    }
    int shift = to.scale() - (point < 0 ? 0 : digits - point);
    if (digits == 0 || shift < 0 || digits + shift > DataType.MAX_LONG_DECIMAL_PRECISION) {
      return NOT_PLAIN;
    }
    value *= Numbers.powerOfTen(shift);
    return value > Numbers.maxStored(to) ? NOT_PLAIN : negative ? -value : value;
  }

  private static long temporal(byte[] data, int start, int end, DataType to) {
    int length = end - start;
    boolean timed = length > DateText.DATE_LENGTH;
    if (!DateText.startsWithDate(data, start, length) || (timed && to.kind() == TypeKind.DATE)) {
      return NOT_PLAIN;
    }
    long days =
        LocalDate.of(
                DateText.digits(data, start, 4),
                DateText.digits(data, start + 5, 2),
                DateText.digits(data, start + 8, 2))
            .toEpochDay();
    if (to.kind() == TypeKind.DATE) {
      return days;
    }
    int point = start + DateText.TIMESTAMP_LENGTH;
    int fractionDigits = Math.max(0, end - point - 1);
    if (fractionDigits > to.precision() || (point < end && data[point] != '.')) {
      return NOT_PLAIN;
    }
    int time = timed ? DateText.secondOfDay(data, start, length) : 0;
    int fraction = DateText.digits(data, end - fractionDigits, fractionDigits);
    long seconds = TimeUnit.DAYS.toSeconds(days) + time;
    if (time < 0 || fraction < 0 || Math.abs(seconds) >= Long.MAX_VALUE / to.unitsPerSecond()) {
      return NOT_PLAIN;
    }
    return seconds * to.unitsPerSecond()
        + fraction * Numbers.powerOfTen(Magnitudes.storedDigits(to) - fractionDigits);
  }
}

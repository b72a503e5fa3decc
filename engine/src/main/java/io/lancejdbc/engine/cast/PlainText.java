package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads the usual forms of exact numbers, dates and timestamps straight from their bytes. */
final class PlainText {
  /** The result for any other text, which the full parser then reads or refuses. */
  static final long NOT_PLAIN = Long.MIN_VALUE;

  private static final String LAYOUT = "0000-00-00 00:00:00.000000000";
  private static final int EXACT_DOUBLE_DIGITS = 15;
  private static final int DATE_LENGTH = 10;
  private static final int SECONDS_LENGTH = 19;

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
        : moment(column.data(), start, end, to);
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

  private static long moment(byte[] data, int start, int end, DataType to) {
    int length = end - start;
    int fractionDigits = Math.max(0, length - SECONDS_LENGTH - 1);
    boolean timed =
        length >= SECONDS_LENGTH
            && to.kind() == TypeKind.TIMESTAMP
            && fractionDigits <= to.precision();
    if ((length != DATE_LENGTH && !timed) || !followsLayout(data, start, length)) {
      return NOT_PLAIN;
    }
    int year = digits(data, start, 4);
    int month = digits(data, start + 5, 2);
    int day = digits(data, start + 8, 2);
    if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return NOT_PLAIN;
    }
    long days = LocalDate.of(year, month, day).toEpochDay();
    if (to.kind() == TypeKind.DATE) {
      return days;
    }
    int hour = timed ? digits(data, start + 11, 2) : 0;
    int minute = timed ? digits(data, start + 14, 2) : 0;
    int second = timed ? digits(data, start + 17, 2) : 0;
    long seconds = ((days * 24 + hour) * 60 + minute) * 60 + second;
    if (hour > 23
        || minute > 59
        || second > 59
        || Math.abs(seconds) >= Long.MAX_VALUE / to.unitsPerSecond()) {
      return NOT_PLAIN;
    }
    return seconds * to.unitsPerSecond()
        + digits(data, end - fractionDigits, fractionDigits)
            * Numbers.powerOfTen(Magnitudes.storedDigits(to) - fractionDigits);
  }

  private static boolean followsLayout(byte[] data, int start, int length) {
    for (int i = 0; i < length; i++) {
      char expected = LAYOUT.charAt(i);
      byte actual = data[start + i];
      if (expected == '0'
          ? actual < '0' || actual > '9'
          : actual != expected && !(expected == ' ' && actual == 'T')) {
        return false;
      }
    }
    return true;
  }

  private static int digits(byte[] data, int start, int count) {
    int value = 0;
    for (int i = start; i < start + count; i++) {
      value = 10 * value + data[i] - '0';
    }
    return value;
  }
}

package io.lancejdbc.files;

import io.lancejdbc.engine.type.DataType;
import java.time.Month;
import java.time.Year;

/**
 * Classifies the usual spellings of numbers and dates, straight from their bytes. All values of one
 * shape imply the same column type.
 */
final class Shapes {
  /** The result for any other text. */
  static final int NONE = -1;

  private static final int LONGEST_NUMBER = 31;
  private static final int DAY_LENGTH = 10;
  private static final int SECONDS_LENGTH = 19;
  private static final int DISTANT_SHAPES = 32;
  private static final int FIRST_NUMBER_SHAPE = 2 * DISTANT_SHAPES;

  private Shapes() {}

  static int of(byte[] data, int start, int length) {
    int shape = ofIsoDate(data, start, length);
    return shape == NONE ? ofNumber(data, start, length) : shape;
  }

  /** Recognizes an existing day, perhaps with seconds, a fraction, and Z or an offset. */
  static int ofIsoDate(byte[] data, int start, int length) {
    if (length < DAY_LENGTH || data[start + 4] != '-' || data[start + 7] != '-') {
      return NONE;
    }
    int year = 100 * pair(data, start, 99) + pair(data, start + 2, 99);
    int month = pair(data, start + 5, 12);
    int day = pair(data, start + 8, 31);
    if (year < 1 || month < 1 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return NONE;
    }
    int first = DateEvidence.isNearYear(year) ? 0 : DISTANT_SHAPES;
    if (length == DAY_LENGTH) {
      return first;
    }
    if (length < SECONDS_LENGTH
        || (data[start + 10] != ' ' && data[start + 10] != 'T')
        || !isClock(data, start + 11, 23)
        || data[start + 16] != ':'
        || pair(data, start + 17, 59) < 0) {
      return NONE;
    }
    int end = start + length;
    int at = start + SECONDS_LENGTH;
    int fraction = at < end && data[at] == '.' ? afterDigits(data, at + 1, end) - at - 1 : 0;
    at += fraction == 0 ? 0 : fraction + 1;
    boolean zoned =
        (end - at == 1 && data[at] == 'Z')
            || ((end - at == 3 || end - at == 6)
                && (data[at] == '+' || data[at] == '-')
                && (end - at == 3 ? pair(data, at + 1, 14) >= 0 : isClock(data, at + 1, 14)));
    return fraction > DataType.MAX_SECOND_PRECISION || (at < end && !zoned)
        ? NONE
        : first + 1 + 2 * fraction + (zoned ? 1 : 0);
  }

  /** Tells whether a text has only digits, perhaps after a minus, and perhaps one point. */
  static boolean isPlainNumber(byte[] data, int start, int length, boolean pointAllowed) {
    int end = start + length;
    int first = length > 0 && data[start] == '-' ? start + 1 : start;
    int at = afterDigits(data, first, end);
    return at > first
        && (at == end
            || (pointAllowed && data[at] == '.' && afterDigits(data, at + 1, end) == end));
  }

  /** Recognizes digits with at most one separator, unless the type depends on their value. */
  private static int ofNumber(byte[] data, int start, int length) {
    int end = start + length;
    int first = length > 0 && data[start] == '-' ? start + 1 : start;
    int mark = afterDigits(data, first, end);
    int integerDigits = mark - first;
    int scale = mark < end ? end - mark - 1 : 0;
    if (integerDigits == 0 || length > LONGEST_NUMBER) {
      return NONE;
    }
    if (mark < end
        && (scale == 0
            || (data[mark] != '.' && data[mark] != ',')
            || afterDigits(data, mark + 1, end) < end
            || !NumberRange.ignoresDigits(integerDigits, scale, significant(data, first, end)))) {
      return NONE;
    }
    int shape = 4 * (integerDigits * (LONGEST_NUMBER + 1) + scale);
    return FIRST_NUMBER_SHAPE
        + shape
        + (data[first] == '0' ? 2 : 0)
        + (mark < end && data[mark] == ',' ? 1 : 0);
  }

  /** Counts the characters from the first digit that is not zero, less the separator. */
  private static int significant(byte[] data, int start, int end) {
    int at = start;
    boolean afterMark = false;
    for (; at < end && data[at] <= '0'; at++) {
      afterMark |= data[at] != '0';
    }
    return end - at - (afterMark ? 0 : 1);
  }

  private static int afterDigits(byte[] data, int start, int end) {
    int at = start;
    while (at < end && data[at] >= '0' && data[at] <= '9') {
      at++;
    }
    return at;
  }

  private static boolean isClock(byte[] data, int at, int lastHour) {
    return pair(data, at, lastHour) >= 0 && data[at + 2] == ':' && pair(data, at + 3, 59) >= 0;
  }

  /** Returns the value of two digits, or a very negative number if that is not within a bound. */
  private static int pair(byte[] data, int at, int most) {
    int value = 10 * (data[at] - '0') + data[at + 1] - '0';
    return afterDigits(data, at, at + 2) == at + 2 && value <= most ? value : Short.MIN_VALUE;
  }
}

package io.lancejdbc.files.text;

import io.lancejdbc.engine.text.DateText;
import io.lancejdbc.engine.type.DataType;

/**
 * Classifies the usual spellings of numbers and dates, straight from their bytes. All values of one
 * shape imply the same column type.
 */
final class ValueShapes {
  /** The result for any other text. */
  static final int NONE = -1;

  private static final int MAX_NUMBER_LENGTH = 31;
  private static final int DISTANT_SHAPES = 32;
  private static final int FIRST_NUMBER_SHAPE = 2 * DISTANT_SHAPES;

  private ValueShapes() {}

  static int of(byte[] data, int start, int length) {
    int shape = ofIsoDate(data, start, length);
    return shape == NONE ? ofNumber(data, start, length) : shape;
  }

  /** Recognizes an existing day, perhaps with seconds, a fraction, and Z or an offset. */
  static int ofIsoDate(byte[] data, int start, int length) {
    if (!DateText.startsWithDate(data, start, length)) {
      return NONE;
    }
    int first = DateInference.isNearYear(DateText.digits(data, start, 4)) ? 0 : DISTANT_SHAPES;
    if (length == DateText.DATE_LENGTH) {
      return first;
    }
    if (DateText.secondOfDay(data, start, length) < 0) {
      return NONE;
    }
    int end = start + length;
    int at = start + DateText.TIMESTAMP_LENGTH;
    int fraction = at < end && data[at] == '.' ? afterDigits(data, at + 1, end) - at - 1 : 0;
    at += fraction == 0 ? 0 : fraction + 1;
    boolean zoned = isZone(data, at, end - at);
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
    if (integerDigits == 0 || length > MAX_NUMBER_LENGTH) {
      return NONE;
    }
    if (mark < end
        && (scale == 0
            || (data[mark] != '.' && data[mark] != ',')
            || afterDigits(data, mark + 1, end) < end
            || !NumberRange.ignoresDigits(integerDigits, scale, significant(data, first, end)))) {
      return NONE;
    }
    int shape = 4 * (integerDigits * (MAX_NUMBER_LENGTH + 1) + scale);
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

  private static boolean isZone(byte[] data, int at, int length) {
    if (length != 3 && length != 6) {
      return length == 1 && data[at] == 'Z';
    }
    int hours = DateText.digits(data, at + 1, 2);
    return (data[at] == '+' || data[at] == '-')
        && (length == 3 ? hours >= 0 && hours <= 14 : DateText.minutes(data, at + 1, 14) >= 0);
  }
}

package io.lancejdbc.engine.text;

import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Reads the parts of dates and times, for casts and for the type inference of files. */
public final class DateText {
  /** The length of {@code 2030-01-31}. */
  public static final int DATE_LENGTH = 10;

  /** The length of {@code 2030-01-31 23:59:59}. */
  public static final int TIMESTAMP_LENGTH = 19;

  private DateText() {}

  /** Tells whether some bytes begin with an existing day in ISO form. */
  public static boolean startsWithDate(byte[] data, int start, int length) {
    return length >= DATE_LENGTH
        && data[start + 4] == '-'
        && data[start + 7] == '-'
        && exists(digits(data, start, 4), digits(data, start + 5, 2), digits(data, start + 8, 2));
  }

  /** Returns the time that follows an ISO date in seconds, or -1 if there is no valid one. */
  public static int secondOfDay(byte[] data, int start, int length) {
    if (length < TIMESTAMP_LENGTH
        || (data[start + 10] != ' ' && data[start + 10] != 'T')
        || data[start + 16] != ':') {
      return -1;
    }
    int minutes = minutes(data, start + 11, 23);
    int second = digits(data, start + 17, 2);
    return minutes < 0 || second < 0 || second > 59 ? -1 : minutes * 60 + second;
  }

  /** Reads {@code HH:MM} as minutes, or returns -1. */
  public static int minutes(byte[] data, int start, int maxHour) {
    int hour = digits(data, start, 2);
    int minute = data[start + 2] == ':' ? digits(data, start + 3, 2) : -1;
    return hour < 0 || hour > maxHour || minute < 0 || minute > 59 ? -1 : hour * 60 + minute;
  }

  /** Reads up to nine digits, or returns -1 if a byte is no digit. */
  public static int digits(byte[] data, int start, int count) {
    int value = 0;
    for (int i = start; i < start + count; i++) {
      if (data[i] < '0' || data[i] > '9') {
        return -1;
      }
      value = 10 * value + data[i] - '0';
    }
    return value;
  }

  /** Tells whether a day of the year 1 or later exists. */
  public static boolean exists(int year, int month, int day) {
    return year > 0
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  /** Reads a month's digits or the start of its English name. Returns 0 for an unknown name. */
  public static int month(String written) {
    if (Character.isDigit(written.charAt(0))) {
      return Integer.parseInt(written);
    }
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, written, 0, written.length())) {
        return month.getValue();
      }
    }
    return 0;
  }

  /** Converts an hour that is followed by A, P or nothing to the 24-hour clock. */
  public static int hourOfDay(int hour, @Nullable String half) {
    return half == null ? hour : hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
  }
}

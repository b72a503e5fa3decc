package io.lancejdbc.files.text;

import io.lancejdbc.engine.text.DateText;
import io.lancejdbc.engine.text.TemporalText;
import java.time.LocalDate;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date as people write it, possibly with a time. The readings are in ISO form, and null where
 * there is no such day. They are equal if the order of day and month leaves no doubt.
 */
public record WrittenDate(
    @Nullable String dayFirst,
    @Nullable String monthFirst,
    boolean dotted,
    boolean timed,
    boolean zoned,
    int fractionDigits) {
  private static final int MIN_LENGTH = 6;
  private static final int MAX_LENGTH = 64;

  /** As in POSIX, a year of two digits lies between 1969 and 2068. */
  private static final int FIRST_SHORT_YEAR = 69;

  private static final String PART = "([0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?";
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
              + PART
              + "(\\.? |[-/.])"
              + PART
              + "(\\.?,? |[-/.])([0-9]{1,4})"
              + "(?:(?:T|,? +)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,]([0-9]{1,9}))?)?"
              + "(?:[ \u202F]?([ap])m)? ?(Z|UTC|GMT|[-+][0-9]{2}(?::?[0-9]{2}){0,2})?)?");

  /** Returns null if the text is no date. */
  public static @Nullable WrittenDate parse(String text) {
    if (isPlainDay(text)) {
      boolean exists = DateText.exists(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
      return exists ? new WrittenDate(text, text, false, false, false, 0) : null;
    }
    if (text.length() < MIN_LENGTH || text.length() > MAX_LENGTH) {
      return null;
    }
    Matcher parts = DATE.matcher(text);
    String time = parts.matches() ? time(parts) : null;
    if (time == null) {
      return null;
    }
    String first = parts.group(1);
    String second = parts.group(3);
    String third = parts.group(5);
    boolean named = isName(first) || isName(second);
    boolean dotted = parts.group(2).startsWith(".");
    if (!named && (!parts.group(2).equals(parts.group(4)) || parts.group(2).equals(" "))) {
      return null;
    }
    LocalDate dayFirst;
    LocalDate monthFirst;
    if (first.length() == 4 && !isName(first)) {
      dayFirst =
          third.length() > 2 ? null : day(number(first), DateText.month(second), number(third));
      monthFirst = dayFirst;
    } else {
      // 1.2.30 is a version, and 10-20-30 a code.
      boolean shortYear =
          third.length() == 2
              && (named
                  || parts.group(2).equals("/")
                  || (dotted && first.length() + second.length() == 4));
      if (third.length() != 4 && !shortYear) {
        return null;
      }
      int year = number(third);
      year += shortYear ? (year < FIRST_SHORT_YEAR ? 2000 : 1900) : 0;
      dayFirst = day(year, DateText.month(second), number(first));
      monthFirst = day(year, DateText.month(first), number(second));
      if (named) {
        dayFirst = dayFirst == null ? monthFirst : dayFirst;
        monthFirst = dayFirst;
      }
    }
    if (dayFirst == null && monthFirst == null) {
      return null;
    }
    return new WrittenDate(
        dayFirst == null ? null : dayFirst + time,
        monthFirst == null ? null : monthFirst + time,
        dotted,
        !time.isEmpty(),
        parts.group(11) != null,
        parts.group(9) == null ? 0 : parts.group(9).length());
  }

  /** Tells whether a text begins as {@code 2030-01-31} does. */
  public static boolean startsWithIsoDay(String text) {
    String layout = "0000-00-00";
    for (int i = 0; i < layout.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ' ';
      if (layout.charAt(i) == '-' ? c != '-' : c < '0' || c > '9') {
        return false;
      }
    }
    return true;
  }

  private static boolean isPlainDay(String text) {
    return text.length() == 10 && startsWithIsoDay(text);
  }

  /** Returns what follows the day in ISO form, or null for an impossible time. */
  private static @Nullable String time(Matcher parts) {
    if (parts.group(6) == null) {
      return "";
    }
    int hour = number(parts.group(6));
    String half = parts.group(10);
    String seconds = Objects.requireNonNullElse(parts.group(8), "00");
    if (hour > (half == null ? 23 : 12) || number(parts.group(7)) > 59 || number(seconds) > 59) {
      return null;
    }
    String zone = Objects.requireNonNullElse(parts.group(11), "");
    return " "
        + TemporalText.padded(DateText.hourOfDay(hour, half), 2)
        + ":"
        + parts.group(7)
        + ":"
        + seconds
        + (parts.group(9) == null ? "" : "." + parts.group(9))
        + (!zone.isEmpty() && isName(zone) ? "+00" : zone);
  }

  private static @Nullable LocalDate day(int year, int month, int day) {
    return DateText.exists(year, month, day) ? LocalDate.of(year, month, day) : null;
  }

  private static int number(String part) {
    return isName(part) ? 0 : Integer.parseInt(part);
  }

  private static int number(String text, int start, int end) {
    return Integer.parseInt(text, start, end, 10);
  }

  private static boolean isName(String part) {
    return Character.isLetter(part.charAt(0));
  }
}

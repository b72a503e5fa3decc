package io.lancejdbc.files.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it.
 *
 * @param plain the same number as SQL spells it
 * @param doubtful whether it may be something else, such as {@code (1)} or {@code 555 123}
 * @param identifier whether it is rather a code, such as {@code 007}
 */
public record WrittenNumber(
    String plain,
    int integerDigits,
    int scale,
    boolean floating,
    boolean doubtful,
    boolean identifier) {
  /** Spreadsheets keep this many digits, and longer whole numbers are nearly always ids. */
  static final int QUANTITY_DIGITS = 15;

  private static final int PHONE_DIGITS = 7;
  private static final int MAX_LENGTH = 400;
  private static final String SPACES = " \u00A0\u202F\u2009'\u2019";
  private static final Pattern EXPONENT = Pattern.compile("[eE][-+]?[0-9]{1,3}");
  private static final Pattern SPECIAL = Pattern.compile("(?i)nan|[-+]?inf(inity)?");
  private static final Pattern ADDRESS = Pattern.compile("([0-9]{1,3}\\.){3}[0-2][0-9]{2}");

  /** Returns null unless the text is a number with this decimal mark, a point or a comma. */
  public static @Nullable WrittenNumber parse(String text, char mark) {
    int end = text.length();
    if (end == 0 || end > MAX_LENGTH) {
      return null;
    }
    char first = text.charAt(0);
    char last = text.charAt(end - 1);
    if (Character.isLetter(last)) {
      boolean special = end <= "-infinity".length() && SPECIAL.matcher(text).matches();
      return special ? new WrittenNumber(text, 0, 0, true, true, false) : null;
    }
    boolean bracketed = first == '(' && last == ')';
    boolean minus = first == '-' || first == '\u2212';
    int start = bracketed || minus || first == '+' ? 1 : 0;
    boolean doubtful = bracketed || (start == 0 && last == '-');
    end -= doubtful ? 1 : 0;
    StringBuilder plain = new StringBuilder(end + 1).append(minus || doubtful ? "-" : "");
    int signLength = plain.length();

    char separator = 0;
    int group = 0;
    int position = start;
    for (; position < end; position++) {
      char c = text.charAt(position);
      int digit = digit(c);
      if (digit >= 0) {
        plain.append((char) ('0' + digit));
        group++;
      } else if (c == mark || (c != '.' && c != ',' && SPACES.indexOf(c) < 0)) {
        break;
      } else {
        // Indian numbers have groups of two before the last.
        boolean fits =
            separator == 0
                ? group >= 1 && group <= 3 && plain.charAt(signLength) != '0'
                : c == separator && (group == 3 || (group == 2 && c == ','));
        if (!fits) {
          return null;
        }
        separator = c;
        group = 0;
      }
    }
    int integerDigits = plain.length() - signLength;
    int scale = 0;
    if (position < end && text.charAt(position) == mark) {
      plain.append('.');
      for (position++; position < end && digit(text.charAt(position)) >= 0; position++, scale++) {
        plain.append((char) ('0' + digit(text.charAt(position))));
      }
      if (scale == 0) {
        return null;
      }
    }
    boolean floating = position < end;
    if (integerDigits + scale == 0
        || (separator != 0 && group != 3)
        || (floating && !EXPONENT.matcher(text).region(position, end).matches())) {
      return null;
    }
    boolean whole = scale == 0 && !floating;
    boolean identifier =
        (integerDigits > 1 && plain.charAt(signLength) == '0')
            || (whole && separator == 0 && integerDigits > QUANTITY_DIGITS)
            || (whole && first == '+' && integerDigits >= PHONE_DIGITS)
            || (floating
                && scale == 0
                && integerDigits > 1
                && digit(text.charAt(position + 1)) >= 0)
            || (separator == '.' && ADDRESS.matcher(text).matches());
    return new WrittenNumber(
        plain.append(text, position, end).toString(),
        integerDigits,
        scale,
        floating,
        doubtful || (whole && separator == ' '),
        identifier);
  }

  private static int digit(char c) {
    return c >= '0' && c <= '9' ? c - '0' : c < 0x80 ? -1 : Character.digit(c, 10);
  }
}

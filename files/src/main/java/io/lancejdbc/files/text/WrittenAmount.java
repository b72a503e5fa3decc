package io.lancejdbc.files.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An amount as a spreadsheet shows it, such as {@code -$1,234.50} or {@code 12,50 €}.
 *
 * @param number the text without the currency's sign
 */
record WrittenAmount(String currency, String number) {
  private static final int MAX_LENGTH = 64;
  private static final Pattern LEADING = Pattern.compile("([-+\u2212(]?)(\\p{Sc})\\h*(.+)");
  private static final Pattern TRAILING = Pattern.compile("(.*\\H)\\h*(\\p{Sc})([-)]?)");

  /** Returns null unless a currency's sign stands at one end of the text. */
  static @Nullable WrittenAmount parse(String text) {
    if (text.length() > MAX_LENGTH
        || text.chars().noneMatch(c -> Character.getType(c) == Character.CURRENCY_SYMBOL)) {
      return null;
    }
    Matcher parts = LEADING.matcher(text);
    return parts.matches() || parts.usePattern(TRAILING).matches()
        ? new WrittenAmount(parts.group(2), parts.group(1) + parts.group(3))
        : null;
  }
}

package io.lancejdbc.files.text;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.type.TypeKind;
import java.text.Normalizer;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What all the values of one column of text have in common. */
public final class ColumnProfile {
  private static final Set<String> MISSING =
      Set.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "<NA>", "NaT", "\\N");
  private static final String MISSING_INITIALS = "Nn<#\\";
  private static final int MAX_NULL_MARKER_LENGTH = 4;
  private static final char FULL_WIDTH_ZERO = '\uFF10';
  private static final Pattern TIME =
      Pattern.compile("([01]?[0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\\.[0-9]{1,6})?");

  /** Includes the byte order mark, which concatenated files have in the middle. */
  private static final CharMatcher BLANKS = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

  /**
   * After this many values that are plain text, a column is no longer checked for numbers and
   * dates.
   */
  private static final int MAX_PLAIN_TEXTS = 100;

  final NumberInference numbers = new NumberInference();
  final DateInference dates = new DateInference();
  private long booleans;
  private long times;
  private long texts;
  private boolean present;
  private boolean gaps;
  private @Nullable String currency;

  /** Adds a cell, and returns false if it is plain text. */
  public boolean add(Cell cell) {
    long before = texts;
    String text = cell.text();
    present |= text != null;
    String value = text == null ? null : value(text);
    if (value == null) {
      gaps = true;
    } else if (isHopeless()) {
      texts++;
    } else if (!numbers.add(value, cell) && !dates.add(value, cell)) {
      if (isBoolean(value)) {
        booleans++;
      } else if (TIME.matcher(value).matches()) {
        times++;
      } else {
        texts++;
        addAmount(value, cell);
      }
    }
    return texts == before;
  }

  /** An amount is text, but its decimal mark is recorded in case the column is declared numeric. */
  private void addAmount(String value, Cell cell) {
    WrittenAmount amount = WrittenAmount.parse(value);
    if (amount != null && numbers.add(amount.number(), cell) && currency == null) {
      currency = amount.currency();
    }
  }

  /** Returns the sign of the column's first amount of money. */
  @Nullable String currency() {
    return currency;
  }

  /** Tells, without decoding a cell, that it cannot change the profile. */
  boolean ignores(byte[] data, int start, int length) {
    return isHopeless()
        && (gaps
            || (length > 0
                && data[start] > ' '
                && ((data[start + length - 1] > ' ' && length > MAX_NULL_MARKER_LENGTH)
                    || MISSING_INITIALS.indexOf(data[start]) < 0)));
  }

  /** Tells whether any value is a number or a date. */
  boolean hasValuesOfTypes() {
    return numbers.count() + dates.count() > 0;
  }

  private boolean isHopeless() {
    return texts >= MAX_PLAIN_TEXTS && !hasValuesOfTypes();
  }

  /** Returns a cell as a non-text column reads it: null for a blank or a marker such as N/A. */
  public static @Nullable String value(String text) {
    String value = BLANKS.trimFrom(text);
    if (!value.isEmpty() && value.charAt(value.length() - 1) >= FULL_WIDTH_ZERO) {
      value = Normalizer.normalize(value, Normalizer.Form.NFKC);
    }
    return value.isEmpty() || (value.length() <= MAX_NULL_MARKER_LENGTH && MISSING.contains(value))
        ? null
        : value;
  }

  /** Tells whether a cell is a number, a date, a time or a boolean. */
  public static boolean isTyped(String text) {
    String value = Objects.requireNonNullElse(value(text), "");
    WrittenNumber number = WrittenNumber.parse(value, '.');
    number = number == null ? WrittenNumber.parse(value, ',') : number;
    return number != null
        ? number.integerDigits() + number.scale() > 0
        : isBoolean(value) || WrittenDate.parse(value) != null || TIME.matcher(value).matches();
  }

  /** Tells whether any cell is not NULL. */
  public boolean isPresent() {
    return present;
  }

  /** Tells whether there are values, and one in every row. */
  public boolean isFull() {
    return present && !gaps;
  }

  /** Returns DOUBLE for numbers, DATE for dates, or BOOLEAN, TIME or VARCHAR. */
  public TypeKind family() {
    long all = numbers.count() + dates.count() + booleans + times + texts;
    if (all == texts) {
      return TypeKind.VARCHAR;
    } else if (all == numbers.count() && numbers.areQuantities()) {
      return TypeKind.DOUBLE;
    } else if (all == dates.count() && dates.haveOneType()) {
      return TypeKind.DATE;
    }
    return all == booleans ? TypeKind.BOOLEAN : all == times ? TypeKind.TIME : TypeKind.VARCHAR;
  }

  private static boolean isBoolean(String value) {
    return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
  }
}

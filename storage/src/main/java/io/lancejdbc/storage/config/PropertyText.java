package io.lancejdbc.storage.config;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values of properties, and says what is wrong with a bad one. */
public final class PropertyText {
  private static final Pattern SECONDS = Pattern.compile("\\d{1,9}(\\.\\d{1,9})?");
  private static final Pattern MILLISECONDS = Pattern.compile("(\\d{1,9}) *(ms|s|min|h|)");
  private static final Pattern COUNT = Pattern.compile("\\d{1,9}");
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) *(?:([kmgt])i?)?b?", Pattern.CASE_INSENSITIVE);

  private PropertyText() {}

  /** Folds a name to lower case, except a header's or storage option's name after the dot. */
  public static String canonicalName(String name) {
    String stripped = name.strip();
    int dot = stripped.indexOf('.');
    int end = dot < 0 ? stripped.length() : dot;
    String family = stripped.substring(0, end).toLowerCase(Locale.ROOT);
    return (dot >= 0 && family.equals("header") ? "headers" : family) + stripped.substring(end);
  }

  public static boolean flag(String name, String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw invalid(name, text, "true or false");
    };
  }

  /** Reads seconds, rounded up to a millisecond. */
  public static Duration seconds(String name, String text) {
    if (!SECONDS.matcher(text.strip()).matches()) {
      throw invalid(name, text, "a number of seconds, 0 or more");
    }
    BigDecimal millis = new BigDecimal(text.strip()).movePointRight(3);
    return Duration.ofMillis(millis.setScale(0, RoundingMode.UP).longValueExact());
  }

  /** Reads milliseconds, or a time with one of PostgreSQL's units. */
  public static Duration milliseconds(String name, String text) {
    Matcher time = MILLISECONDS.matcher(text.strip());
    if (!time.matches()) {
      throw invalid(name, text, "milliseconds, or a time such as 500ms, 2s or 1min");
    }
    long amount = Long.parseLong(time.group(1));
    return switch (time.group(2)) {
      case "s" -> Duration.ofSeconds(amount);
      case "min" -> Duration.ofMinutes(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofMillis(amount);
    };
  }

  public static int count(String name, String text, int maximum) {
    return count(name, text, 1, maximum);
  }

  static int count(String name, String text, int minimum, int maximum) {
    int count = COUNT.matcher(text.strip()).matches() ? Integer.parseInt(text.strip()) : -1;
    if (count < minimum || count > maximum) {
      throw invalid(name, text, "a whole number from " + minimum + " to " + maximum);
    }
    return count;
  }

  /** Reads a number of bytes, with units in powers of 1024. */
  public static long bytes(String name, String text) {
    Matcher size = SIZE.matcher(text.strip());
    if (size.matches()) {
      String unit = size.group(2);
      int power = unit == null ? 0 : "kmgt".indexOf(unit.toLowerCase(Locale.ROOT)) + 1;
      BigDecimal bytes = new BigDecimal(size.group(1)).multiply(new BigDecimal(1L << (10 * power)));
      long whole = bytes.min(new BigDecimal(Long.MAX_VALUE)).longValue();
      if (whole > 0) {
        return whole;
      }
    }
    throw invalid(name, text, "a size such as 512MB or 2GB");
  }

  public static ZoneId zone(String name, String text) {
    try {
      return ZoneId.of(text.strip());
    } catch (DateTimeException e) {
      return ZoneId.getAvailableZoneIds().stream()
          .filter(text.strip()::equalsIgnoreCase)
          .findFirst()
          .map(ZoneId::of)
          .orElseThrow(() -> invalid(name, text, "a zone such as UTC, Asia/Tokyo or +05:30"));
    }
  }

  /** Returns the one of {@code choices}, which are in lower case, that the text names. */
  public static String choice(String name, String text, String... choices) {
    String chosen = text.strip().toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(chosen)) {
      throw invalid(name, text, "one of " + String.join(", ", choices));
    }
    return chosen;
  }

  static String nonEmpty(String name, String text) {
    if (text.isEmpty()) {
      throw invalid(name, text, "at least one character");
    }
    return text;
  }

  /** Returns the error for a bad value. */
  public static QueryException invalid(String name, String text, String expected) {
    // What follows a semicolon is likely another driver's spelling of further properties.
    String shown = text.replaceFirst("(?s)[;?].*", "...");
    return SqlState.INVALID_ARGUMENT.error(
        "Property " + name + " cannot be " + SqlText.string(shown) + "; give " + expected);
  }
}

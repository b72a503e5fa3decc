package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.temporal.DatePart.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits the two kinds of date format into their parts: PostgreSQL's templates and C's. */
final class DateFormats {
  private static final int MAX_NAME_LENGTH = 9;
  private static final Pattern TEMPLATE_TOKEN =
      Pattern.compile(
          "\"((?:[^\"\\\\]|\\\\.)*+)\"?|(FM|TM|FX)?(?:(HH24|HH12|HH|MI|SSSSS?|SS|MS|US|NS|FF[1-9]|[AP]M|[AP]\\.M\\.|Y{1,4}|IYYY"
              + "|BC|AD|MONTH|MON|MM|DAY|DY|DDD|DD|D|ID|IW|WW|W|CC|J|Q|TZH|TZM|TZ|OF)(TH)?)|FX|.",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Pattern SPECIFIER = Pattern.compile("%(-?)(.?)|[^%]+", Pattern.DOTALL);

  private DateFormats() {}

  /** Splits a template such as {@code YYYY-MM-DD HH24:MI}. */
  static List<DatePart> template(String format) {
    List<DatePart> parts = new ArrayList<>();
    Matcher token = TEMPLATE_TOKEN.matcher(format);
    while (token.find()) {
      if (token.group(1) != null) {
        parts.add(DatePart.literal(token.group(1).replaceAll("\\\\(.)", "$1")));
      } else if (token.group(3) != null) {
        DatePart part = templatePart(token.group(3));
        boolean bare = token.group(2) != null && !token.group(2).equalsIgnoreCase("FX");
        parts.add(bare && part.kind() != Kind.FRACTION ? part.withPadding((char) 0) : part);
        if (token.group(4) != null) {
          parts.add(DatePart.word(Kind.ORDINAL_SUFFIX, 2, token.group(4)));
        }
      } else if (!token.group().equalsIgnoreCase("FX")) {
        parts.add(DatePart.literal(token.group()));
      }
    }
    return parts;
  }

  /** Splits a format such as {@code %Y-%m-%d %H:%M}. */
  static List<DatePart> specifiers(String format) {
    List<DatePart> parts = new ArrayList<>();
    Matcher token = SPECIFIER.matcher(format);
    while (token.find()) {
      String letter = token.group(2);
      if (letter == null) {
        parts.add(DatePart.literal(token.group()));
        continue;
      }
      switch (letter) {
        case "F", "x" -> parts.addAll(specifiers("%Y-%m-%d"));
        case "T", "X" -> parts.addAll(specifiers("%H:%M:%S"));
        case "c" -> parts.addAll(specifiers("%F %T"));
        case "R" -> parts.addAll(specifiers("%H:%M"));
        case "D" -> parts.addAll(specifiers("%m/%d/%y"));
        default -> {
          DatePart part = specifierPart(letter);
          parts.add(token.group(1).isEmpty() ? part : part.withPadding((char) 0));
        }
      }
    }
    return parts;
  }

  private static DatePart templatePart(String token) {
    String upper = token.toUpperCase(Locale.ROOT);
    return switch (upper) {
      case "YYYY" -> DatePart.number(Kind.YEAR, 4);
      case "YYY", "YY", "Y" -> DatePart.number(Kind.YEAR_DIGITS, upper.length());
      case "IYYY" -> DatePart.number(Kind.ISO_YEAR, 4);
      case "CC" -> DatePart.number(Kind.CENTURY, 2);
      case "BC", "AD" -> DatePart.word(Kind.ERA, 2, token);
      case "Q" -> DatePart.number(Kind.QUARTER, 1);
      case "MM" -> DatePart.number(Kind.MONTH, 2);
      case "MONTH" -> DatePart.word(Kind.MONTH_NAME, MAX_NAME_LENGTH, token);
      case "MON" -> DatePart.word(Kind.MONTH_NAME, DatePart.ABBREVIATED, token);
      case "IW" -> DatePart.number(Kind.ISO_WEEK, 2);
      case "WW" -> DatePart.number(Kind.WEEK_OF_YEAR, 2);
      case "W" -> DatePart.number(Kind.WEEK_OF_MONTH, 1);
      case "DDD" -> DatePart.number(Kind.DAY_OF_YEAR, 3);
      case "DD" -> DatePart.number(Kind.DAY, 2);
      case "D" -> DatePart.number(Kind.DAY_FROM_SUNDAY_1, 1);
      case "ID" -> DatePart.number(Kind.ISO_DAY, 1);
      case "DAY" -> DatePart.word(Kind.DAY_NAME, MAX_NAME_LENGTH, token);
      case "DY" -> DatePart.word(Kind.DAY_NAME, DatePart.ABBREVIATED, token);
      case "J" -> DatePart.number(Kind.JULIAN_DAY, 1);
      case "HH24" -> DatePart.number(Kind.HOUR, 2);
      case "HH12", "HH" -> DatePart.number(Kind.HOUR_OF_12, 2);
      case "AM", "PM", "A.M.", "P.M." -> DatePart.word(Kind.MERIDIEM, token.length(), token);
      case "MI" -> DatePart.number(Kind.MINUTE, 2);
      case "SS" -> DatePart.number(Kind.SECOND, 2);
      case "SSSS", "SSSSS" -> DatePart.number(Kind.SECOND_OF_DAY, 1);
      case "MS" -> DatePart.number(Kind.FRACTION, 3);
      case "US" -> DatePart.number(Kind.FRACTION, 6);
      case "NS" -> DatePart.number(Kind.FRACTION, 9);
      case "OF" -> DatePart.word(Kind.OFFSET, 0, "OF");
      case "TZH" -> DatePart.number(Kind.OFFSET_HOURS, 2);
      case "TZM" -> DatePart.number(Kind.OFFSET_MINUTES, 2);
      case "TZ" -> DatePart.word(Kind.ZONE, DatePart.ABBREVIATED, token);
      default -> DatePart.number(Kind.FRACTION, upper.charAt(2) - '0');
    };
  }

  private static DatePart specifierPart(String letter) {
    return switch (letter) {
      case "%" -> DatePart.literal("%");
      case "Y" -> DatePart.number(Kind.YEAR, 4);
      case "y" -> DatePart.number(Kind.YEAR_DIGITS, 2);
      case "G" -> DatePart.number(Kind.ISO_YEAR, 4);
      case "m" -> DatePart.number(Kind.MONTH, 2);
      case "B" -> DatePart.word(Kind.MONTH_NAME, 0, "Month");
      case "b", "h" -> DatePart.word(Kind.MONTH_NAME, DatePart.ABBREVIATED, "Mon");
      case "V" -> DatePart.number(Kind.ISO_WEEK, 2);
      case "U" -> DatePart.number(Kind.WEEK_FROM_SUNDAY, 2);
      case "W" -> DatePart.number(Kind.WEEK_FROM_MONDAY, 2);
      case "d" -> DatePart.number(Kind.DAY, 2);
      case "e" -> DatePart.number(Kind.DAY, 2).withPadding(' ');
      case "j" -> DatePart.number(Kind.DAY_OF_YEAR, 3);
      case "A" -> DatePart.word(Kind.DAY_NAME, 0, "Day");
      case "a" -> DatePart.word(Kind.DAY_NAME, DatePart.ABBREVIATED, "Dy");
      case "w" -> DatePart.number(Kind.DAY_FROM_SUNDAY_0, 1);
      case "u" -> DatePart.number(Kind.ISO_DAY, 1);
      case "H" -> DatePart.number(Kind.HOUR, 2);
      case "I" -> DatePart.number(Kind.HOUR_OF_12, 2);
      case "p" -> DatePart.word(Kind.MERIDIEM, 2, "AM");
      case "M" -> DatePart.number(Kind.MINUTE, 2);
      case "S" -> DatePart.number(Kind.SECOND, 2);
      case "g" -> DatePart.number(Kind.FRACTION, 3);
      case "f" -> DatePart.number(Kind.FRACTION, 6);
      case "n" -> DatePart.number(Kind.FRACTION, 9);
      case "s" -> DatePart.number(Kind.EPOCH, 1);
      case "z" -> DatePart.word(Kind.OFFSET, 0, "OF");
      case "Z" -> DatePart.word(Kind.ZONE, 0, "");
      default ->
          throw SqlState.INVALID_ARGUMENT.error(
              "Unknown format specifier %" + letter + "; write %% for a percent sign");
    };
  }
}

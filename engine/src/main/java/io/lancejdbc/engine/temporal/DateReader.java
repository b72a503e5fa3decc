package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.temporal.DatePart.Kind;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.text.WrittenTimestamp;
import io.lancejdbc.engine.text.Zones;
import io.lancejdbc.engine.type.DataType;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one text in a date format. */
final class DateReader {
  private static final int MAX_DIGITS = 18;
  private static final Pattern OFFSET = Pattern.compile("[+-]\\d{1,2}(?::?\\d{2})?|Z");
  private static final Pattern ZONE = Pattern.compile("[\\w/+:-]+");

  private final String text;
  private final boolean template;
  private final WrittenFields fields;
  private @Nullable ZoneId zone;
  private int position;

  private DateReader(String text, boolean template) {
    this.text = text;
    this.template = template;
    this.fields = new WrittenFields(template);
  }

  /**
   * Reads a text.
   *
   * @param template whether PostgreSQL's rules hold: any separator matches any other, the text may
   *     end early, and the year is 1 BC and not 1900 if none is given
   */
  static WrittenTimestamp read(String text, List<DatePart> format, boolean template) {
    DateReader reader = new DateReader(text.strip(), template);
    try {
      for (int i = 0; i < format.size() && !(template && i > 0 && reader.atEnd()); i++) {
        reader.read(format.get(i), i + 1 < format.size() && startsWithDigit(format.get(i + 1)));
      }
      if (!template && !reader.atEnd()) {
        throw reader.mismatch();
      }
      return reader.fields.resolve(reader.zone);
    } catch (DateTimeException | ArithmeticException e) {
      throw SqlState.DATETIME_OVERFLOW.error(
          "A field of " + ValueText.excerpt(text) + " is out of range or contradicts another", e);
    }
  }

  private static boolean startsWithDigit(DatePart part) {
    return part.text().isEmpty()
        ? part.width() > 0 && part.kind() != Kind.OFFSET_HOURS
        : Character.isDigit(part.text().charAt(0));
  }

  private void read(DatePart part, boolean digitFollows) {
    if (part.kind() == Kind.LITERAL) {
      part.text().chars().forEach(this::readLiteral);
      return;
    }
    skipSpaces();
    Kind kind = part.kind();
    switch (kind) {
      case MONTH_NAME -> fields.set(Kind.MONTH, name(Month.values()));
      case DAY_NAME -> fields.set(Kind.ISO_DAY, name(DayOfWeek.values()));
      case ERA -> fields.set(kind, choice(List.of("AD", "BC")));
      case MERIDIEM -> fields.set(kind, choice(List.of("AM", "PM", "A.M.", "P.M.")) % 2);
      case ORDINAL_SUFFIX -> choice(List.of("TH", "ST", "ND", "RD"));
      case OFFSET -> zone = Zones.parse(match(OFFSET));
      case ZONE -> zone = Zones.parse(match(ZONE));
      case OFFSET_HOURS -> {
        fields.set(Kind.OFFSET, choice(List.of("-", "+", "")) == 0 ? -1L : 1L);
        fields.set(kind, digits(2));
      }
      default -> readNumber(part, digitFollows);
    }
  }

  private void readNumber(DatePart part, boolean digitFollows) {
    Kind kind = part.kind();
    long sign = kind == Kind.EPOCH && choice(List.of("-", "")) == 0 ? -1 : 1;
    int start = position;
    long number =
        sign
            * digits(
                digitFollows
                    ? part.width()
                    : kind == Kind.FRACTION ? DataType.MAX_SECOND_PRECISION : MAX_DIGITS);
    int length = position - start;
    if (kind == Kind.FRACTION) {
      number *= Numbers.powerOfTen(DataType.MAX_SECOND_PRECISION - length);
    } else if (kind == Kind.YEAR_DIGITS && template && length > 3) {
      kind = Kind.YEAR;
    }
    fields.set(kind, number);
  }

  private void readLiteral(int expected) {
    if (Character.isWhitespace(expected)
        && (!template || atEnd() || Character.isWhitespace(text.charAt(position)))) {
      skipSpaces();
    } else if (!atEnd() && text.charAt(position) == expected) {
      position++;
    } else if (!template) {
      throw mismatch();
    } else if (!atEnd()
        && (Character.isLetterOrDigit(expected)
            || !Character.isLetterOrDigit(text.charAt(position)))) {
      position++;
    }
  }

  private long digits(int maxDigits) {
    int start = position;
    while (position - start < maxDigits
        && !atEnd()
        && text.charAt(position) >= '0'
        && text.charAt(position) <= '9') {
      position++;
    }
    if (position == start) {
      throw mismatch();
    }
    return Long.parseLong(text.substring(start, position));
  }

  /** Reads a name in full or abbreviated, and returns its number from 1. */
  private long name(Enum<?>[] values) {
    List<String> names = new ArrayList<>();
    for (Enum<?> value : values) {
      names.add(value.name());
      names.add(value.name().substring(0, DatePart.ABBREVIATED));
    }
    return choice(names) / 2 + 1;
  }

  private long choice(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (text.regionMatches(true, position, words.get(i), 0, words.get(i).length())) {
        position += words.get(i).length();
        return i;
      }
    }
    throw mismatch();
  }

  private String match(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      throw mismatch();
    }
    position = matcher.end();
    return matcher.group();
  }

  private void skipSpaces() {
    while (!atEnd() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private boolean atEnd() {
    return position == text.length();
  }

  private QueryException mismatch() {
    return SqlState.INVALID_DATETIME.error(
        ValueText.excerpt(text) + " does not match the format at character " + (position + 1));
  }
}

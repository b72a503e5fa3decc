package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads intervals in the forms of standard SQL, PostgreSQL and ISO 8601. */
public final class Intervals {
  private static final int MAX_LENGTH = 500;
  private static final BigDecimal DAYS_PER_MONTH = BigDecimal.valueOf(30);
  private static final String NUMBER = "(?:\\d++(?:\\.\\d*+)?|\\.\\d++)";
  private static final Pattern FIELDS =
      Pattern.compile("([+-]?)\\s*(" + NUMBER + "(?:[-: ]" + NUMBER + ")*)");
  private static final Pattern FIELD = Pattern.compile(NUMBER);
  private static final Pattern TERM =
      Pattern.compile(
          "\\s*([+-]?)\\s*(?:(\\d+):(\\d+)(?::("
              + NUMBER
              + "))?|(\\d+)-(\\d+)|("
              + NUMBER
              + ")\\s*([a-z]*)),?");
  private static final Pattern ISO_TERM = Pattern.compile("(t)|([+-]?" + NUMBER + ")([ymwdhs])");
  private static final List<DateUnit> FIELD_ORDER =
      List.of(
          DateUnit.YEAR,
          DateUnit.MONTH,
          DateUnit.DAY,
          DateUnit.HOUR,
          DateUnit.MINUTE,
          DateUnit.SECOND);

  private final String text;
  private BigDecimal months = BigDecimal.ZERO;
  private BigDecimal nanos = BigDecimal.ZERO;
  private boolean namesMonths;

  private Intervals(String text) {
    this.text = text;
  }

  /**
   * Reads a literal, such as {@code '1 year 2 days'}, or {@code '1 02:03'} from day to minute.
   *
   * @return one constant, or two, months first, when months and a duration are mixed
   */
  public static List<Constant> parse(
      String text, @Nullable String startUnit, @Nullable String endUnit) {
    Intervals reader = new Intervals(text);
    DateUnit start = startUnit == null ? null : DateUnit.parse(startUnit);
    if (!reader.readAll(start, endUnit == null ? start : DateUnit.parse(endUnit))) {
      throw SqlState.INVALID_DATETIME.error(
          "Cannot read "
              + ValueText.excerpt(text)
              + " as INTERVAL; write it as '2 days 03:04:05' or '1 year 6 months'");
    }
    return reader.constants();
  }

  /** Tells whether a text has the form of an interval. */
  public static boolean isInterval(String text) {
    return new Intervals(text).readAll(null, null);
  }

  /** Reads the months or the duration of a text, as the type selects. The result may be zero. */
  public static Object part(String text, DataType type) {
    for (Constant part : parse(text, null, null)) {
      if (part.type().kind() == type.kind()) {
        return of(Magnitudes.of(Objects.requireNonNull(part.value())), type);
      }
    }
    return LongValues.box(type, 0);
  }

  /** Reads a value of one of the two interval types. */
  public static Object read(String text, DataType type) {
    List<Constant> parts = parse(text, null, null);
    Object value = Objects.requireNonNull(parts.get(0).value());
    if (parts.size() == 1 && parts.get(0).type().kind() == type.kind()) {
      return value;
    }
    if (parts.size() == 1 && Magnitudes.of(value).signum() == 0) {
      return LongValues.box(type, 0);
    }
    throw SqlState.INVALID_DATETIME.error(
        "Cannot read "
            + ValueText.excerpt(text)
            + " as "
            + type
            + ": an INTERVAL holds days and time, and an INTERVAL YEAR TO MONTH holds months");
  }

  /** Boxes a number of seconds, rounded to the type's precision, or of whole months. */
  public static Object of(BigDecimal magnitude, DataType type) {
    if (type.kind() != TypeKind.INTERVAL_MONTHS) {
      BigDecimal rounded = magnitude.setScale(type.precision(), RoundingMode.HALF_UP);
      return LongValues.box(
          type, rounded.movePointRight(Magnitudes.storedDigits(type)).longValueExact());
    }
    if (magnitude.stripTrailingZeros().scale() > 0) {
      throw SqlState.DATETIME_OVERFLOW.error(
          "An " + type + " cannot hold a fraction of a month; use an interval of days");
    }
    return LongValues.box(type, magnitude.intValueExact());
  }

  private boolean readAll(@Nullable DateUnit start, @Nullable DateUnit end) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    if (lower.isEmpty() || lower.length() > MAX_LENGTH) {
      return false;
    }
    if (start != null && end != null && readFields(lower, start, end)) {
      return true;
    }
    boolean ago = lower.endsWith(" ago");
    boolean negatedIso = lower.startsWith("-p");
    String body =
        lower.substring(
            negatedIso || lower.startsWith("@") ? 1 : 0, lower.length() - (ago ? 4 : 0));
    boolean read =
        body.startsWith("p") ? readIso(body) : readTerms(body, end == null ? DateUnit.SECOND : end);
    if (ago || negatedIso) {
      months = months.negate();
      nanos = nanos.negate();
    }
    return read;
  }

  /** Reads the standard form, which has one number for each unit and one sign for all. */
  private boolean readFields(String lower, DateUnit start, DateUnit end) {
    Matcher whole = FIELDS.matcher(lower);
    if (!whole.matches()) {
      return false;
    }
    int first = FIELD_ORDER.indexOf(start);
    int last = FIELD_ORDER.indexOf(end);
    List<DateUnit> units =
        first < 0 || last < first ? List.of(start) : FIELD_ORDER.subList(first, last + 1);
    List<String> numbers =
        FIELD.matcher(whole.group(2)).results().map(found -> found.group()).toList();
    if (numbers.size() != units.size()) {
      return false;
    }
    for (int i = 0; i < units.size(); i++) {
      add(whole.group(1) + numbers.get(i), units.get(i));
    }
    return true;
  }

  private boolean readTerms(String body, DateUnit bareUnit) {
    Matcher term = TERM.matcher(body);
    int position = 0;
    while (term.region(position, body.length()).lookingAt()) {
      position = term.end();
      String sign = term.group(1);
      if (term.group(2) != null) {
        add(sign + term.group(2), DateUnit.HOUR);
        add(sign + term.group(3), DateUnit.MINUTE);
        add(sign + Objects.requireNonNullElse(term.group(4), "0"), DateUnit.SECOND);
      } else if (term.group(5) != null) {
        if (body.startsWith("-", position)) {
          return false;
        }
        add(sign + term.group(5), DateUnit.YEAR);
        add(sign + term.group(6), DateUnit.MONTH);
      } else {
        DateUnit unit = DateUnit.find(term.group(8));
        if (term.group(8).isEmpty()) {
          // A bare number counts days if a time of day follows it.
          unit =
              position == body.length()
                  ? bareUnit
                  : body.indexOf(':', position) > 0 ? DateUnit.DAY : null;
        }
        if (unit == null) {
          return false;
        }
        add(sign + term.group(7), unit);
      }
    }
    return position > 0 && position == body.length();
  }

  private boolean readIso(String body) {
    Matcher term = ISO_TERM.matcher(body);
    boolean inTime = false;
    int position = 1;
    while (term.region(position, body.length()).lookingAt()) {
      position = term.end();
      if (term.group(1) != null) {
        inTime = true;
      } else {
        add(
            term.group(2),
            !inTime && term.group(3).equals("m") ? DateUnit.MONTH : DateUnit.parse(term.group(3)));
      }
    }
    return position > 2 && position == body.length();
  }

  /** Adds an amount. As in PostgreSQL, a fraction of a month becomes days, at 30 to the month. */
  private void add(String number, DateUnit unit) {
    BigDecimal amount = new BigDecimal(number);
    nanos = nanos.add(amount.multiply(BigDecimal.valueOf(unit.nanos)));
    BigDecimal exact = amount.multiply(BigDecimal.valueOf(unit.months));
    BigDecimal whole =
        exact.setScale(0, unit == DateUnit.MONTH ? RoundingMode.DOWN : RoundingMode.HALF_UP);
    months = months.add(whole);
    namesMonths |= unit.months > 0;
    if (unit == DateUnit.MONTH) {
      add(exact.subtract(whole).multiply(DAYS_PER_MONTH).toPlainString(), DateUnit.DAY);
    }
  }

  private List<Constant> constants() {
    List<Constant> constants = new ArrayList<>(2);
    BigDecimal seconds =
        nanos.setScale(0, RoundingMode.HALF_UP).movePointLeft(9).stripTrailingZeros();
    try {
      if (months.signum() != 0 || (namesMonths && seconds.signum() == 0)) {
        DataType type = DataType.INTERVAL_MONTHS;
        constants.add(new Constant(LongValues.box(type, months.intValueExact()), type));
      }
      if (seconds.signum() != 0 || constants.isEmpty()) {
        DataType type =
            DataType.interval(Math.max(DataType.DEFAULT_SECOND_PRECISION, seconds.scale()));
        long stored = seconds.movePointRight(Magnitudes.storedDigits(type)).longValueExact();
        constants.add(new Constant(LongValues.box(type, stored), type));
      }
    } catch (ArithmeticException e) {
      throw SqlState.DATETIME_OVERFLOW.error(
          "Interval " + ValueText.excerpt(text) + " is out of range", e);
    }
    return constants;
  }
}

package io.lancejdbc.format.arrow;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonReader;
import io.lancejdbc.engine.jsonb.JsonKey;
import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Spells JSON as Lance returns it once it is stored: with sorted keys, without white space, and
 * with each number as a 64-bit integer or a double.
 */
public final class StoredJson {
  private static final int MIN_PLAIN_EXPONENT = -5;
  private static final int MAX_PLAIN_EXPONENT = 15;
  private static final int MAX_SAFE_INTEGER_LENGTH = 18;
  private static final int MAX_INTEGER_LENGTH = 20;
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  private final String place;
  private final StringBuilder out = new StringBuilder();

  private StoredJson(String place) {
    this.place = place;
  }

  /**
   * Returns the stored spelling of a document. A fraction is rounded to a double; a whole number
   * that would lose digits is an error.
   *
   * @param place where the document goes, for the message
   */
  public static String text(String document, String place) {
    StoredJson stored = new StoredJson(place);
    stored.append(JsonReader.parse(document));
    return stored.out.toString();
  }

  /** Spells a finite double with the fewest digits that read back as it. */
  static String number(double value) {
    if (value == 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7)) {
      // In this range Java's notation is Lance's too.
      return NumberOutput.toString(value, true);
    }
    BigDecimal digits = NumberText.shortestDecimal(value, DataType.DOUBLE).stripTrailingZeros();
    if (Math.abs(value) < Double.MIN_NORMAL) {
      // Java gives two digits even where one is enough.
      BigDecimal single = digits.round(new MathContext(1));
      digits = single.doubleValue() == value ? single : digits;
    }
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT) {
      return digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }
    return digits.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e" : "e+")
        + exponent;
  }

  /** Appends a string in quotes, with only the escapes that JSON requires. */
  static void quote(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character >= ' ' && character != '"' && character != '\\') {
        out.append(character);
      } else if (ESCAPED.indexOf(character) >= 0) {
        out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(character)));
      } else {
        out.append("\\u").append(HexFormat.of().toHexDigits(character));
      }
    }
    out.append('"');
  }

  private void append(Json value) {
    if (value instanceof Json.Members object) {
      List<Map.Entry<String, Json>> members = new ArrayList<>(object.values().entrySet());
      members.sort(Map.Entry.comparingByKey(BoxedValues::compare));
      out.append('{');
      for (int i = 0; i < members.size(); i++) {
        out.append(i == 0 ? "" : ",");
        appendString(members.get(i).getKey());
        out.append(':');
        append(members.get(i).getValue());
      }
      out.append('}');
    } else if (value instanceof Json.Elements array) {
      out.append('[');
      for (int i = 0; i < array.values().size(); i++) {
        out.append(i == 0 ? "" : ",");
        append(array.values().get(i));
      }
      out.append(']');
    } else if (value instanceof Json.Text string) {
      appendString(string.value());
    } else if (value instanceof Json.Literal literal) {
      boolean number = literal.typeName().equals("number");
      out.append(number ? storedNumber(literal.spelling()) : literal.spelling());
    }
  }

  private void appendString(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        throw SqlState.INVALID_JSON.error(
            "Lance cannot keep \\u"
                + Integer.toHexString(point)
                + ", which is half of a surrogate pair, in "
                + place);
      }
      i += Character.charCount(point);
    }
    quote(text, out);
  }

  private String storedNumber(String written) {
    if (isStoredAsInteger(written)) {
      return written.equals("-0") ? "0" : written;
    }
    double nearest = Double.parseDouble(written);
    if (Double.isFinite(nearest)) {
      String stored = number(nearest);
      if (stored.equals(written)
          || Arrays.equals(JsonKey.of(stored), JsonKey.of(written))
          || (nearest != 0 && hasFraction(written))) {
        return stored;
      }
    }
    throw SqlState.NUMERIC_OVERFLOW.error(
        "Lance cannot keep the number "
            + ValueText.excerpt(written)
            + " in "
            + place
            + "; round it to a DOUBLE, or write it as a string");
  }

  private static boolean hasFraction(String written) {
    String[] parts = written.split("[eE]", 2);
    int point = parts[0].contains(".") ? parts[0].indexOf('.') : parts[0].length();
    long firstFractionDigit = point + (parts.length == 1 ? 0 : Long.parseLong(parts[1]));
    return parts[0]
        .replace(".", "")
        .chars()
        .skip(Math.max(0, firstFractionDigit))
        .anyMatch(digit -> digit > '0');
  }

  static boolean isStoredAsInteger(String written) {
    if (written.length() > MAX_INTEGER_LENGTH
        || written.indexOf('.') >= 0
        || written.indexOf('e') >= 0
        || written.indexOf('E') >= 0) {
      return false;
    }
    if (written.length() <= MAX_SAFE_INTEGER_LENGTH) {
      return true;
    }
    BigInteger whole = new BigInteger(written);
    return whole.bitLength() <= (whole.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
  }
}

package io.lancejdbc.engine.text;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL template for numbers, such as {@code FM9,999.00}. */
public final class NumberTemplate {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"[^\"]*\"?|FM|MI|PL|SG|PR|EEEE|RN|TH|.", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Set<String> UNSUPPORTED = Set.of("EEEE", "RN", "TH", "V");

  private final List<String> tokens = new ArrayList<>();
  private final boolean compact;
  private final boolean placesSign;
  private final int integerDigits;
  private final int fractionDigits;

  /**
   * The first digit position that shows a leading zero, and the last that shows a trailing zero.
   */
  private final int firstForced;

  private final int lastForced;

  public NumberTemplate(String template) {
    StringBuilder digits = new StringBuilder();
    int point = -1;
    for (Matcher matcher = TOKEN.matcher(template); matcher.find(); ) {
      String token = canonical(matcher.group());
      if (UNSUPPORTED.contains(token) || (token.equals(".") && point >= 0)) {
        throw SqlState.INVALID_ARGUMENT.error(
            "The number format "
                + ValueText.excerpt(template)
                + " cannot have "
                + token
                + " there; use 9 0 . , D G S MI PL SG PR L and FM");
      }
      point = token.equals(".") ? digits.length() : point;
      digits.append(token.equals("9") || token.equals("0") ? token : "");
      tokens.add(token);
    }
    compact = tokens.removeIf("FM"::equals);
    placesSign =
        tokens.contains("MI") || tokens.contains("SG") || (tokens.contains("S") && !signLeads());
    integerDigits = point < 0 ? digits.length() : point;
    fractionDigits = digits.length() - integerDigits;
    int zero = digits.indexOf("0");
    firstForced =
        Math.min(
            zero < 0 ? integerDigits : zero,
            fractionDigits == 0 ? integerDigits - 1 : integerDigits);
    lastForced = digits.lastIndexOf("0");
  }

  /** Formats a boxed number. One that does not fit, or is not finite, is shown as #. */
  public String format(Object number, DataType type) {
    if (!(number instanceof Double floating)) {
      return digits(number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number);
    }
    if (!Double.isFinite(floating)) {
      return digits(null);
    }
    // The stored number decides how to round, but digits beyond its shortest text are noise.
    BigDecimal shortest = NumberText.shortestDecimal(floating, type);
    return digits(
        shortest.scale() <= fractionDigits
            ? shortest
            : new BigDecimal(floating).setScale(fractionDigits, RoundingMode.HALF_EVEN));
  }

  private String digits(@Nullable BigDecimal number) {
    BigDecimal rounded =
        number == null ? BigDecimal.ZERO : number.setScale(fractionDigits, RoundingMode.HALF_UP);
    int width = integerDigits + fractionDigits;
    String significant = rounded.signum() == 0 ? "" : rounded.unscaledValue().abs().toString();
    String digits =
        number == null || significant.length() > width
            ? "#".repeat(width)
            : "0".repeat(width - significant.length()) + significant;
    int first = 0;
    while (first < firstForced && digits.charAt(first) == '0') {
      first++;
    }
    int end = width;
    while (compact
        && end > integerDigits
        && end > lastForced + 1
        && digits.charAt(end - 1) == '0') {
      end--;
    }
    // With nothing else to show, a zero keeps its last integer digit.
    return write(digits, first == end && first > 0 ? first - 1 : first, end, rounded.signum() < 0);
  }

  private String write(String digits, int first, int end, boolean negative) {
    StringBuilder text = new StringBuilder();
    String blank = compact ? "" : " ";
    boolean started = false;
    int index = 0;
    for (String token : tokens) {
      boolean digit = token.equals("9") || token.equals("0");
      if (!started && (token.equals(".") || (digit && index >= first))) {
        started = true;
        text.append(placesSign ? "" : leadingSign(negative, blank));
      }
      text.append(
          switch (token) {
            case "9", "0" -> started && index < end ? digits.substring(index, index + 1) : blank;
            case "," -> started ? "," : blank;
            case "S" -> !placesSign ? "" : negative ? "-" : "+";
            case "SG" -> negative ? "-" : "+";
            case "MI" -> negative ? "-" : blank;
            case "PL" -> negative ? blank : "+";
            case "PR" -> negative ? ">" : blank;
            case "L" -> "$";
            default -> token.replace("\"", "");
          });
      index += digit ? 1 : 0;
    }
    return text.toString();
  }

  private String leadingSign(boolean negative, String blank) {
    if (negative) {
      return tokens.contains("PR") ? "<" : "-";
    }
    return tokens.contains("S") ? "+" : blank;
  }

  private boolean signLeads() {
    return tokens.indexOf("S") < Math.max(tokens.lastIndexOf("9"), tokens.lastIndexOf("0"));
  }

  private static String canonical(String token) {
    String upper = token.toUpperCase(Locale.ROOT);
    return switch (upper) {
      case "D" -> ".";
      case "G" -> ",";
      case "FM", "MI", "PL", "SG", "PR", "S", "L", "EEEE", "RN", "TH", "V" -> upper;
      default -> token;
    };
  }
}

package io.lancejdbc.engine.function.string;

import static java.util.Objects.requireNonNull;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills PostgreSQL's {@code %s}, {@code %I} and {@code %L}, printf's numeric conversions and, in a
 * template that has braces, {@code {}} and {@code {:.2f}} in their place.
 */
final class Template {
  private static final String WIDTH = "(?<width>\\d{0,4})";
  private static final String PRECISION = "(?:\\.(?<precision>\\d{1,3}))?";
  private static final Pattern PERCENT =
      Pattern.compile(
          "%(?:(?<index>\\d{1,4})\\$)?(?<flags>[-+ ,0]*)" + WIDTH + PRECISION + "(?<kind>.?)");
  private static final Pattern BRACES =
      Pattern.compile(
          "\\{\\{|}}|\\{(?<index>\\d{1,4})?:?(?<flags>[<>+ 0]*)"
              + WIDTH
              + "(?<grouping>,?)"
              + PRECISION
              + "(?<kind>[a-zX]?)}");
  private static final Pattern TEXT_CONVERSION = Pattern.compile("%(?:\\d+\\$)?-?\\d*[sIL]");

  private static final Set<String> DOUBLED = Set.of("%%", "{{", "}}");

  private final List<DataType> types;
  private final ZoneId zone;
  private final LastResult<String, Parsed> parser = new LastResult<>(this::parse);

  /** Takes the types of all arguments, the template first. */
  Template(List<DataType> types, ZoneId zone) {
    this.types = types;
    this.zone = zone;
  }

  /** A conversion, as it was written and as {@link String#format} takes it. */
  private record Field(String before, String written, int index, String kind, String format) {}

  private record Parsed(boolean braces, List<Field> fields, String tail) {}

  @Nullable String fill(@Nullable Object[] values) {
    String template = (String) values[0];
    if (template == null) {
      return null;
    }
    Parsed parsed = parser.apply(template);
    StringBuilder result = new StringBuilder();
    for (Field field : parsed.fields()) {
      String text = convert(field, parsed.braces(), values[field.index()]);
      if (text == null) {
        return null;
      }
      result.append(field.before()).append(text);
    }
    return result.append(parsed.tail()).toString();
  }

  private Parsed parse(String template) {
    boolean braces =
        BRACES.matcher(template).results().anyMatch(found -> !DOUBLED.contains(found.group()))
            && !TEXT_CONVERSION.matcher(template).find();
    Matcher field = (braces ? BRACES : PERCENT).matcher(template);
    List<Field> fields = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    int index = 0;
    while (field.find()) {
      field.appendReplacement(plain, "");
      if (DOUBLED.contains(field.group())) {
        plain.append(field.group().charAt(0));
        continue;
      }
      String written = field.group("index");
      index = written == null ? index + 1 : Integer.parseInt(written) + (braces ? 1 : 0);
      if (index < 1 || index >= types.size()) {
        throw SqlState.INVALID_ARGUMENT.error(
            "The template has no value for " + field.group() + "; write %% for a percent sign");
      }
      fields.add(field(plain.toString(), field, braces, index));
      plain.setLength(0);
    }
    return new Parsed(braces, fields, field.appendTail(plain).toString());
  }

  private Field field(String before, Matcher field, boolean braces, int index) {
    DataType type = types.get(index);
    String flags = field.group("flags");
    String kind = field.group("kind");
    String precision = field.group("precision");
    if (braces) {
      boolean left = flags.contains("<") || (!flags.contains(">") && !type.isNumeric());
      flags = (left ? "-" : "") + flags.replaceAll("[<>]", "") + field.group("grouping");
      if (kind.isEmpty()) {
        kind = type.isInteger() ? "d" : type.isNumeric() && precision != null ? "g" : "s";
      }
    }
    String width = field.group("width");
    String start =
        "%"
            + (width.isEmpty() ? flags.replaceAll("[-0]", "") : flags + width)
            + (precision == null ? "" : "." + precision);
    String conversion = kind.equals("I") || kind.equals("L") ? "s" : kind.replace('i', 'd');
    return new Field(before, field.group(), index, kind, start + conversion);
  }

  private @Nullable String convert(Field field, boolean braces, @Nullable Object value) {
    String kind = field.kind();
    if (value == null && (braces || !(kind.equals("s") || kind.equals("L")))) {
      return null;
    }
    DataType type = types.get(field.index());
    Object argument =
        switch (kind) {
          case "s" -> value == null ? "" : ValueText.format(value, type, zone);
          case "I" ->
              FormatFunctions.quoteName(ValueText.format(requireNonNull(value), type, zone));
          case "L" ->
              FormatFunctions.quoteValue(
                  value == null ? null : ValueText.format(value, type, zone));
          case "d", "i", "o", "x", "X" -> value;
          case "f", "e", "E", "g" ->
              value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
          default ->
              throw SqlState.INVALID_ARGUMENT.error(
                  "Unknown conversion " + field.written() + "; write %% for a percent sign");
        };
    try {
      return String.format(Locale.ROOT, field.format(), argument);
    } catch (IllegalFormatException e) {
      throw SqlState.INVALID_ARGUMENT.error(field.written() + " cannot format a " + type, e);
    }
  }
}

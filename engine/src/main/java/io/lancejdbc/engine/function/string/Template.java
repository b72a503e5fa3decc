package io.lancejdbc.engine.function.string;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.type.DataType;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the templates of one call of {@code format} or {@code printf}. */
final class Template {
  private static final int MAX_WIDTH = 1_000_000;

  private final List<DataType> types;
  private final boolean printf;
  private final ZoneId zone;
  private final LastResult<String, TemplateParser.Parsed> parser;

  /**
   * Takes the types of all arguments, the template first.
   *
   * @param printf whether braces are always plain text, and NULL for {@code %s} gives NULL
   */
  Template(List<DataType> types, boolean printf, ZoneId zone) {
    this.types = types;
    this.printf = printf;
    this.zone = zone;
    this.parser = new LastResult<>(text -> TemplateParser.parse(text, printf, types.size()));
  }

  @Nullable String fill(@Nullable Object[] values) {
    String template = (String) values[0];
    if (template == null) {
      return null;
    }
    TemplateParser.Parsed parsed = parser.apply(template);
    StringBuilder result = new StringBuilder();
    for (TemplateField field : parsed.fields()) {
      String text = convert(field, values);
      if (text == null) {
        return null;
      }
      result.append(field.before()).append(text);
    }
    return result.append(parsed.tail()).toString();
  }

  private @Nullable String convert(TemplateField field, @Nullable Object[] values) {
    Object value = values[field.argument()];
    Integer width = size(field, field.width(), values);
    Integer precision = size(field, field.precision(), values);
    boolean showsNull = field.kind() == 'L' || (field.kind() == 's' && !printf && !field.braces());
    if (width == null || precision == null || (value == null && !showsNull)) {
      return null;
    }
    return new FieldWriter(field, width, precision).write(value, types.get(field.argument()), zone);
  }

  private static @Nullable Integer size(
      TemplateField field, TemplateField.Size size, @Nullable Object[] values) {
    Object value = size.argument() == 0 ? Long.valueOf(size.written()) : values[size.argument()];
    if (value == null) {
      return null;
    }
    if (!(value instanceof Long number) || number > MAX_WIDTH || number < -MAX_WIDTH) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The width and precision of " + field.written() + " must be integers up to " + MAX_WIDTH);
    }
    return number.intValue();
  }
}

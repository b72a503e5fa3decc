package io.lancejdbc.engine.json;

import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns SQL values into JSON. */
public final class JsonValues {
  private JsonValues() {}

  /**
   * Returns a boxed value as JSON text. Structs and maps become objects, timestamps ISO 8601
   * strings, and any other value that JSON lacks, NaN included, a string of its text.
   */
  public static String toJson(@Nullable Object boxed, DataType type, ZoneId zone) {
    return of(boxed, type, zone).text();
  }

  public static Json of(@Nullable Object boxed, DataType type, ZoneId zone) {
    if (boxed == null) {
      return Json.Literal.NULL;
    }
    return switch (type.kind()) {
      case JSON -> JsonReader.parse((String) boxed);
      case BOOLEAN -> new Json.Literal("boolean", boxed.toString());
      case ARRAY, VECTOR ->
          new Json.Elements(
              ((List<?>) boxed).stream().map(value -> of(value, type.element(), zone)).toList());
      case STRUCT -> ofStruct((List<?>) boxed, type, zone);
      case MAP -> ofMap((List<?>) boxed, type, zone);
      case TIMESTAMP ->
          new Json.Text(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) boxed));
      case TIMESTAMPTZ ->
          new Json.Text(
              DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(((Instant) boxed).atZone(zone)));
      default -> {
        String text = ValueText.format(boxed, type, zone);
        boolean finite = !(boxed instanceof Double number) || Double.isFinite(number);
        yield type.isNumeric() && finite ? new Json.Literal("number", text) : new Json.Text(text);
      }
    };
  }

  private static Json ofStruct(List<?> values, DataType type, ZoneId zone) {
    Map<String, Json> members = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      StructField field = type.fields().get(i);
      members.put(field.name(), of(values.get(i), field.type(), zone));
    }
    return new Json.Members(members);
  }

  private static Json ofMap(List<?> entries, DataType type, ZoneId zone) {
    Map<String, Json> members = new LinkedHashMap<>();
    for (Object entry : entries) {
      List<?> pair = (List<?>) entry;
      members.put(
          ValueText.format(pair.get(0), type.fields().get(0).type(), zone),
          of(pair.get(1), type.fields().get(1).type(), zone));
    }
    return new Json.Members(members);
  }
}

package io.lancejdbc.engine.cast;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.jsonb.JsonTokens;
import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Casts from JSON to the other types. Numbers keep every digit. */
final class JsonCasts {
  private JsonCasts() {}

  static String validate(String text) {
    try (JsonParser parser = JsonTokens.of(text)) {
      if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
        throw invalid(text, null);
      }
      return text;
    } catch (IOException e) {
      throw invalid(text, e);
    }
  }

  static @Nullable Object read(String json, DataType to, Conversions conversions) {
    try (JsonParser parser = JsonTokens.of(json)) {
      JsonToken token = parser.nextToken();
      if (token == null) {
        throw invalid(json, null);
      }
      if (token == JsonToken.VALUE_NULL) {
        return null;
      }
      if (to.kind() == TypeKind.JSON || (token.isStructStart() && to.kind() == TypeKind.VARCHAR)) {
        return conversions.read(json, to);
      }
      if (token.isNumeric() && Numbers.isExact(to)) {
        return Numbers.fit(NumberText.parseExact(parser.getText(), DataType.DOUBLE), to);
      }
      if (token.isScalarValue()) {
        return conversions.read(parser.getText(), to);
      }
      if (token == JsonToken.START_ARRAY && to.isList()) {
        List<String> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(source(parser, json));
        }
        return NestedCasts.collection(
            elements, element -> read((String) element, to.element(), conversions), to);
      }
      if (token == JsonToken.START_OBJECT
          && (to.kind() == TypeKind.STRUCT || to.kind() == TypeKind.MAP)) {
        Map<String, String> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          parser.nextToken();
          members.put(name, source(parser, json));
        }
        return readObject(members, to, conversions);
      }
      throw SqlState.INVALID_CAST_VALUE.error(
          "Cannot read JSON " + ValueText.excerpt(json) + " as " + to);
    } catch (IOException e) {
      throw invalid(json, e);
    }
  }

  private static Object readObject(
      Map<String, String> members, DataType to, Conversions conversions) {
    List<StructField> fields = to.fields();
    if (to.kind() == TypeKind.MAP) {
      return NestedCasts.collection(
          List.copyOf(members.keySet()),
          key ->
              BoxedValues.listOf(
                  conversions.read((String) key, fields.get(0).type()),
                  read(members.getOrDefault(key, "null"), fields.get(1).type(), conversions)),
          to);
    }
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      for (String name : Names.matching(fields.get(i).name(), members.keySet(), key -> key)) {
        values[i] = read(members.getOrDefault(name, "null"), fields.get(i).type(), conversions);
      }
    }
    return BoxedValues.listOf(values);
  }

  /** Consumes the value at the parser, and returns its text. */
  private static String source(JsonParser parser, String json) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    if (parser.currentToken().isScalarValue() && parser.currentToken() != JsonToken.VALUE_STRING) {
      return parser.getText();
    }
    parser.skipChildren().finishToken();
    return json.substring(start, (int) parser.currentLocation().getCharOffset());
  }

  private static QueryException invalid(String text, @Nullable Throwable cause) {
    return SqlState.INVALID_JSON.error(ValueText.excerpt(text) + " is not valid JSON", cause);
  }
}

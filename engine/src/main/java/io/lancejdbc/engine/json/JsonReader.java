package io.lancejdbc.engine.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.jsonb.JsonTokens;
import io.lancejdbc.engine.type.SqlText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses JSON text. */
public final class JsonReader {
  private static final int SHOWN_CHARACTERS = 40;
  private static final int VALUE_BYTES = 64;

  private JsonReader() {}

  public static Json parse(String text) {
    Json value = tryParse(text);
    if (value == null) {
      String shown =
          text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
      throw SqlState.INVALID_JSON.error(
          SqlText.string(shown) + " is not valid JSON; json_valid() finds such values");
    }
    return value;
  }

  /** Returns the value, or null if the text is not exactly one JSON value. */
  public static @Nullable Json tryParse(String text) {
    try (JsonParser parser = JsonTokens.of(text)) {
      if (parser.nextToken() == null) {
        return null;
      }
      Json value = read(parser, new ResultSize("reading JSON"));
      return parser.nextToken() == null ? value : null;
    } catch (IOException e) {
      return null;
    }
  }

  private static Json read(JsonParser parser, ResultSize size) throws IOException {
    size.add(1, VALUE_BYTES);
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Json> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = parser.currentName();
          parser.nextToken();
          members.put(key, read(parser, size));
        }
        yield new Json.Members(members);
      }
      case START_ARRAY -> {
        List<Json> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(parser, size));
        }
        yield new Json.Elements(elements);
      }
      case VALUE_STRING -> new Json.Text(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json.Literal("number", parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> new Json.Literal("boolean", parser.getText());
      default -> Json.Literal.NULL;
    };
  }
}

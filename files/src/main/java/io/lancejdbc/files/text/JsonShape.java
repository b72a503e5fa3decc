package io.lancejdbc.files.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.files.source.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Infers the type of one path in JSON documents from its values in all rows. */
public final class JsonShape {
  /** Objects with more keys or deeper nesting stay JSON. */
  private static final int MAX_FIELDS = 200;

  private static final int MAX_DEPTH = 16;

  private enum Kind {
    BOOLEAN,
    NUMBER,
    STRING,
    ARRAY,
    OBJECT
  }

  private static final Set<Kind> SCALARS = Set.of(Kind.NUMBER, Kind.STRING);

  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final NumberRange numbers = new NumberRange(true);
  private final DateInference dates = new DateInference();
  private final Map<String, JsonShape> fields = new LinkedHashMap<>();
  private @Nullable JsonShape element;
  private boolean text;
  private boolean quotedNumbers;
  private boolean irregular;

  /** Consumes the value at the parser. */
  public void add(JsonParser parser, Cell place, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (depth == 0) {
      checkSurrogates(place.column(), place);
    }
    if (token.isStructStart() && (irregular || depth > MAX_DEPTH)) {
      irregular = true;
      skipChildren(parser, place);
    } else if (token == JsonToken.START_ARRAY) {
      kinds.add(Kind.ARRAY);
      element = element == null ? new JsonShape() : element;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        element.add(parser, place, depth + 1);
      }
    } else if (token == JsonToken.START_OBJECT) {
      kinds.add(Kind.OBJECT);
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        checkSurrogates(key, place);
        parser.nextToken();
        irregular |= fields.size() > MAX_FIELDS;
        (irregular ? this : fields.computeIfAbsent(key, unused -> new JsonShape()))
            .add(parser, place, depth + 1);
      }
    } else if (token.isNumeric()) {
      kinds.add(Kind.NUMBER);
      WrittenNumber number = WrittenNumber.parse(parser.getText(), '.');
      text |= number == null;
      if (number != null) {
        numbers.add(number);
      }
    } else if (token.isBoolean()) {
      kinds.add(Kind.BOOLEAN);
    } else if (token == JsonToken.VALUE_STRING) {
      checkSurrogates(parser.getText(), place);
      addString(parser.getText(), place);
    }
  }

  private static void skipChildren(JsonParser parser, Cell place) throws IOException {
    for (int open = 1; open > 0; ) {
      JsonToken token = parser.nextToken();
      open += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (token == JsonToken.VALUE_STRING || token == JsonToken.FIELD_NAME) {
        checkSurrogates(parser.getText(), place);
      }
    }
  }

  /** An escape can spell half of a surrogate pair, which UTF-8 cannot hold. */
  private static void checkSurrogates(String string, Cell place) {
    for (int i = 0; i < string.length(); ) {
      int point = string.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        throw place.error(
            SqlState.INVALID_JSON,
            "the escape \\u"
                + Integer.toHexString(point)
                + " is half of a surrogate pair; remove it, or add the other half");
      }
      i += Character.charCount(point);
    }
  }

  DataType type() {
    if (irregular || kinds.size() > 1 || (quotedNumbers && !SCALARS.containsAll(kinds))) {
      return DataType.JSON;
    }
    if (element != null) {
      return DataType.array(element.type());
    }
    if (kinds.contains(Kind.OBJECT)) {
      return struct();
    }
    if (kinds.isEmpty()
        || text
        || (quotedNumbers && kinds.contains(Kind.STRING))
        || !dates.haveOneType()) {
      return DataType.VARCHAR;
    }
    return kinds.contains(Kind.STRING)
        ? dates.type()
        : kinds.contains(Kind.NUMBER) ? numbers.type() : DataType.BOOLEAN;
  }

  private void addString(String value, Cell place) {
    // JSON has no numbers for these, so writers put them in quotes.
    boolean special = value.equals("NaN") || value.equals("Infinity") || value.equals("-Infinity");
    if (special) {
      quotedNumbers = true;
      numbers.add(Objects.requireNonNull(WrittenNumber.parse(value, '.')));
    } else {
      kinds.add(Kind.STRING);
      text = text || !WrittenDate.startsWithIsoDay(value) || !dates.add(value, place);
    }
  }

  private DataType struct() {
    List<String> keys = List.copyOf(fields.keySet());
    if (keys.isEmpty() || !ColumnNames.distinct(keys).equals(keys)) {
      return DataType.JSON;
    }
    List<StructField> members = new ArrayList<>();
    fields.forEach((key, shape) -> members.add(new StructField(key, shape.type())));
    return DataType.struct(members);
  }
}

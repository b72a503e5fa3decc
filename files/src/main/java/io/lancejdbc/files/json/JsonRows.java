package io.lancejdbc.files.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.files.source.ColumnNames;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.TextEncoding;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Walks the rows of a JSON file: the elements of an array, or values that follow one another. */
final class JsonRows implements Closeable {
  /** The column of rows that are not objects. */
  private static final String VALUE_COLUMN = "json";

  private static final String EMPTY_KEY_COLUMN = ColumnNames.unnamed(0);

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final SourceFile file;
  private final JsonParser parser;
  private final boolean arrayRows;
  private boolean inArray;
  private long line;
  private @Nullable String unnamedKey;

  /** Consumes the value of one key of a row. */
  interface Member {
    void read(String key, JsonParser value) throws IOException;
  }

  JsonRows(TextEncoding encoding, boolean arrayRows, LongConsumer meter) throws IOException {
    this.file = encoding.file();
    this.arrayRows = arrayRows;
    this.parser = FACTORY.createParser(encoding.reader(meter));
  }

  /** Tells whether a file has one array of plain values after another, each of which is a row. */
  static boolean hasArrayRows(TextEncoding encoding, boolean lines) throws IOException {
    try (JsonParser start = FACTORY.createParser(encoding.reader(SourceFile.UNMETERED))) {
      if (start.nextToken() != JsonToken.START_ARRAY) {
        return false;
      }
      boolean filled = false;
      for (JsonToken token = start.nextToken();
          token != JsonToken.END_ARRAY;
          token = start.nextToken()) {
        if (token == null || token == JsonToken.START_OBJECT) {
          return false;
        }
        filled = true;
        start.skipChildren();
      }
      JsonToken second = start.nextToken();
      return second == null
          ? lines && filled
          : !(second == JsonToken.START_ARRAY && start.nextToken() == JsonToken.START_OBJECT);
    } catch (JsonProcessingException e) {
      // The full pass reports the error with its line.
      return false;
    }
  }

  /** Visits the members of the next row, and returns false if there is none. */
  boolean next(Member member) throws IOException {
    try {
      JsonToken token = parser.nextToken();
      while (!arrayRows && token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
        inArray = !inArray;
        token = parser.nextToken();
      }
      line = parser.currentTokenLocation().getLineNr();
      if (token == JsonToken.START_OBJECT) {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          parser.nextToken();
          member.read(columnOf(key), parser);
        }
      } else if (token != null && token != JsonToken.VALUE_NULL) {
        member.read(VALUE_COLUMN, parser);
      }
      return token != null;
    } catch (JsonProcessingException e) {
      JsonLocation place = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation());
      throw file.at(
          place.getLineNr(),
          String.valueOf(place.getColumnNr()),
          SqlState.INVALID_JSON.error(
              "this is not valid JSON: "
                  + e.getOriginalMessage()
                      .replaceFirst("(?s) ?\\((start marker|for \\w+ starting) at .*", ""),
              e));
    }
  }

  private String columnOf(String key) {
    if (!key.isEmpty() && !key.equals(EMPTY_KEY_COLUMN)) {
      return key;
    }
    if (unnamedKey != null && !unnamedKey.equals(key)) {
      throw file.badLine(
          line,
          "the empty key gives the column " + EMPTY_KEY_COLUMN + ", which is also a key",
          "rename one of them");
    }
    unnamedKey = key;
    return EMPTY_KEY_COLUMN;
  }

  long line() {
    return line;
  }

  /** Consumes the value at a parser, and returns it as JSON with every digit. */
  static String json(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (!token.isNumeric()) {
          out.copyCurrentEvent(parser);
        } else if (Character.isLetter(parser.getText().charAt(parser.getTextLength() - 1))) {
          out.writeString(parser.getText());
        } else {
          out.writeNumber(parser.getText());
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return text.toString();
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}

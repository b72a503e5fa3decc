package io.lancejdbc.engine.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON value in which numbers stay as they were written. */
public sealed interface Json {

  /** Returns object, array, string, number, boolean or null. */
  String typeName();

  void appendTo(StringBuilder out);

  /** Returns the value as JSON without white space. */
  default String text() {
    StringBuilder out = new StringBuilder();
    appendTo(out);
    return out.toString();
  }

  /** Returns a string's characters, SQL's NULL for null, and any other value as JSON. */
  default @Nullable String unquoted() {
    if (this instanceof Text string) {
      return string.value();
    }
    return equals(Literal.NULL) ? null : text();
  }

  default boolean isScalar() {
    return this instanceof Literal || this instanceof Text;
  }

  /** A number, a boolean or null. */
  record Literal(String typeName, String spelling) implements Json {
    public static final Json NULL = new Literal("null", "null");

    @Override
    public void appendTo(StringBuilder out) {
      out.append(spelling);
    }
  }

  /** A string. */
  record Text(String value) implements Json {
    @Override
    public String typeName() {
      return "string";
    }

    @Override
    public void appendTo(StringBuilder out) {
      out.append('"');
      JsonStringEncoder.getInstance().quoteAsString(value, out);
      out.append('"');
    }
  }

  /** An array. */
  record Elements(List<Json> values) implements Json {
    @Override
    public String typeName() {
      return "array";
    }

    @Override
    public void appendTo(StringBuilder out) {
      out.append('[');
      String separator = "";
      for (Json value : values) {
        value.appendTo(out.append(separator));
        separator = ",";
      }
      out.append(']');
    }
  }

  /** An object, in the order of its keys. */
  record Members(Map<String, Json> values) implements Json {
    @Override
    public String typeName() {
      return "object";
    }

    @Override
    public void appendTo(StringBuilder out) {
      out.append('{');
      String separator = "";
      for (Map.Entry<String, Json> member : values.entrySet()) {
        new Text(member.getKey()).appendTo(out.append(separator));
        member.getValue().appendTo(out.append(':'));
        separator = ",";
      }
      out.append('}');
    }
  }
}

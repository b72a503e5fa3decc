package io.lancejdbc.engine.function.json;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** Shows documents as PostgreSQL lays out jsonb. */
final class JsonLayout {
  private static final String INDENT = "    ";
  private static final Comparator<String> KEY_ORDER =
      Comparator.<String>comparingInt(key -> key.getBytes(StandardCharsets.UTF_8).length)
          .thenComparing(BoxedValues::compare);

  private final StringBuilder out = new StringBuilder();
  private final ResultSize size;

  private JsonLayout(ResultSize size) {
    this.size = size;
  }

  /** Returns the members of an object with the shorter keys first. */
  static Map<String, Json> sorted(Map<String, Json> members) {
    Map<String, Json> sorted = new TreeMap<>(KEY_ORDER);
    sorted.putAll(members);
    return sorted;
  }

  /** Returns a document with each member and element on a line of its own. */
  static String pretty(Json document, ResultSize size) {
    JsonLayout layout = new JsonLayout(size);
    layout.append(document, 0);
    return layout.out.toString();
  }

  private void append(Json value, int depth) {
    String separator = "";
    if (value instanceof Json.Members object) {
      out.append('{');
      for (Map.Entry<String, Json> member : sorted(object.values()).entrySet()) {
        breakLine(separator, depth + 1);
        new Json.Text(member.getKey()).appendTo(out);
        out.append(": ");
        append(member.getValue(), depth + 1);
        separator = ",";
      }
      breakLine("", depth);
      out.append('}');
    } else if (value instanceof Json.Elements array) {
      out.append('[');
      for (Json element : array.values()) {
        breakLine(separator, depth + 1);
        append(element, depth + 1);
        separator = ",";
      }
      breakLine("", depth);
      out.append(']');
    } else {
      value.appendTo(out);
    }
  }

  private void breakLine(String separator, int depth) {
    size.add(depth, INDENT.length());
    out.append(separator).append('\n').append(INDENT.repeat(depth));
  }
}

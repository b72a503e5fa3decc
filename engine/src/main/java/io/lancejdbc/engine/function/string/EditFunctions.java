package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.expr.ResultSize.limited;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.VARBINARY;
import static io.lancejdbc.engine.type.DataType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that build new text from old. */
final class EditFunctions {
  private EditFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("replace", STRING)
        .overload(VARCHAR, limited(EditFunctions::replace), VARCHAR, VARCHAR, VARCHAR)
        .overload(VARCHAR, limited(EditFunctions::replace), VARCHAR, VARCHAR);
    definePad(registry.define("lpad", STRING), true);
    definePad(registry.define("rpad", STRING), false);
    registry
        .define("repeat", STRING)
        .overload(
            VARCHAR,
            limited((values, size) -> repeat((String) values[0], (long) values[1], size)),
            VARCHAR,
            BIGINT);
    registry
        .define("space", STRING)
        .overload(VARCHAR, limited((values, size) -> repeat(" ", (long) values[0], size)), BIGINT);
    registry
        .define("reverse", STRING)
        .overload(
            VARCHAR,
            rowWise(values -> new StringBuilder((String) values[0]).reverse().toString()),
            VARCHAR)
        .resolver(
            "array",
            invocation -> {
              invocation.require(invocation.count() == 1 && invocation.type(0).isList());
              return Functions.call("array_reverse", invocation.arguments());
            });
    registry
        .define("translate", STRING)
        .overload(
            VARCHAR,
            (call, context) ->
                rowWise(call, context, values -> translate(values, context.cancellation())),
            VARCHAR,
            VARCHAR,
            VARCHAR);
    Call.Implementation overlay = rowWise(EditFunctions::overlay);
    registry
        .define("overlay", STRING)
        .overload(VARCHAR, overlay, VARCHAR, VARCHAR, BIGINT)
        .overload(VARCHAR, overlay, VARCHAR, VARCHAR, BIGINT, BIGINT)
        .overload(VARBINARY, overlay, VARBINARY, VARBINARY, BIGINT)
        .overload(VARBINARY, overlay, VARBINARY, VARBINARY, BIGINT, BIGINT);
    registry
        .define("insert", STRING)
        .overload(
            VARCHAR,
            rowWise(values -> overlay(new Object[] {values[0], values[3], values[1], values[2]})),
            VARCHAR,
            BIGINT,
            BIGINT,
            VARCHAR);
    DataType parts = DataType.array(VARCHAR);
    Call.Implementation splitting = ResultSize.limitedWithNulls(EditFunctions::stringToArray);
    registry
        .define("string_to_array", STRING)
        .overload(parts, splitting, VARCHAR, VARCHAR)
        .overload(parts, splitting, VARCHAR, VARCHAR, VARCHAR);
    registry
        .define("string_split", STRING, "str_split", "split")
        .overload(
            parts,
            limited((values, size) -> split((String) values[0], (String) values[1], size)),
            VARCHAR,
            VARCHAR);
  }

  private static String replace(Object[] values, ResultSize size) {
    String text = (String) values[0];
    String old = (String) values[1];
    String replacement = values.length > 2 ? (String) values[2] : "";
    if (old.isEmpty()) {
      return text;
    }
    int at = SubstringSearch.indexOf(text, old, 0);
    if (at < 0) {
      return text;
    }
    StringBuilder result = new StringBuilder(text.length());
    int from = 0;
    for (; at >= 0; at = SubstringSearch.indexOf(text, old, from)) {
      size.add(Math.max(0, replacement.length() - old.length()), 1);
      result.append(text, from, at).append(replacement);
      from = at + old.length();
    }
    return result.append(text, from, text.length()).toString();
  }

  private static String repeat(String text, long count, ResultSize size) {
    if (count <= 0 || text.isEmpty()) {
      return "";
    }
    size.add(count, text.getBytes(UTF_8).length);
    return text.repeat((int) count);
  }

  private static void definePad(FunctionDefinition definition, boolean left) {
    Call.Implementation pad = limited((values, size) -> pad(values, left, size));
    definition
        .overload(VARCHAR, pad, VARCHAR, BIGINT)
        .overload(VARCHAR, pad, VARCHAR, BIGINT, VARCHAR);
  }

  private static String pad(Object[] values, boolean left, ResultSize size) {
    String text = (String) values[0];
    long wanted = Math.max(0, (long) values[1]);
    String fill = values.length > 2 ? (String) values[2] : " ";
    long missing = wanted - length(text);
    if (missing <= 0 || fill.isEmpty()) {
      return text.substring(0, offset(text, wanted));
    }
    String padding =
        repeat(fill, missing / length(fill), size)
            + fill.substring(0, offset(fill, missing % length(fill)));
    return left ? padding + text : text + padding;
  }

  private static String translate(Object[] values, Cancellation cancellation) {
    String from = (String) values[1];
    int[] to = ((String) values[2]).codePoints().toArray();
    StringBuilder result = new StringBuilder();
    for (int codePoint : ((String) values[0]).codePoints().toArray()) {
      cancellation.check();
      int found = from.indexOf(codePoint);
      if (found < 0) {
        result.appendCodePoint(codePoint);
      } else if (from.codePointCount(0, found) < to.length) {
        result.appendCodePoint(to[from.codePointCount(0, found)]);
      }
    }
    return result.toString();
  }

  private static Object overlay(Object[] values) {
    if (values[0] instanceof byte[] bytes) {
      // Latin-1 has one character for each byte.
      Object[] characters = values.clone();
      characters[0] = new String(bytes, StandardCharsets.ISO_8859_1);
      characters[1] = new String((byte[]) values[1], StandardCharsets.ISO_8859_1);
      return ((String) overlay(characters)).getBytes(StandardCharsets.ISO_8859_1);
    }
    String text = (String) values[0];
    String inserted = (String) values[1];
    long from = (long) values[2];
    if (from < 1) {
      throw SqlState.SUBSTRING_ERROR.error("Positions in a string start at 1, not at " + from);
    }
    long removed = values.length > 3 ? (long) values[3] : length(inserted);
    return text.substring(0, offset(text, from - 1))
        + inserted
        + text.substring(offset(text, LongMath.saturatedAdd(from - 1, removed)));
  }

  private static @Nullable Object stringToArray(@Nullable Object[] values, ResultSize size) {
    String text = (String) values[0];
    String delimiter = (String) values[1];
    if (text == null || text.isEmpty()) {
      return text == null ? null : List.of();
    }
    List<String> parts =
        "".equals(delimiter)
            ? List.of(text)
            : split(text, delimiter == null ? "" : delimiter, size);
    Object nullText = values.length > 2 ? values[2] : null;
    return parts.stream().map(part -> part.equals(nullText) ? null : part).toList();
  }

  private static List<String> split(String text, String delimiter, ResultSize size) {
    List<String> parts = new ArrayList<>();
    for (int from = 0, end = -1; end < text.length(); from = end + delimiter.length()) {
      int found =
          delimiter.isEmpty()
              ? nextCharacter(text, from)
              : SubstringSearch.indexOf(text, delimiter, from);
      end = found < 0 ? text.length() : found;
      size.addElement(end - from);
      parts.add(text.substring(from, end));
    }
    return Collections.unmodifiableList(parts);
  }

  private static int nextCharacter(String text, int offset) {
    return offset < text.length() ? text.offsetByCodePoints(offset, 1) : -1;
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Returns the UTF-16 offset after some code points, kept within the text. */
  private static int offset(String text, long codePoints) {
    return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(codePoints, length(text))));
  }
}

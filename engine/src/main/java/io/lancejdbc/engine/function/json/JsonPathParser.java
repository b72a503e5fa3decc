package io.lancejdbc.engine.function.json;

import com.google.common.base.Splitter;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.json.JsonReader;
import io.lancejdbc.engine.type.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads SQL/JSON paths, and the JSON pointers and bare keys that may stand in their place. */
final class JsonPathParser {
  private static final Pattern START = Pattern.compile("(?i)\\s*(?:(lax|strict)\\s*)?\\$(?!\\w)");
  private static final Pattern PATH =
      Pattern.compile("/|(?i:(?:lax|strict)\\s*)?\\$(?:[.\\[]|\\z)");
  private static final String INDEX = "(?:last(?:\\s*-\\s*\\d{1,18})?|(?:#?-)?\\d{1,18})";
  private static final Pattern SUBSCRIPT =
      Pattern.compile("\\.?\\[\\s*(?:\\*|(" + INDEX + ")(?:\\s+to\\s+(" + INDEX + "))?)\\s*]");
  private static final String QUOTED = "(\"(?:[^\"\\\\]++|\\\\.)*+\")";
  private static final Pattern MEMBER =
      Pattern.compile(
          "\\.?\\[\\s*(?:%s|'([^']*)')\\s*]|\\.(?:\\*|%s|([^.\\[\\]\"?()*]+))"
              .replace("%s", QUOTED));

  private JsonPathParser() {}

  /** Parses the operand of an arrow, which is a key unless it can only be meant as a path. */
  static JsonPath parseKey(String text) {
    return PATH.matcher(text).lookingAt()
        ? parse(text, JsonPath.Mode.PLAIN)
        : JsonPath.plain(List.of(new JsonPath.Member(text)));
  }

  /** Parses a path, which has the default mode unless it names one. */
  static JsonPath parse(String text, JsonPath.Mode defaultMode) {
    Matcher matcher = START.matcher(text);
    if (!matcher.lookingAt()) {
      return text.startsWith("/")
          ? JsonPath.plain(pointer(text))
          : new JsonPath(List.of(new JsonPath.Member(text)), defaultMode);
    }
    JsonPath.Mode mode =
        matcher.group(1) == null
            ? defaultMode
            : JsonPath.Mode.valueOf(matcher.group(1).toUpperCase(Locale.ROOT));
    List<JsonPath.Step> steps = new ArrayList<>();
    int end = text.stripTrailing().length();
    int offset = matcher.end();
    while (offset < end) {
      if (text.startsWith("..", offset) || text.startsWith(".**", offset)) {
        steps.add(new JsonPath.Descendants());
        offset += text.startsWith("..", offset) ? 1 : 3;
      } else if (matcher.usePattern(SUBSCRIPT).region(offset, end).lookingAt()) {
        steps.add(subscript(matcher.group(1), matcher.group(2)));
        offset = matcher.end();
      } else if (matcher.usePattern(MEMBER).region(offset, end).lookingAt()) {
        steps.add(new JsonPath.Member(key(matcher)));
        offset = matcher.end();
      } else {
        throw SqlState.INVALID_ARGUMENT.error(
            "Cannot read the JSON path "
                + SqlText.string(text)
                + " at character "
                + (offset + 1)
                + "; its steps are .key, .\"key\", .*, ..key, [0], [last], [1 to 3] and [*]");
      }
    }
    return new JsonPath(steps, mode);
  }

  private static List<JsonPath.Step> pointer(String text) {
    return Splitter.on('/')
        .splitToStream(text.substring(1))
        .<JsonPath.Step>map(
            part -> new JsonPath.KeyOrIndex(part.replace("~1", "/").replace("~0", "~")))
        .toList();
  }

  private static @Nullable String key(Matcher member) {
    String quoted = member.group(1) != null ? member.group(1) : member.group(3);
    if (quoted != null) {
      return JsonReader.parse(quoted).unquoted();
    }
    return member.group(2) != null ? member.group(2) : member.group(4);
  }

  private static JsonPath.Step subscript(@Nullable String from, @Nullable String to) {
    return from == null
        ? new JsonPath.Subscript(0, -1, true)
        : new JsonPath.Subscript(index(from), index(to == null ? from : to), to != null);
  }

  private static long index(String text) {
    String digits = text.replaceAll("\\D", "");
    long number = digits.isEmpty() ? 0 : Long.parseLong(digits);
    if (text.startsWith("last")) {
      return -1 - number;
    }
    return text.contains("-") ? -number : number;
  }
}

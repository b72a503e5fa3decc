package io.lancejdbc.engine.function.regex;

import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.function.regex.RegexCall.Slot.END_OPTION;
import static io.lancejdbc.engine.function.regex.RegexCall.Slot.FLAGS;
import static io.lancejdbc.engine.function.regex.RegexCall.Slot.GROUP;
import static io.lancejdbc.engine.function.regex.RegexCall.Slot.OCCURRENCE;
import static io.lancejdbc.engine.function.regex.RegexCall.Slot.REPLACEMENT;
import static io.lancejdbc.engine.function.regex.RegexCall.Slot.START;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.INTEGER;
import static io.lancejdbc.engine.type.DataType.VARCHAR;

import com.google.re2j.Matcher;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Registers and computes the regular expression functions. */
public final class RegexFunctions {
  private static final DataType TEXTS = DataType.array(VARCHAR);

  private RegexFunctions() {}

  public static void register(FunctionRegistry registry) {
    RegexCall.overloads(
        registry.define("regexp_like", STRING, "regexp_matches", "regexp_contains", "rlike"),
        BOOLEAN,
        call -> call.regex().occursIn(call.text()),
        FLAGS);
    RegexCall.overloads(
        registry.define("regexp_full_match", STRING),
        BOOLEAN,
        call -> call.regex().matchesWhole(call.text()),
        FLAGS);
    FunctionDefinition replace = registry.define("regexp_replace", STRING);
    RegexCall.overloads(
        replace, VARCHAR, RegexFunctions::replace, REPLACEMENT, START, OCCURRENCE, FLAGS);
    RegexCall.overload(replace, VARCHAR, RegexFunctions::replace, List.of(REPLACEMENT, FLAGS));
    RegexCall.overloads(
        registry.define("regexp_extract", STRING),
        VARCHAR,
        call -> Objects.requireNonNullElse(substr(call), ""),
        GROUP,
        FLAGS);
    RegexCall.overloads(
        registry.define("regexp_substr", STRING),
        VARCHAR,
        RegexFunctions::substr,
        START,
        OCCURRENCE,
        FLAGS,
        GROUP);
    RegexCall.overloads(
        registry.define("regexp_extract_all", STRING), TEXTS, RegexFunctions::all, GROUP, FLAGS);
    RegexCall.overloads(
        registry.define("regexp_match", STRING), TEXTS, RegexFunctions::groups, FLAGS);
    RegexCall.overloads(
        registry.define("regexp_count", STRING), INTEGER, RegexFunctions::count, START, FLAGS);
    RegexCall.overloads(
        registry.define("regexp_instr", STRING),
        INTEGER,
        RegexFunctions::position,
        START,
        OCCURRENCE,
        END_OPTION,
        FLAGS,
        GROUP);
    RegexCall.overloads(
        registry.define("regexp_split_to_array", STRING, "string_split_regex", "regexp_split"),
        TEXTS,
        RegexFunctions::split,
        FLAGS);
  }

  /** Compiles {@code substring(text FROM pattern)}: the first group, or else the whole match. */
  public static Evaluator substring(Call call, ExecutionContext context) {
    return RegexCall.implementation(
            row -> {
              List<@Nullable String> groups = groups(row);
              return groups == null ? null : groups.get(0);
            },
            List.of())
        .compile(call, context);
  }

  private static @Nullable String substr(RegexCall call) {
    int group = call.group();
    Regex.Matches matches = call.matches();
    return matches.advance(call.number(OCCURRENCE, 1)) ? matches.match().group(group) : null;
  }

  private static List<@Nullable String> all(RegexCall call) {
    int group = call.group();
    List<@Nullable String> found = new ArrayList<>();
    Regex.Matches matches = call.matches();
    while (matches.next()) {
      String part = matches.match().group(group);
      call.size().addElement(part == null ? 0 : part.length());
      found.add(part);
    }
    return Collections.unmodifiableList(found);
  }

  private static @Nullable List<@Nullable String> groups(RegexCall call) {
    Regex.Matches matches = call.matches();
    if (!matches.next()) {
      return null;
    }
    int count = call.regex().groups();
    List<@Nullable String> groups = new ArrayList<>();
    for (int group = Math.min(1, count); group <= count; group++) {
      groups.add(matches.match().group(group));
    }
    return Collections.unmodifiableList(groups);
  }

  private static long count(RegexCall call) {
    long count = 0;
    Regex.Matches matches = call.matches();
    while (matches.next()) {
      count++;
    }
    return count;
  }

  private static long position(RegexCall call) {
    int group = call.group();
    Regex.Matches matches = call.matches();
    if (!matches.advance(call.number(OCCURRENCE, 1))) {
      return 0;
    }
    Matcher match = matches.match();
    int offset = call.number(END_OPTION, 0) == 0 ? match.start(group) : match.end(group);
    return offset < 0 ? 0 : call.text().codePointCount(0, offset) + 1L;
  }

  private static List<String> split(RegexCall call) {
    String text = call.text();
    List<String> parts = new ArrayList<>();
    int from = 0;
    Regex.Matches matches = call.matches();
    while (matches.next()) {
      Matcher match = matches.match();
      // An empty match at either end, or just after a delimiter, splits nothing off.
      if (match.start() < text.length() && match.end() > from) {
        call.size().addElement(match.start() - from);
        parts.add(text.substring(from, match.start()));
        from = match.end();
      }
    }
    parts.add(text.substring(from));
    return Collections.unmodifiableList(parts);
  }

  private static String replace(RegexCall call) {
    String text = call.text();
    boolean every = call.has(OCCURRENCE) ? call.number(OCCURRENCE, 0) == 0 : call.regex().global();
    Regex.Matches matches = call.matches();
    StringBuilder result = new StringBuilder();
    int from = 0;
    boolean found =
        matches.advance(every || !call.has(OCCURRENCE) ? 1 : call.number(OCCURRENCE, 1));
    while (found) {
      result.append(text, from, matches.match().start());
      expand(call, matches.match(), result);
      from = matches.match().end();
      found = every && matches.next();
    }
    return result.append(text, from, text.length()).toString();
  }

  private static void expand(RegexCall call, Matcher match, StringBuilder result) {
    String replacement = call.string(REPLACEMENT);
    call.size().add(replacement.length(), 1);
    int offset = 0;
    while (offset < replacement.length()) {
      char character = replacement.charAt(offset++);
      char escaped =
          character == '\\' && offset < replacement.length() ? replacement.charAt(offset) : ' ';
      if (escaped == '&' || (escaped >= '0' && escaped <= '9')) {
        int group = escaped == '&' ? 0 : escaped - '0';
        if (group <= match.groupCount() && match.start(group) >= 0) {
          call.size().add(match.end(group) - match.start(group), 1);
          result.append(call.text(), match.start(group), match.end(group));
        }
        offset++;
      } else {
        result.append(character);
        offset += escaped == '\\' ? 1 : 0;
      }
    }
  }
}

package io.lancejdbc.engine.function.string;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a template: those of C and PostgreSQL, or the braces of {@code {fmt}}. */
final class TemplateParser {
  private static final String PASSED = "\\*(?:\\d+\\$)?";
  private static final Pattern PERCENT =
      Pattern.compile(
          "%(?:(?<index>\\d+)\\$)?(?<flags>[-+ #0,_']*)(?<width>"
              + PASSED
              + "|\\d+)?(?<grouping>[,_']?)(?:\\.(?<precision>"
              + PASSED
              + "|\\d*))?(?:hh?|ll?|[jzt]|L(?=[feEgG]))?(?<kind>.?)",
          Pattern.DOTALL);
  private static final Pattern BRACES =
      Pattern.compile("\\{\\{|}}|\\{(?<index>\\d+)?(?::(?<layout>(?:[^{}]++|\\{\\d*})*+))?}");
  private static final Pattern LAYOUT =
      Pattern.compile(
          "(?:(?<fill>.)?(?<align>[<>^=]))?(?<flags>[-+ ]?#?0?)(?<width>\\d+|\\{\\d*})?"
              + "(?<grouping>[,_']|t.)?(?:\\.(?<precision>\\d+|\\{\\d*}))?(?<kind>[a-zA-Z%]?)",
          Pattern.DOTALL);
  private static final Pattern TEXT_CONVERSION = Pattern.compile("%(?:\\d+\\$)?-?\\d*[sIL]");
  private static final Set<String> DOUBLED = Set.of("%%", "{{", "}}");

  private final boolean braces;
  private final int argumentCount;
  private int lastArgument;

  /** A template's fields, and the plain text after the last. */
  record Parsed(List<TemplateField> fields, String tail) {}

  private TemplateParser(boolean braces, int argumentCount) {
    this.braces = braces;
    this.argumentCount = argumentCount;
  }

  static Parsed parse(String template, boolean printf, int argumentCount) {
    return new TemplateParser(!printf && usesBraces(template), argumentCount).split(template);
  }

  private static boolean usesBraces(String template) {
    boolean onlyEscapes = template.contains("{{") && template.indexOf('%') < 0;
    return onlyEscapes
        || (BRACES.matcher(template).results().anyMatch(found -> !DOUBLED.contains(found.group()))
            && !TEXT_CONVERSION.matcher(template).find());
  }

  private Parsed split(String template) {
    Matcher found = (braces ? BRACES : PERCENT).matcher(template);
    List<TemplateField> fields = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    while (found.find()) {
      found.appendReplacement(plain, "");
      if (DOUBLED.contains(found.group())) {
        plain.append(found.group().charAt(0));
      } else {
        fields.add(braces ? braced(plain.toString(), found) : percent(plain.toString(), found));
        plain.setLength(0);
      }
    }
    return new Parsed(fields, found.appendTail(plain).toString());
  }

  private TemplateField percent(String before, Matcher found) {
    String written = found.group();
    TemplateField.Size width = size(found.group("width"), 0, written);
    TemplateField.Size precision = size(found.group("precision"), -1, written);
    int argument = argument(found.group("index"), written);
    char kind = letter(found.group("kind"));
    if ("sILcdiuboxXaAeEfFgG".indexOf(kind) < 0) {
      throw unknown(written);
    }
    String flags = found.group("flags") + found.group("grouping");
    char align = flags.contains("-") ? '<' : TemplateField.NONE;
    return new TemplateField(
        before,
        written,
        false,
        argument,
        " ",
        align,
        flags,
        separator(flags.replace('\'', ',')),
        width,
        precision,
        kind);
  }

  private TemplateField braced(String before, Matcher found) {
    String written = found.group();
    Matcher layout = LAYOUT.matcher(Objects.requireNonNullElse(found.group("layout"), ""));
    if (!layout.matches()) {
      throw unknown(written);
    }
    char kind = letter(layout.group("kind"));
    if (kind != TemplateField.NONE && "scdnbBoxXaAeEfFgG%".indexOf(kind) < 0) {
      throw unknown(written);
    }
    String grouping = Objects.requireNonNullElse(layout.group("grouping"), "");
    return new TemplateField(
        before,
        written,
        true,
        argument(found.group("index"), written),
        Objects.requireNonNullElse(layout.group("fill"), " "),
        letter(layout.group("align")),
        layout.group("flags"),
        grouping.startsWith("t") ? grouping.substring(1) : grouping,
        size(layout.group("width"), 0, written),
        size(layout.group("precision"), -1, written),
        kind);
  }

  private static String separator(String flags) {
    return flags.contains(",") ? "," : flags.contains("_") ? "_" : "";
  }

  private TemplateField.Size size(@Nullable String text, int absent, String written) {
    if (text == null || text.isEmpty()) {
      return new TemplateField.Size(text == null ? absent : 0, 0);
    }
    if (Character.isDigit(text.charAt(0))) {
      return new TemplateField.Size(number(text), 0);
    }
    String index = text.length() > 2 ? text.substring(1, text.length() - 1) : null;
    return new TemplateField.Size(0, argument(index, written));
  }

  /** Returns the argument of a written number or, without one, that after the last. */
  private int argument(@Nullable String index, String written) {
    long argument = index == null ? lastArgument + 1L : number(index) + (braces ? 1 : 0);
    if (argument < 1 || argument >= argumentCount) {
      throw SqlState.INVALID_ARGUMENT.error("The template has no value for " + written + hint());
    }
    lastArgument = (int) argument;
    return lastArgument;
  }

  private static long number(String digits) {
    return Objects.requireNonNullElse(Ints.tryParse(digits), Integer.MAX_VALUE);
  }

  private static char letter(@Nullable String text) {
    return text == null || text.isEmpty() ? TemplateField.NONE : text.charAt(0);
  }

  private QueryException unknown(String written) {
    return SqlState.INVALID_ARGUMENT.error("Unknown conversion " + written + hint());
  }

  private String hint() {
    return braces ? "; write {{ and }} for braces" : "; write %% for a percent sign";
  }
}

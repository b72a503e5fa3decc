package io.lancejdbc.files.source;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.SqlText;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of one read or write, under their canonical names. */
public record FileOptions(Map<String, String> values) {
  private static final Map<String, String> ALIASES =
      Map.of(
          "delim", "delimiter",
          "sep", "delimiter",
          "separator", "delimiter",
          "nullstr", "null",
          "decimal", "decimal_separator");

  public static FileOptions of(Map<String, String> written) {
    Map<String, String> values = new HashMap<>();
    written.forEach(
        (key, value) -> {
          String name = key.toLowerCase(Locale.ROOT);
          String option = ALIASES.getOrDefault(name, name);
          if (values.put(option, value) != null) {
            throw SqlState.SYNTAX_ERROR.error(
                "Option " + SqlText.name(option) + " needs exactly one value");
          }
        });
    return new FileOptions(Map.copyOf(values));
  }

  public FileOptions without(String name) {
    Map<String, String> rest = new HashMap<>(values);
    rest.remove(name);
    return new FileOptions(Map.copyOf(rest));
  }

  /** Refuses every option except {@code format} and those in a space-separated list. */
  public void allow(String activity, String known) {
    List<String> names = List.of(("format " + known).strip().split(" "));
    for (String name : values.keySet()) {
      if (!names.contains(name)) {
        throw SqlState.INVALID_ARGUMENT.error(
            "There is no option "
                + SqlText.name(name)
                + " for "
                + activity
                + "; there are "
                + String.join(", ", names));
      }
    }
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public @Nullable String text(String name) {
    return values.get(name);
  }

  public boolean flag(String name, boolean otherwise) {
    String value = text(name);
    try {
      return value == null ? otherwise : NumberText.parseBoolean(value);
    } catch (QueryException e) {
      throw invalid(name, "true or false");
    }
  }

  public int count(String name) {
    Integer count = Ints.tryParse(values.getOrDefault(name, "0"));
    if (count == null || count < 0) {
      throw invalid(name, "a number of rows");
    }
    return count;
  }

  /** Returns null if the option is absent or empty. */
  public @Nullable Character character(String name) {
    String value = values.getOrDefault(name, "");
    if (value.equals("\\t") || value.equalsIgnoreCase("tab")) {
      return '\t';
    }
    if (value.length() > 1 || value.equals("\n") || value.equals("\r")) {
      throw invalid(name, "one character");
    }
    return value.isEmpty() ? null : value.charAt(0);
  }

  public @Nullable String choice(String name, String... choices) {
    String value = text(name);
    if (value == null) {
      return null;
    }
    String lower = value.toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(lower)) {
      throw invalid(
          name, Stream.of(choices).map(SqlText::string).collect(Collectors.joining(" or ")));
    }
    return lower;
  }

  public @Nullable Charset encoding() {
    String name = text("encoding");
    try {
      return name == null
          ? null
          : Charset.forName(
              name.replaceFirst("(?i)^latin-", "latin")
                  .replaceFirst("(?i)^win(?=\\d)", "windows-"));
    } catch (IllegalArgumentException e) {
      throw invalid("encoding", "the name of an encoding, such as 'windows-1252'");
    }
  }

  public QueryException invalid(String name, String expected) {
    return SqlState.INVALID_ARGUMENT.error(
        "The option "
            + name
            + " takes "
            + expected
            + ", not "
            + ValueText.excerpt(values.getOrDefault(name, "")));
  }
}

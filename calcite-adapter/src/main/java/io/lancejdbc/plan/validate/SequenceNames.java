package io.lancejdbc.plan.validate;

import com.google.common.base.Splitter;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Literals;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of sequences in the text of a default or a view, which must keep their meaning. */
public final class SequenceNames {
  private static final String IDENTIFIER = "(?:(?:\"[^\"]*+\")++|`[^`]*+`|[\\p{L}\\d_$]++)";

  /** A name in a call, a name after NEXT VALUE FOR, or what may only seem to hold one. */
  private static final Pattern USE =
      Pattern.compile(
          "(?is)\\b(?:nextval|currval|setval)\\s*+\\((?:\\s|\\(|cast\\b)*+((?:'[^']*+')++)(?!\\s*+\\|)"
              + "|\\bnext\\s++value\\s++for\\s*+("
              + IDENTIFIER
              + "(?:\\s*+\\.\\s*+"
              + IDENTIFIER
              + ")*+)"
              + "|\\be'(?:[^'\\\\]++|\\\\.)*+'|'[^']*+'|\"[^\"]*+\"|\\$\\$.*?\\$\\$"
              + "|--[^\\n]*+|/\\*.*?\\*/");

  private SequenceNames() {}

  /** Returns the parts of a name that is given as a string. */
  public static List<String> parse(String name) {
    List<String> parts = StandaloneExpressions.name(name);
    return parts != null ? parts : Splitter.on('.').splitToList(name);
  }

  /** Returns the names that SQL text holds as constants. */
  public static Set<List<String>> in(String sql) {
    Set<List<String>> names = new LinkedHashSet<>();
    USE.matcher(sql)
        .results()
        .map(SequenceNames::name)
        .filter(Objects::nonNull)
        .forEach(names::add);
    return names;
  }

  /** Returns SQL text with other names in the place of those. */
  public static String replace(String sql, UnaryOperator<List<String>> change) {
    return USE.matcher(sql).replaceAll(use -> Matcher.quoteReplacement(changed(use, change)));
  }

  private static @Nullable List<String> name(MatchResult use) {
    if (use.group(1) != null) {
      return parse(Literals.text(use.group(1)));
    }
    return use.group(2) == null ? null : parse(use.group(2));
  }

  private static String changed(MatchResult use, UnaryOperator<List<String>> change) {
    List<String> name = name(use);
    List<String> other = name == null ? null : change.apply(name);
    if (other == null || other.equals(name)) {
      return use.group();
    }
    String text = SqlText.qualifiedName(other);
    return use.group(1) != null
        ? use.group().substring(0, use.start(1) - use.start()) + SqlText.string(text)
        : "nextval(" + SqlText.string(text) + ")";
  }
}

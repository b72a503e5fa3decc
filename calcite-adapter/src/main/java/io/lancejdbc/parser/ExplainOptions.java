package io.lancejdbc.parser;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.config.PropertyText;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's options of {@code EXPLAIN}. A plan has one form, so only ANALYZE changes it. */
public final class ExplainOptions {
  private static final Set<String> NAMES =
      Set.of(
          "analyze",
          "buffers",
          "costs",
          "format",
          "settings",
          "summary",
          "timing",
          "verbose",
          "wal");

  private ExplainOptions() {}

  public static boolean isOption(String word) {
    return NAMES.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Tells whether the query is run, given whether the options before this one ask for that. */
  public static boolean analyzes(boolean before, String name, @Nullable String value) {
    if (!isOption(name)) {
      throw SqlState.SYNTAX_ERROR.error("EXPLAIN has no option " + name);
    }
    if (value == null) {
      throw SqlState.SYNTAX_ERROR.error("An option of EXPLAIN cannot be DEFAULT");
    }
    if (name.equalsIgnoreCase("format")) {
      Clauses.refuse(!value.equalsIgnoreCase("text"), "The only format of EXPLAIN is TEXT");
      return before;
    }
    boolean on = PropertyText.flag(name, value);
    return name.equalsIgnoreCase("analyze") ? on : before;
  }
}

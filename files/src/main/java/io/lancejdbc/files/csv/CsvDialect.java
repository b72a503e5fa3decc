package io.lancejdbc.files.csv;

import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.text.TextEncoding;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The encoding, delimiter, quote and escape of a delimited file. */
record CsvDialect(TextEncoding encoding, char delimiter, FileOptions options) {
  /** In the order of preference. A comma is likelier than a tab or a semicolon to be in a value. */
  static final String DELIMITERS = "\t;,|";

  static boolean holdsDelimiter(String text) {
    return text.chars().anyMatch(c -> DELIMITERS.indexOf(c) >= 0);
  }

  CsvDialect with(char other) {
    return new CsvDialect(encoding, other, options);
  }

  @Nullable Character quote() {
    return options.has("quote") ? options.character("quote") : Character.valueOf('"');
  }

  /** Returns the escape character. A doubled quote works with or without one. */
  @Nullable Character escape() {
    Character escape = options.character("escape");
    return Objects.equals(escape, quote()) ? null : escape;
  }

  boolean isDistinct() {
    return !Objects.equals(quote(), delimiter) && !Objects.equals(escape(), delimiter);
  }
}

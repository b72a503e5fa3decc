package io.lancejdbc.files.csv;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.files.source.FileFormat;
import io.lancejdbc.files.source.FileOptions;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes RFC 4180 fields. NULL is an empty field, and an empty string is quoted. */
public final class CsvWriter {
  public static final String OPTIONS = "delimiter header null escape_formulas bom";

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern LIKE_THOUSANDS = Pattern.compile("-?[1-9][0-9]{0,2}\\.[0-9]{3}");
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final List<String> names;
  private final ZoneId zone;
  private final char delimiter;
  private final String nullText;
  private final boolean header;
  private final boolean escapeFormulas;
  private final String mark;

  /**
   * The characters that force quotes. A single column quotes every usual delimiter, so that readers
   * detect none.
   */
  private final String special;

  public CsvWriter(FileFormat format, FileOptions options, List<String> names, ZoneId zone) {
    this.names = names;
    this.zone = zone;
    delimiter = Objects.requireNonNullElse(options.character("delimiter"), format.usualDelimiter());
    nullText = Objects.requireNonNullElse(options.text("null"), "");
    header = options.flag("header", true);
    escapeFormulas = options.flag("escape_formulas", false);
    mark = options.flag("bom", false) ? BYTE_ORDER_MARK : "";
    special =
        "\"\r\n"
            + delimiter
            + (names.size() == 1 || !header || escapeFormulas ? CsvDialect.DELIMITERS : "");
    if (delimiter == '"') {
      throw options.invalid("delimiter", "a character other than the quote");
    }
    if (holdsAny(nullText, "\"\r\n" + delimiter) || !nullText.equals(nullText.strip())) {
      throw options.invalid("null", "text without a delimiter, quote, line break or outer space");
    }
  }

  public void write(Operator rows, Writer out) throws IOException {
    out.write(mark);
    if (header) {
      out.write(
          names.stream()
              .map(this::guarded)
              .map(name -> CsvDialect.holdsDelimiter(name) ? quoted(name) : field(name))
              .collect(Collectors.joining(String.valueOf(delimiter), "", "\n")));
    }
    StringBuilder line = new StringBuilder();
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      Batch decoded = batch.decode();
      for (int row = 0; row < decoded.size(); row++) {
        line.setLength(0);
        append(decoded, row, line);
        out.append(line);
      }
    }
  }

  private void append(Batch batch, int row, StringBuilder line) {
    for (Column column : batch.columns()) {
      Object value = column.get(row);
      if (value == null) {
        line.append(nullText);
      } else {
        String text = ValueText.format(value, column.type(), zone);
        // Readers expect a decimal comma between semicolons, and would read 1.234 as a whole
        // number.
        if (delimiter == ';'
            && column.type().isNumeric()
            && LIKE_THOUSANDS.matcher(text).matches()) {
          text += "0";
        }
        line.append(
            field(column.type().storage() == TypeKind.Storage.BYTES ? guarded(text) : text));
      }
      line.append(delimiter);
    }
    line.setCharAt(line.length() - 1, '\n');
  }

  private String guarded(String text) {
    boolean formula = escapeFormulas && (startsFormula(text) || startsFormula(text.stripLeading()));
    return formula ? "'" + text : text;
  }

  private static boolean startsFormula(String text) {
    return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
  }

  private String field(String text) {
    boolean plain =
        !text.isEmpty()
            && !text.equals(nullText)
            && !text.startsWith(BYTE_ORDER_MARK)
            && !isSeparatorLine(text)
            && !Character.isWhitespace(text.charAt(0))
            && !Character.isWhitespace(text.charAt(text.length() - 1))
            && !holdsAny(text, special);
    return plain ? text : quoted(text);
  }

  /** Excel takes such a first line for the name of the delimiter. */
  private static boolean isSeparatorLine(String text) {
    return text.length() <= "sep=;".length() && text.regionMatches(true, 0, "sep=", 0, 4);
  }

  private static boolean holdsAny(String text, String characters) {
    for (int i = 0; i < characters.length(); i++) {
      if (text.indexOf(characters.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }
}

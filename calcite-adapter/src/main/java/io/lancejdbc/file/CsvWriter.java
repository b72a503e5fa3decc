package io.lancejdbc.file;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.TypeKind;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes RFC 4180 fields. NULL is an empty field, and an empty string is quoted. */
final class CsvWriter {
  static final String OPTIONS = "delimiter header null escape_formulas bom";

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final List<String> names;
  private final ZoneId zone;
  private final char delimiter;
  private final String nullText;
  private final boolean header;
  private final boolean escapeFormulas;
  private final String mark;

  /** A lone column has no delimiter to show, so that a reader would take any in its values. */
  private final String special;

  CsvWriter(FileFormat format, FileOptions options, List<String> names, ZoneId zone) {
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
            + (names.size() == 1 || !header || escapeFormulas ? CsvLayout.DELIMITERS : "");
    if (delimiter == '"') {
      throw options.invalid("delimiter", "a character other than the quote");
    }
    if (holdsAny(nullText, "\"\r\n" + delimiter)) {
      throw options.invalid("null", "text without a delimiter, quote or line break");
    }
  }

  /** Returns the header that tells {@link CsvLayout} that blank rows and notes are data. */
  static String quotedHeader(List<String> names, char delimiter) {
    return names.stream()
        .map(CsvWriter::quoted)
        .collect(Collectors.joining(String.valueOf(delimiter)));
  }

  void write(Operator rows, TextOutput output, List<String> warnings) throws IOException {
    List<String> guardedNames = names.stream().map(this::guarded).toList();
    String plainHeader =
        guardedNames.stream()
            .map(name -> holdsAny(name, CsvLayout.DELIMITERS) ? quoted(name) : field(name))
            .collect(Collectors.joining(String.valueOf(delimiter)));
    // Where NULL has a text of its own, a reader cannot tell empty strings from a blank row.
    String blankRow =
        String.join(
                String.valueOf(delimiter),
                Collections.nCopies(names.size(), nullText.isEmpty() ? "" : quoted("")))
            + "\n";
    boolean blankRows = false;
    boolean endsLikeFooter = false;
    try (Writer out = output.open()) {
      out.write(mark + (header ? plainHeader + "\n" : ""));
      StringBuilder line = new StringBuilder();
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        Batch decoded = batch.decode();
        for (int row = 0; row < decoded.size(); row++) {
          line.setLength(0);
          append(decoded, row, line);
          blankRows |= blankRow.contentEquals(line);
          out.append(line);
        }
        endsLikeFooter = decoded.size() == 0 ? endsLikeFooter : endsLikeFooter(decoded);
      }
    }
    if ((blankRows || endsLikeFooter) && header) {
      output.replaceStart(mark + plainHeader, mark + quotedHeader(guardedNames, delimiter));
    } else if (blankRows) {
      warnings.add("Some rows are blank; read them back with the option keep_blank_rows");
    }
  }

  private static boolean endsLikeFooter(Batch batch) {
    List<Object> values =
        batch.columns().stream()
            .map(column -> column.get(batch.size() - 1))
            .filter(value -> value != null && !value.equals(""))
            .toList();
    return !values.isEmpty()
        && values.get(0) instanceof String first
        && CsvFooter.resembles(first, values.size() == 1 && batch.columns().size() > 1);
  }

  private void append(Batch batch, int row, StringBuilder line) {
    for (Column column : batch.columns()) {
      Object value = column.get(row);
      if (value == null) {
        line.append(nullText);
      } else {
        String text = ValueText.format(value, column.type(), zone);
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
            && !Character.isWhitespace(text.charAt(0))
            && !Character.isWhitespace(text.charAt(text.length() - 1))
            && !holdsAny(text, special);
    return plain ? text : quoted(text);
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

package io.lancejdbc.files.csv;

import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.TextRow;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Recognizes a header that is repeated further down, as in concatenated files. */
final class RepeatedHeader {
  static final String OPTION = "skip_repeated_header";

  /** A byte order mark before a quote makes the lexer keep the quotes as text. */
  private static final Pattern MARK = Pattern.compile("(?s)^\uFEFF(?:\"(.*)\"$)?");

  private final List<String> names;
  private final boolean wanted;
  private final boolean typed;
  private final SourceFile file;
  private final BitSet initials = new BitSet();

  RepeatedHeader(CsvLayout layout) {
    file = layout.file();
    names = comparable(layout.header());
    // A single column of words may contain its own header as a value.
    boolean likely =
        names.size() > 1
            || (layout.naming() == FileContents.Naming.HEADER
                && !layout.literal()
                && !layout.dialect().options().has("header"));
    wanted =
        layout.naming() != FileContents.Naming.NONE
            && layout.dialect().options().flag(OPTION, likely);
    typed = layout.naming() == FileContents.Naming.HEADER && !layout.literal();
    for (String name : names) {
      noteInitial(name);
      noteInitial(name.toUpperCase(Locale.ROOT));
    }
    noteInitial("\uFEFF");
    noteInitial(" ");
  }

  /** Tells whether a row is the header, and fails if it is the header in another order. */
  boolean matches(TextRow row, long line) {
    if (!wanted) {
      return false;
    }
    for (int i = 0; i < row.size(); i++) {
      if (row.isFilled(i) && !initials.get(Byte.toUnsignedInt(row.data()[row.start(i)]))) {
        return false;
      }
    }
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      cells.add(Objects.requireNonNullElse(row.text(i), ""));
    }
    List<String> found = comparable(cells);
    if (found.equals(names)) {
      return true;
    }
    if (typed && found.size() == names.size() && found.containsAll(names)) {
      throw file.badLine(
          line,
          "the row has the names of the header in another order",
          "read the original files"
              + " by a pattern such as '*.csv', or set the option "
              + OPTION
              + " to false to read it as data");
    }
    return false;
  }

  private void noteInitial(String name) {
    if (!name.isEmpty()) {
      initials.set(Byte.toUnsignedInt(name.getBytes(StandardCharsets.UTF_8)[0]));
    }
  }

  private static List<String> comparable(List<String> cells) {
    return cells.stream()
        .limit(CsvSample.extent(cells))
        .map(cell -> cell.startsWith("\uFEFF") ? MARK.matcher(cell).replaceFirst("$1") : cell)
        .map(cell -> cell.strip().toLowerCase(Locale.ROOT))
        .toList();
  }
}

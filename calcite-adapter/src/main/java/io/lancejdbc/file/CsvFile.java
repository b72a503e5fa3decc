package io.lancejdbc.file;

import io.lancejdbc.catalog.TableColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** A delimited file, after one pass over all its values. */
record CsvFile(
    SourceFile file, CsvLayout layout, List<String> names, long rowCount, TextColumns types)
    implements FileContents {
  static final String OPTIONS =
      "delimiter quote escape header null trim encoding skip skip_after_header skip_footer"
          + " keep_blank_rows null_padding decimal_separator date_order all_varchar";

  private static final int REMEMBERED_VALUES = 1 << 16;
  private static final Pattern TOTAL =
      Pattern.compile("(?i)\\s*((grand )?totals?|sum|summe|gesamt|totale|totaal)\\s*:?\\s*");

  static CsvFile survey(
      SourceFile file,
      FileFormat format,
      FileOptions options,
      TextColumns types,
      Cancellation cancellation)
      throws IOException {
    CsvLayout layout = CsvLayout.of(file, format, options, cancellation);
    types.noteDelimiter(layout.dialect().delimiter());
    List<String> names =
        ColumnNames.distinct(layout.header()).stream().map(types::spelling).toList();
    List<ColumnProfile> profiles = names.stream().map(types::profile).toList();
    ColumnSurvey[] surveys = new ColumnSurvey[names.size()];
    Arrays.setAll(
        surveys,
        i ->
            new ColumnSurvey(
                file, names.get(i), profiles.get(i), REMEMBERED_VALUES / surveys.length));
    long rows = 0;
    long totalLine = 0;
    try (CsvRecords records = new CsvRecords(file, layout, cancellation.progress()::advance)) {
      for (TextRow row = records.next(); row != null; row = records.next()) {
        cancellation.check();
        long line = records.line();
        totalLine = rows++ > 0 && isTotal(row, profiles) ? line : 0;
        for (int i = 0; i < surveys.length; i++) {
          surveys[i].add(row, i, line);
        }
      }
    }
    if (totalLine > 0 && !options.has("skip_footer")) {
      throw SqlState.BAD_VALUE.error(
          file.at(totalLine)
              + ": the last row looks like a total; set the option skip_footer to 1 to"
              + " drop it, or to 0 to read it as data");
    }
    // A separator at the end of every line makes no column.
    int width = names.size();
    while (layout.naming() != Naming.NONE
        && width > 1
        && layout.header().get(width - 1).isEmpty()
        && !profiles.get(width - 1).isPresent()) {
      width--;
    }
    return new CsvFile(file, layout, names.subList(0, width), rows, types);
  }

  @Override
  public Naming naming() {
    return layout.naming();
  }

  @Override
  public DataType type(int column) {
    return types.type(names.get(column));
  }

  @Override
  public Operator read(List<Integer> columns, List<TableColumn> targets, ExecutionContext context) {
    List<TextRows.Source> sources = new ArrayList<>();
    for (int column : columns) {
      String name = names.get(column);
      TableColumn target = targets.get(sources.size());
      sources.add(
          new TextRows.Source(
              column, name, types.speller(name, target.type()), DataType.VARCHAR, target));
    }
    return Streams.lazy(
        () ->
            new TextRows(
                file, sources, context, () -> new CsvRecords(file, layout, SourceFile.UNMETERED)));
  }

  /** A row is a total if it says so, and breaks a rule that all the rows above it keep. */
  private static boolean isTotal(TextRow cells, List<ColumnProfile> above) {
    boolean labelled = false;
    boolean unlike = false;
    for (int i = 0; i < Math.min(cells.size(), above.size()); i++) {
      if (!cells.isFilled(i)) {
        unlike |= above.get(i).isFull();
      } else if (!labelled) {
        if (!isTotalLabel(cells, i)) {
          return false;
        }
        labelled = true;
        unlike |= above.get(i).family() != TypeKind.VARCHAR;
      }
    }
    return labelled && unlike;
  }

  private static boolean isTotalLabel(TextRow cells, int cell) {
    byte first = cells.data()[cells.start(cell)];
    return (first <= ' ' || "GSTgst".indexOf(first) >= 0)
        && TOTAL.matcher(Objects.requireNonNull(cells.text(cell))).matches();
  }
}

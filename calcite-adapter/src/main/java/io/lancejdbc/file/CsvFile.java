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

/** A delimited file, after one pass over all its values. */
record CsvFile(
    SourceFile file,
    CsvLayout layout,
    List<String> names,
    long rowCount,
    long repeatedHeaderLine,
    TextColumns types)
    implements FileContents {
  static final String OPTIONS =
      "delimiter quote escape header null trim encoding skip skip_after_header skip_footer"
          + " skip_repeated_header keep_blank_rows null_padding decimal_separator date_order all_varchar";

  private static final int REMEMBERED_VALUES = 1 << 16;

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
    long repeatedHeaderLine;
    CsvFooter footer = new CsvFooter(profiles, layout.keepsBlankRows());
    try (CsvRecords records = new CsvRecords(file, layout, cancellation.progress()::advance)) {
      for (TextRow row = records.next(); row != null; row = records.next()) {
        cancellation.check();
        long line = records.line();
        rows++;
        footer.add(row, line, records.isAfterBlank());
        for (int i = 0; i < surveys.length; i++) {
          surveys[i].add(row, i, line);
        }
      }
      repeatedHeaderLine = records.repeatedHeaderLine();
    }
    if (!options.has("skip_footer")) {
      footer.check(file);
    }
    // A separator at the end of every line makes no column.
    int width = names.size();
    while (layout.naming() != Naming.NONE
        && width > 1
        && layout.header().get(width - 1).isEmpty()
        && !profiles.get(width - 1).isPresent()) {
      width--;
    }
    CsvFile surveyed =
        new CsvFile(file, layout, names.subList(0, width), rows, repeatedHeaderLine, types);
    if (profiles.stream().allMatch(profile -> profile.family() == TypeKind.VARCHAR)) {
      surveyed.checkAsText();
    }
    return surveyed;
  }

  @Override
  public void checkAsText() {
    if (repeatedHeaderLine > 0 && !layout.dialect().options().has(RepeatedHeader.OPTION)) {
      throw SqlState.BAD_VALUE.error(
          file.at(repeatedHeaderLine)
              + ": the row repeats the header, but could be data, since all columns are text; set"
              + " the option "
              + RepeatedHeader.OPTION
              + " to true to drop such rows, or to false to keep them");
    }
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
}

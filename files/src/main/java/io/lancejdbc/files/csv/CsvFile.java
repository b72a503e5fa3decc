package io.lancejdbc.files.csv;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.files.source.ColumnNames;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileContents.Naming;
import io.lancejdbc.files.source.FileFormat;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.ColumnProfile;
import io.lancejdbc.files.text.ColumnSurvey;
import io.lancejdbc.files.text.TextColumns;
import io.lancejdbc.files.text.TextEncoding;
import io.lancejdbc.files.text.TextRow;
import io.lancejdbc.files.text.TextRows;
import io.lancejdbc.storage.TableColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A delimited file, after one pass over all its values. */
public record CsvFile(
    SourceFile file,
    CsvLayout layout,
    List<String> names,
    long rowCount,
    List<String> warnings,
    TextColumns types)
    implements FileContents {
  public static final String OPTIONS =
      "delimiter quote escape header null trim encoding skip skip_after_header skip_footer"
          + " skip_repeated_header keep_blank_rows null_padding decimal_separator date_order"
          + " all_varchar";

  private static final int MAX_REMEMBERED_VALUES = 1 << 16;

  public static CsvFile survey(
      TextEncoding encoding,
      FileFormat format,
      FileOptions options,
      TextColumns types,
      Cancellation cancellation)
      throws IOException {
    SourceFile file = encoding.file();
    CsvLayout layout = CsvLayout.of(encoding, format, options, types.target());
    types.noteDelimiter(layout.dialect().delimiter());
    List<String> names =
        ColumnNames.distinct(layout.header()).stream().map(types::spelling).toList();
    List<ColumnProfile> profiles = names.stream().map(types::profile).toList();
    ColumnSurvey[] surveys = new ColumnSurvey[names.size()];
    Arrays.setAll(
        surveys,
        i ->
            new ColumnSurvey(
                file, names.get(i), profiles.get(i), MAX_REMEMBERED_VALUES / surveys.length));
    long rows = 0;
    List<QueryException> doubts = new ArrayList<>();
    CsvFooter footer = new CsvFooter(profiles);
    try (CsvRecords records = new CsvRecords(layout, cancellation.progress()::advance)) {
      for (TextRow row = records.next(); row != null; row = records.next()) {
        cancellation.check();
        long line = records.line();
        rows++;
        footer.add(row, line, records.isAfterBlank());
        for (int i = 0; i < surveys.length; i++) {
          surveys[i].add(row, i, line);
        }
      }
      if (records.repeatedHeaderLine() > 0) {
        doubts.add(
            file.badLine(
                records.repeatedHeaderLine(),
                "the row repeats the header, but could be data",
                "set the option "
                    + RepeatedHeader.OPTION
                    + " to true to drop such rows, or to false to keep them"));
      }
      if (records.nullRowLine() > 0 && names.size() > 1 && !options.has("keep_blank_rows")) {
        doubts.add(
            file.badLine(
                records.nullRowLine(),
                "a row of empty cells is read as NULLs",
                "set the option keep_blank_rows to false to drop such rows"));
      }
    }
    QueryException ending = options.has("skip_footer") ? null : footer.doubt(file);
    if (ending != null) {
      doubts.add(ending);
    }
    if (!doubts.isEmpty() && !layout.literal()) {
      throw doubts.get(0);
    }
    // A delimiter at the end of every line does not add a column.
    int width = names.size();
    while (layout.naming() != Naming.NONE
        && width > 1
        && layout.header().get(width - 1).isEmpty()
        && !profiles.get(width - 1).isPresent()) {
      width--;
    }
    return new CsvFile(
        file,
        layout,
        names.subList(0, width),
        rows,
        doubts.stream().map(QueryException::getMessage).toList(),
        types);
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
              column,
              name,
              types.normalizer(name, target.type()),
              DataType.VARCHAR,
              target.type(),
              target));
    }
    return Streams.lazy(
        () ->
            new TextRows(
                file, sources, context, () -> new CsvRecords(layout, SourceFile.UNMETERED)));
  }
}

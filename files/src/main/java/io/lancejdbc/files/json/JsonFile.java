package io.lancejdbc.files.json;

import com.fasterxml.jackson.core.JsonToken;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.files.source.FileContents;
import io.lancejdbc.files.source.FileContents.Naming;
import io.lancejdbc.files.source.FileFormat;
import io.lancejdbc.files.source.SourceFile;
import io.lancejdbc.files.text.Cell;
import io.lancejdbc.files.text.CellNormalizer;
import io.lancejdbc.files.text.Records;
import io.lancejdbc.files.text.TextColumns;
import io.lancejdbc.files.text.TextEncoding;
import io.lancejdbc.files.text.TextRow;
import io.lancejdbc.files.text.TextRows;
import io.lancejdbc.storage.TableColumn;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON or JSON Lines file, after one pass over all its values. */
public record JsonFile(
    TextEncoding encoding, boolean arrayRows, List<String> names, long rowCount, TextColumns types)
    implements FileContents {
  public static final String OPTIONS = "encoding date_order all_varchar";

  private static final int MAX_COLUMNS = 10_000;

  public static JsonFile survey(
      TextEncoding encoding, FileFormat format, TextColumns types, Cancellation cancellation)
      throws IOException {
    SourceFile file = encoding.file();
    boolean arrayRows = JsonRows.hasArrayRows(encoding, format == FileFormat.JSONL);
    Set<String> names = new LinkedHashSet<>();
    long count = 0;
    try (JsonRows rows = new JsonRows(encoding, arrayRows, cancellation.progress()::advance)) {
      JsonRows.Member survey =
          (key, value) -> {
            if (names.add(key) && names.size() > MAX_COLUMNS) {
              throw file.at(
                  rows.line(),
                  SqlState.TOO_COMPLEX.error(
                      "the rows have more than " + MAX_COLUMNS + " different keys"));
            }
            boolean string = value.currentToken() == JsonToken.VALUE_STRING;
            Cell cell = new Cell(file, rows.line(), key, string ? value.getText() : null);
            types.profile(key).add(cell);
            types.shape(key).add(value, cell, 0);
          };
      for (; rows.next(survey); count++) {
        cancellation.check();
      }
    }
    return new JsonFile(encoding, arrayRows, List.copyOf(names), count, types);
  }

  @Override
  public SourceFile file() {
    return encoding.file();
  }

  @Override
  public Naming naming() {
    return Naming.KEYS;
  }

  @Override
  public DataType type(int column) {
    return types.type(names.get(column));
  }

  @Override
  public Operator read(List<Integer> columns, List<TableColumn> targets, ExecutionContext context) {
    Map<String, TextRows.Source> sources = new LinkedHashMap<>();
    for (int column : columns) {
      String name = names.get(column);
      TableColumn target = targets.get(sources.size());
      DataType type = target.type();
      checkSharedFields(name, type(column), type);
      boolean json = type.kind() == TypeKind.JSON || !type.fields().isEmpty();
      CellNormalizer normalizer = json ? CellNormalizer.UNCHANGED : types.normalizer(name, type);
      DataType text = json ? DataType.JSON : DataType.VARCHAR;
      sources.put(
          name, new TextRows.Source(sources.size(), name, normalizer, text, type(column), target));
    }
    return Streams.lazy(
        () ->
            new TextRows(
                file(),
                List.copyOf(sources.values()),
                context,
                () ->
                    new Cells(
                        new JsonRows(encoding, arrayRows, SourceFile.UNMETERED),
                        sources,
                        new TextRow())));
  }

  /** Refuses objects of which a struct would keep nothing, as a cast between structs does. */
  private void checkSharedFields(String column, DataType from, DataType to) {
    if (from.isList() && to.isList()) {
      checkSharedFields(column, from.element(), to.element());
    } else if (from.kind() == TypeKind.STRUCT && to.kind() == TypeKind.STRUCT) {
      boolean shared = false;
      for (StructField field : to.fields()) {
        for (StructField source : Names.matching(field.name(), from.fields(), StructField::name)) {
          checkSharedFields(column, source.type(), field.type());
          shared = true;
        }
      }
      if (!shared) {
        throw SqlState.TYPE_MISMATCH.error(
            file() + ", column " + SqlText.name(column) + ": " + from + " has no field of " + to);
      }
    }
  }

  private record Cells(JsonRows rows, Map<String, TextRows.Source> sources, TextRow row)
      implements Records {
    @Override
    public @Nullable TextRow next() throws IOException {
      @Nullable String[] cells = new String[sources.size()];
      JsonRows.Member copy =
          (key, value) -> {
            TextRows.Source source = sources.get(key);
            if (source == null
                || (value.currentToken() == JsonToken.VALUE_NULL
                    && !keepsJsonNull(source.target()))) {
              value.skipChildren();
            } else {
              boolean json =
                  source.type().kind() == TypeKind.JSON || value.currentToken().isStructStart();
              cells[source.cell()] = json ? JsonRows.json(value) : value.getText();
            }
          };
      return rows.next(copy) ? row.fill(cells) : null;
    }

    /** JSON's null is SQL's NULL, unless the column can hold only the former. */
    private static boolean keepsJsonNull(TableColumn target) {
      return target.type().kind() == TypeKind.JSON && !target.nullable();
    }

    @Override
    public long line() {
      return rows.line();
    }

    @Override
    public void close() throws IOException {
      rows.close();
    }
  }
}

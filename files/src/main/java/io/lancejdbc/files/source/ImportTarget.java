package io.lancejdbc.files.source;

import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.TableColumn;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns that COPY FROM fills. They resolve ambiguities in the file. */
public record ImportTarget(List<TableColumn> columns) {
  /** For a file that is read as a table of its own. */
  public static final ImportTarget NONE = new ImportTarget(List.of());

  public boolean exists() {
    return !columns.isEmpty();
  }

  public boolean isNamedBy(List<String> cells) {
    Set<String> names = cells.stream().map(ColumnNames::loose).collect(Collectors.toSet());
    return exists()
        && columns.stream().allMatch(column -> names.contains(ColumnNames.loose(column.name())));
  }

  /** Tells whether a column of the file, named or known by its position, is loaded as text. */
  public boolean takesAsText(String name) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).type().storage() == TypeKind.Storage.BYTES)
        .anyMatch(
            i ->
                name.equals(ColumnNames.unnamed(i))
                    || ColumnNames.loose(name).equals(ColumnNames.loose(columns.get(i).name())));
  }

  public boolean takesRowOfNulls() {
    return columns.stream().allMatch(TableColumn::nullable);
  }
}

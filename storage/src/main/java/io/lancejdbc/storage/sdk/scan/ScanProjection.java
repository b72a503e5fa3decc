package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.lance.ipc.ScanOptions;

/** Asks Lance for some columns, and finds them in the batches that it returns. */
final class ScanProjection {
  private final List<StoredPath> columns;
  private final LanceSnapshot table;

  /**
   * Whether Lance is given no names: because one cannot be passed, or because all columns are
   * wanted and parsing their names would add a quarter to the time of a look-up.
   */
  private final boolean wholeRows;

  private ScanProjection(List<StoredPath> columns, LanceSnapshot table, boolean allColumns) {
    this.columns = columns;
    this.table = table;
    wholeRows = allColumns || !columns.stream().allMatch(StoredPath::isNameable);
    for (Field field : wholeRows ? table.schema().fields() : List.<Field>of()) {
      if (field.getName().indexOf('`') >= 0) {
        throw ScanPlan.unreadableName(SqlText.name(field.getName()), table.location());
      }
    }
  }

  static ScanProjection ofScan(List<StoredPath> columns, LanceSnapshot table) {
    return new ScanProjection(
        columns, table, countWholeColumns(columns) == table.schema().fields().size());
  }

  /** A search always names its columns, which come back under names that Lance makes up. */
  static ScanProjection ofSearch(List<StoredPath> columns, LanceSnapshot table) {
    return new ScanProjection(columns, table, false);
  }

  private static int countWholeColumns(List<StoredPath> columns) {
    Set<String> names = new HashSet<>();
    for (StoredPath column : columns) {
      if (column.field() != null && column.names().size() == 1) {
        names.add(column.names().get(0));
      }
    }
    return names.size();
  }

  void addTo(ScanOptions.Builder options) {
    if (!wholeRows) {
      options.columns(
          columns.stream()
              .filter(column -> column.field() != null)
              .map(column -> LanceText.path(column.names()))
              .toList());
    }
    boolean blobs = columns.stream().anyMatch(column -> column.type().kind() == TypeKind.BLOB);
    options
        .withRowId(blobs || columns.contains(StoredPath.ROW_ID))
        .withRowAddress(
            columns.contains(StoredPath.ROW_ADDRESS) || columns.contains(StoredPath.FRAGMENT_ID));
  }

  List<ArrowColumn> view(VectorSchemaRoot root, DictionaryProvider dictionaries) {
    List<ArrowColumn> views = new ArrayList<>(columns.size());
    int position = 0;
    for (StoredPath column : columns) {
      if (column.field() == null) {
        views.add(hidden(column, root, dictionaries));
        continue;
      }
      FieldVector vector = wholeRows ? find(column, root) : root.getVector(position++);
      if (column.type().kind() == TypeKind.BLOB && vector instanceof StructVector addresses) {
        ArrowColumn rowIds = hidden(StoredPath.ROW_ID, root, dictionaries);
        views.add(new StoredBlobs(table, column.names().get(0)).column(addresses, rowIds));
      } else {
        views.add(ArrowColumn.of(vector, column.type(), dictionaries));
      }
    }
    return views;
  }

  private static FieldVector find(StoredPath column, VectorSchemaRoot root) {
    FieldVector vector = root.getVector(column.names().get(0));
    for (String name : column.names().subList(1, column.names().size())) {
      vector = ((StructVector) vector).getChild(name);
    }
    return vector;
  }

  private static ArrowColumn hidden(
      StoredPath column, VectorSchemaRoot root, DictionaryProvider dictionaries) {
    if (!column.equals(StoredPath.FRAGMENT_ID)) {
      return ArrowColumn.of(root.getVector(column.names().get(0)), column.type(), dictionaries);
    }
    return StoredPath.fragmentIds(hidden(StoredPath.ROW_ADDRESS, root, dictionaries));
  }
}

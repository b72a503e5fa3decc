package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.filter.LanceText;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.lance.ipc.ScanOptions;

/** Asks the SDK for some columns, and finds them in the batches that it returns. */
final class ScanProjection {
  private final List<StoredPath> columns;

  /** Whether Lance is given no names, because one of them cannot be passed. */
  private final boolean wholeRows;

  ScanProjection(List<StoredPath> columns, LanceSnapshot table) {
    this.columns = columns;
    wholeRows = !columns.stream().allMatch(StoredPath::isNameable);
    for (Field field : wholeRows ? table.schema().fields() : List.<Field>of()) {
      if (field.getName().indexOf('`') >= 0) {
        throw ScanPlan.unreadableName(SqlText.name(field.getName()), table.location());
      }
    }
  }

  void addTo(ScanOptions.Builder options) {
    if (!wholeRows) {
      options.columns(
          columns.stream()
              .filter(column -> column.field() != null)
              .map(column -> LanceText.path(column.names()))
              .toList());
    }
    options.withRowId(columns.contains(StoredPath.ROW_ID)).withRowAddress(true);
  }

  List<Column> view(VectorSchemaRoot root, DictionaryProvider dictionaries) {
    List<Column> views = new ArrayList<>(columns.size());
    int position = 0;
    for (StoredPath column : columns) {
      boolean fragmentId = column.equals(StoredPath.FRAGMENT_ID);
      FieldVector vector =
          wholeRows || column.field() == null
              ? find(fragmentId ? StoredPath.ROW_ADDRESS : column, root)
              : root.getVector(position++);
      Column view = ArrowColumn.of(vector, column.type(), dictionaries);
      views.add(fragmentId ? StoredPath.fragmentIds(view) : view);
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
}

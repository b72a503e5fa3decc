package io.lancejdbc.storage.objects;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.JsonObject;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.search.FoundRows;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a hidden table, as objects and as rows. Every change replaces the header row, so
 * any two changes conflict, also through a server.
 *
 * @param addresses of the rows, by their ids
 */
record ObjectRows(long version, String commitId, ObjectSet objects, Map<String, Long> addresses) {
  static final List<TableColumn> COLUMNS =
      Stream.of("id", "kind", "name", "definition")
          .map(name -> new TableColumn(name, DataType.VARCHAR, false, null))
          .toList();

  private static final String HEADER = "header";
  private static final int FORMAT = 2;

  static ObjectRows read(Table table, ExecutionContext context) {
    if (!table.columns().equals(COLUMNS)) {
      throw damaged(table, "has other columns");
    }
    List<Expression> outputs = new ArrayList<>(table.columnsAt(List.of(0, 1, 2, 3)));
    outputs.add(table.rowAddress());
    Batch rows =
        FoundRows.of(table.scan(ScanRequest.of(outputs, null), PushdownMode.AUTO), context)
            .joined();
    Map<String, StoredObject> objects = new LinkedHashMap<>();
    Map<String, Long> addresses = new HashMap<>();
    long revision = -1;
    for (int row = 0; row < rows.size(); row++) {
      String id = text(rows, 0, row);
      String name = text(rows, 2, row);
      JsonObject json = JsonObject.parse(text(rows, 3, row));
      if (addresses.put(id, rows.column(4).getLong(row)) != null) {
        throw damaged(table, "has two rows with the id " + id);
      }
      switch (text(rows, 1, row)) {
        case HEADER -> revision = revision(json, table);
        case StoredSequence.KIND -> objects.put(id, StoredSequence.of(id, name, json));
        case StoredView.KIND -> objects.put(id, StoredView.of(id, name, json));
        case ReaderSchema.KIND -> objects.put(id, ReaderSchema.of(json));
        case StoredLock.KIND -> objects.put(id, StoredLock.of(name, json));
        default -> {
          // A later release has more kinds, whose rows stay as they are.
        }
      }
    }
    if (revision < 0) {
      throw damaged(table, "has no header row");
    }
    ObjectSet set = new ObjectSet(table.location().uri(), revision, objects);
    return new ObjectRows(table.version(), table.commitId(), set, addresses);
  }

  private static String text(Batch rows, int column, int row) {
    return String.valueOf(rows.column(column).get(row));
  }

  private static long revision(JsonObject header, Table table) {
    if (header.number("format") > FORMAT) {
      throw SqlState.NOT_SUPPORTED
          .error("Table " + table.location() + " was written by a later release")
          .withRemedy("upgrade the driver");
    }
    return header.number("revision");
  }

  private static QueryException damaged(Table table, String problem) {
    return SqlState.DAMAGED_DATA
        .error("Table " + table.location() + ", which holds views and sequences, " + problem)
        .about(table.location().toString());
  }

  /** Returns the rows of a new table. */
  static Operator all(ObjectSet objects) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    rows.add(header(objects));
    objects.byId().values().forEach(object -> rows.add(row(object)));
    return Streams.of(List.of(Batch.ofRows(Lists.transform(COLUMNS, TableColumn::type), rows)));
  }

  /** Returns what turns these rows into those of other objects. */
  RowChanges changesTo(ObjectSet after) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    rows.add(change(HEADER, true, header(after)));
    for (StoredObject object : after.byId().values()) {
      if (!object.equals(objects.byId().get(object.id()))) {
        rows.add(change(object.id(), true, row(object)));
      }
    }
    for (StoredObject object : objects.byId().values()) {
      if (!after.byId().containsKey(object.id())) {
        rows.add(change(object.id(), false, row(object)));
      }
    }
    List<DataType> types = new ArrayList<>(List.of(DataType.BIGINT, DataType.BOOLEAN));
    COLUMNS.forEach(column -> types.add(column.type()));
    return new RowChanges(
        Streams.of(List.of(Batch.ofRows(types, rows))), RowChanges.Kind.ANY, false, false, null);
  }

  private List<@Nullable Object> change(String id, boolean kept, List<@Nullable Object> values) {
    List<@Nullable Object> row = new ArrayList<>();
    row.add(addresses.get(id));
    row.add(kept);
    row.addAll(values);
    return row;
  }

  private static List<@Nullable Object> header(ObjectSet objects) {
    JsonObject json = new JsonObject().put("format", FORMAT).put("revision", objects.revision());
    return BoxedValues.listOf(HEADER, HEADER, "", json.toString());
  }

  private static List<@Nullable Object> row(StoredObject object) {
    return BoxedValues.listOf(
        object.id(), object.kind(), object.name(), object.definition().toString());
  }
}

package io.lancejdbc.scan.random;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Reads a table in each way that takes another path through the reader, and expects its input. */
final class ReadBack {
  /** An expression, and its value for each id. */
  record Selected(String sql, IntFunction<Object> value) {}

  /** The end of a query, and the ids of its rows. */
  private record Rows(String sql, List<Integer> ids) {}

  private final Connection connection;
  private final RandomTable table;
  private final List<Integer> ids;
  private final Dice dice;

  ReadBack(Connection connection, RandomTable table) {
    this.connection = connection;
    this.table = table;
    ids = table.ids();
    dice = new Dice(table.name.hashCode());
  }

  /** Reads some columns together, and throws at the first difference. */
  void check(List<Field> fields) throws SQLException, IOException {
    List<Selected> columns =
        fields.stream()
            .map(each -> new Selected(each.getName(), table.columns().get(each)::get))
            .toList();
    Rows all = new Rows("", ids);
    byJdbc(columns, all);
    byArrow(columns, all);
    if (ids.isEmpty()) {
      return;
    }
    int step = dice.any(2, 3, 17, 400);
    Rows spread = where("abs(id) % " + step + " = 0", id -> id % step == 0);
    byJdbc(columns, spread);
    int from = dice.any(ids);
    int to = from + dice.any(0, 30, 1100);
    byArrow(columns, where("id BETWEEN " + from + " AND " + to, id -> id >= from && id <= to));
    int offset = dice.below(ids.size());
    int limit = dice.any(1, 20, 1100);
    byJdbc(
        columns,
        new Rows(
            " LIMIT " + limit + " OFFSET " + offset,
            ids.stream().skip(offset).limit(limit).toList()));
    checkLookups(columns);
    int tested = dice.below(columns.size());
    Selected column = columns.get(tested);
    boolean nulls = dice.oneIn(2);
    byJdbc(
        List.of(column, dice.any(columns)),
        where(
            column.sql + (nulls ? " IS NULL" : " IS NOT NULL"),
            id -> Objects.isNull(column.value.apply(id)) == nulls));
    List<Selected> parts = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      if (isStruct(fields.get(i))) {
        parts.add(part(fields.get(i), columns.get(i)));
      }
    }
    if (!parts.isEmpty()) {
      byJdbc(parts, dice.oneIn(2) ? all : spread);
    }
  }

  private void checkLookups(List<Selected> columns) throws SQLException {
    List<Integer> few = RandomColumn.list(dice.any(1, 4, 15), i -> dice.any(ids));
    Rows byId = where("id IN (" + join(few) + ")", few::contains);
    byJdbc(columns, byId);
    String hidden = dice.any(List.of("_rowaddr", "_rowid"));
    List<String> found =
        Sql.column(connection, "SELECT " + hidden + " FROM " + table.name + byId.sql);
    byJdbc(columns, where(hidden + " IN (" + join(found) + ")", few::contains));
    Sql.execute(connection, "SET pushdown = 'always'");
    try {
      byJdbc(columns, byId);
    } finally {
      Sql.execute(connection, "SET pushdown = 'auto'");
    }
  }

  /** Picks one field of a struct, at any depth. */
  private Selected part(Field struct, Selected whole) {
    int index = dice.below(struct.getChildren().size());
    Field child = struct.getChildren().get(index);
    Selected part =
        new Selected(
            whole.sql + "." + child.getName(),
            id -> whole.value.apply(id) instanceof List<?> fields ? fields.get(index) : null);
    return isStruct(child) && !dice.oneIn(3) ? part(child, part) : part;
  }

  private void byJdbc(List<Selected> columns, Rows rows) throws SQLException {
    String sql = query(columns, rows);
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int row = 0;
      for (; result.next(); row++) {
        int id = expectId(sql, rows, row, result.getInt(1));
        for (int i = 0; i < columns.size(); i++) {
          expect(sql, columns.get(i), id, result.getObject(i + 2));
        }
      }
      expectEnd(sql, rows, row);
    } catch (SQLException e) {
      throw new SQLException(sql + ": " + e.getMessage(), e.getSQLState(), e);
    }
  }

  private void byArrow(List<Selected> columns, Rows rows) throws SQLException, IOException {
    String sql = query(columns, rows);
    String what = sql + " (Arrow)";
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        ArrowReader reader = connection.unwrap(LanceArrow.class).query(allocator, sql)) {
      int row = 0;
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        for (int at = 0; at < batch.getRowCount(); at++, row++) {
          int id = expectId(what, rows, row, (Integer) batch.getVector(0).getObject(at));
          for (int i = 0; i < columns.size(); i++) {
            expect(what, columns.get(i), id, Values.get(batch.getVector(i + 1), at));
          }
        }
      }
      expectEnd(what, rows, row);
    }
  }

  private String query(List<Selected> columns, Rows rows) {
    return "SELECT id, "
        + join(columns.stream().map(Selected::sql).toList())
        + " FROM "
        + table.name
        + rows.sql;
  }

  private Rows where(String condition, Predicate<Integer> holds) {
    return new Rows(" WHERE " + condition, ids.stream().filter(holds).toList());
  }

  private static void expect(String what, Selected column, int id, Object found)
      throws SQLException {
    String difference = Values.difference(column.value.apply(id), found);
    if (difference != null) {
      throw new AssertionError(what + ": at id " + id + ", " + column.sql + difference);
    }
  }

  private static int expectId(String what, Rows rows, int row, int id) {
    if (row >= rows.ids.size() || rows.ids.get(row) != id) {
      throw new AssertionError(what + ": row " + row + " has the unexpected id " + id);
    }
    return id;
  }

  private static void expectEnd(String what, Rows rows, int count) {
    if (count != rows.ids.size()) {
      throw new AssertionError(what + ": " + count + " rows, not " + rows.ids.size());
    }
  }

  private static boolean isStruct(Field field) {
    return field.getType() instanceof ArrowType.Struct && !RandomSchema.isBlob(field);
  }

  private static String join(List<?> values) {
    return values.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }
}
